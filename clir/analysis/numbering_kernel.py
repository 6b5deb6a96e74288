"""Gives each distinct word a number, in the order that they are met.

The words are in an open hash table of (hash, count << 32 | number). Two with one 64-bit hash
would count as one: the odds are 1 in 40 million for a million words.
"""

import numpy as np

from clir.analysis.scan_kernel import LINE_FEED, SIZE_BITS, SPARE_BYTES
from clir.runtime.array_types import I64, U32, Bytes, U64Rows
from clir.runtime.intrinsics import eight_bytes, prefetch
from clir.runtime.kernels import inner, kernel

AHEAD = 64  # words that are hashed before any is looked up, so that memory fetches them all at once
WORDS, BYTES = range(2)  # the slots of `used`

u = np.uint64  # unsigned subscripts spare numba its check for negative ones
Array = np.ndarray


@inner
def _mixed(hashed: np.uint64, buffer: Array, at: int, left: int) -> np.uint64:
    """The hash, with up to eight more bytes of the word. The mixing is SplitMix64's."""
    unwanted = u(4 * (8 - min(max(left, 0), 8)))  # shifted twice, since 64 at once is undefined
    hashed ^= eight_bytes(buffer, at) & ~u(0) >> unwanted >> unwanted
    hashed = (hashed ^ hashed >> u(30)) * u(0xBF58476D1CE4E5B9)
    hashed = (hashed ^ hashed >> u(27)) * u(0x94D049BB133111EB)
    return hashed ^ hashed >> u(31)


@inner
def _slot(table: Array, hashed: np.uint64) -> np.uint64:
    """Where a hash is, or belongs. The table's size is a power of two."""
    slot = hashed & u(len(table) - 1)
    while table[slot, 0] != hashed and table[slot, 1]:
        slot = slot + u(1) & u(len(table) - 1)
    return slot


@kernel
def number_words(
    buffer: Bytes, spellings: I64, tokens: U32, first: int, table: U64Rows, lines: Bytes, used: I64
) -> int:
    """Add their words' numbers to the tokens from `first` on. New words go to `lines`.

    Gives the token that it reached, which is not the end if `table` or `lines` is full.
    """
    hashes, words, end = np.empty(AHEAD, np.uint64), used[WORDS], used[BYTES]
    for step in range(first, len(tokens), AHEAD):
        count = min(AHEAD, len(tokens) - step)
        for n in range(count):
            start, size = divmod(spellings[u(step + n)], 1 << SIZE_BITS)
            hashed = _mixed(_mixed(u(0), buffer, start, size), buffer, start + 8, size - 8)
            for done in range(16, size, 8):
                hashed = _mixed(hashed, buffer, start + done, size - done)
            hashes[u(n)] = hashed
            prefetch(table, 2 * np.int64(hashed & u(len(table) - 1)))
        for n in range(count):
            slot = _slot(table, hashes[u(n)])
            if not table[slot, 1]:
                if 2 * words >= len(table) or end + SPARE_BYTES > len(lines):
                    return step + n
                start, size = divmod(spellings[u(step + n)], 1 << SIZE_BITS)
                for byte in range(size):
                    lines[u(end + byte)] = buffer[u(start + byte)]
                lines[u(end + size)], words, end = LINE_FEED, words + 1, end + size + 1
                table[slot, 0], table[slot, 1] = hashes[u(n)], words - 1
                used[WORDS], used[BYTES] = words, end
            tokens[u(step + n)] |= np.uint32(table[slot, 1])
            table[slot, 1] += u(1 << 32)
    return len(tokens)


@kernel
def rehash(old: U64Rows, new: U64Rows) -> None:
    """Move the entries of a table into a larger one."""
    for row in range(len(old)):
        if old[row, 1]:
            slot = _slot(new, old[row, 0])
            new[slot, 0], new[slot, 1] = old[row, 0], old[row, 1]
