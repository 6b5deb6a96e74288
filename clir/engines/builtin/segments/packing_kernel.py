"""Packs word sequences and postings into bytes, and back.

A number below 2**28 takes one to four bytes, seven bits to each. Its lowest set bit gives its size,
so it is read with one load and no branch. That load may pass the end, hence `PADDING`.
"""

import numpy as np

from clir.analysis.scan_kernel import WORD_BITS
from clir.runtime.array_types import F32, I32, I64, U16, U32, Bytes, I64Rows
from clir.runtime.intrinsics import trailing_zeros
from clir.runtime.kernels import inner, kernel

MOST_BYTES = 4  # of one number
PADDING = MOST_BYTES  # spare bytes that must follow packed data
HIGHEST_COUNT = 0xFFFF  # far more words than a passage has, unless its title is enormous
FLAG_SHIFT = WORD_BITS.bit_length()
FLAG_CODES = 4  # in a sequence, a number below this is the next word's flags, and not a word

u = np.uint64  # unsigned subscripts spare numba its check for negative ones
Array = np.ndarray


@inner
def _put(data: Array, at: int, value: int) -> int:
    """Returns where the next number goes."""
    extra = (value >= 1 << 7) + (value >= 1 << 14) + (value >= 1 << 21)
    coded = (value << 1 | 1) << extra
    for n in range(MOST_BYTES):
        data[u(at + n)] = coded >> 8 * n
    return at + 1 + extra


@inner
def _get(data: Array, at: int) -> tuple[int, int]:
    """The number at `at`, and where the next one is."""
    coded = 0
    for n in range(MOST_BYTES):
        coded |= data[u(at + n)] << 8 * n
    size = trailing_zeros(coded) + 1
    return (coded & (1 << 8 * size) - 1) >> size, at + size


@kernel
def pack_sequences(tokens: U32, spans: I64Rows, numbers: I32, data: Bytes, bounds: I64) -> None:
    """Pack each span of tokens, with word w as `numbers[w]`, and note where each span ends."""
    at = 0
    for row in range(len(spans)):
        for place in range(spans[row, 0], spans[row, 1]):
            token = tokens[u(place)]
            data[u(at)] = token >> FLAG_SHIFT << 1 | 1
            at += token > WORD_BITS  # without flags, that byte is written over
            at = _put(data, at, numbers[u(token & WORD_BITS)] + FLAG_CODES)
        bounds[row + 1] = at


@kernel
def unpack_sequences(data: Bytes, starts: I64, ends: I64, tokens: U32, spans: I64Rows) -> None:
    """Unpack these ranges of bytes into `tokens`, and note the span of each."""
    count = flags = 0
    for row in range(len(starts)):
        spans[row, 0], at, end = count, starts[row], ends[row]
        while at < end:
            value, at = _get(data, at)
            tokens[u(count)] = value - FLAG_CODES | flags << FLAG_SHIFT
            count += value >= FLAG_CODES
            flags = value * (value < FLAG_CODES)
        spans[row, 1] = count


@kernel
def pack_postings(
    starts: I64, rows: I32, counts: F32, columns: I64, data: Bytes, bounds: I64
) -> None:
    """Pack these columns from `bounds[0]` on, and note where each ends.

    A posting is its step from the last row, then two bits: its count, or 0 if that follows.
    """
    at = bounds[0]
    for n in range(len(columns)):
        last = 0
        for entry in range(starts[columns[n]], starts[columns[n] + 1]):
            row, count = rows[u(entry)], int(counts[u(entry)])
            at = _put(data, at, (row - last) << 2 | count * (count < 4))
            if count >= 4:
                at = _put(data, at, min(count, HIGHEST_COUNT))
            last = row
        bounds[n + 1] = at


@kernel
def unpack_postings(data: Bytes, starts: I64, ends: I64, rows: I32, counts: U16) -> None:
    """Unpack the columns in these ranges of bytes, one after another."""
    entry = 0
    for column in range(len(starts)):
        row, at, end = 0, starts[column], ends[column]
        while at < end:
            posting, at = _get(data, at)
            count = posting & 3
            if not count:
                count, at = _get(data, at)
            row += posting >> 2
            rows[u(entry)], counts[u(entry)] = row, count
            entry += 1
