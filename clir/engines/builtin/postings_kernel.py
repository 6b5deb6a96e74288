"""Makes bitmaps of lists of postings, and intersects lists by them.

lists.py describes `rows`, `bits`, `ranks` and `places`.
"""

import numpy as np

from clir.runtime.array_types import I32, I64, U64, Bools, I64Rows
from clir.runtime.intrinsics import bit_count
from clir.runtime.kernels import inner, kernel

u = np.uint64  # unsigned subscripts spare numba its check for negative ones
Array = np.ndarray


@inner
def _has(bits: Array, bitmap: int, row: int) -> bool:
    return bits[u(bitmap + (row >> 6))] >> u(row & 63) & u(1) != 0


@inner
def _set_bits(rows: Array, start: int, end: int, bits: Array, bitmap: int) -> None:
    for at in range(start, end):
        bits[u(bitmap + (rows[u(at)] >> 6))] |= u(1) << u(rows[u(at)] & 63)


@inner
def _clear_bits(rows: Array, start: int, end: int, bits: Array) -> None:
    for at in range(start, end):
        bits[u(rows[u(at)] >> 6)] = 0


@kernel
def fill_bitmaps(rows: I32, bits: U64, ranks: I32, places: I64Rows, width: int) -> None:
    for n in range(len(places)):
        bitmap, before = places[n, 2], 0
        _set_bits(rows, places[n, 0], places[n, 1], bits, bitmap)
        for at in range(bitmap, bitmap + width):
            ranks[u(at)] = before
            before += bit_count(bits[u(at)])


@kernel
def mark_shared(rows: I32, bits: U64, places: I64Rows, bounds: I64, marked: Bools) -> None:
    """For each run of lists, `bounds[n]` to `bounds[n + 1]`, mark the rows that they all have."""
    shared, spare = np.empty(len(marked) + 1, np.int32), np.zeros(len(marked) // 64 + 1, np.uint64)
    for run in range(len(bounds) - 1):
        rarest = bounds[run]
        for n in range(bounds[run], bounds[run + 1]):
            if places[n, 1] - places[n, 0] < places[rarest, 1] - places[rarest, 0]:
                rarest = n
        size = places[rarest, 1] - places[rarest, 0]
        for at in range(size):
            shared[u(at)] = rows[u(places[rarest, 0] + at)]
        for n in range(bounds[run], bounds[run + 1]):
            start, end, bitmap, kept = places[n, 0], places[n, 1], places[n, 2], 0
            if n == rarest or not size:
                continue
            own, end = (bits, start) if bitmap else (spare, end)
            _set_bits(rows, start, end, spare, bitmap)
            for at in range(size):
                shared[u(kept)] = row = shared[u(at)]
                kept += _has(own, bitmap, row)
            _clear_bits(rows, start, end, spare)
            size = kept
        for at in range(size):
            marked[u(shared[u(at)])] = True


@kernel
def count_pairs(rows: I32, bits: U64, places: I64Rows, bounds: I64, width: int, out: I64) -> None:
    """Add to `out`, for each run of lists, a flat square matrix of how many rows two of them share.

    Each list is taken as a bitmap, `width` words long, and meets all those that are shorter.
    """
    spare, offset = np.zeros(width, np.uint64), 0
    for run in range(len(bounds) - 1):
        first, size = bounds[run], bounds[run + 1] - bounds[run]
        for i in range(size):
            start, end, bitmap = places[first + i, 0], places[first + i, 1], places[first + i, 2]
            length = end - start
            out[offset + i * size + i] += length
            own, end = (bits, start) if bitmap else (spare, end)
            _set_bits(rows, start, end, spare, bitmap)
            for j in range(size):
                low, high, other = places[first + j, 0], places[first + j, 1], places[first + j, 2]
                if (high - low, j) >= (length, i):
                    continue
                shared = 0
                if other:
                    for at in range(width):
                        shared += bit_count(own[u(bitmap + at)] & bits[u(other + at)])
                else:
                    for at in range(low, high):
                        shared += _has(own, bitmap, rows[u(at)])
                out[offset + i * size + j] += shared
                out[offset + j * size + i] += shared
            _clear_bits(rows, start, end, spare)
        offset += size * size


@kernel
def owners_of(marked: Bools, owners: I64, each_once: bool) -> Array:
    """The owner of each marked row, of which there may be so many that a branch would be slow."""
    found, count, last = np.empty(len(marked) + 1, np.int64), 0, -1
    for row in range(len(marked)):
        found[u(count)] = owner = owners[row] if len(owners) else row
        count += marked[row] & (owner != last)
        last = owner if marked[row] & each_once else last
    return found[:count]
