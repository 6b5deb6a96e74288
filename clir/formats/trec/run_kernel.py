"""Formats the lines of a run file, many times as fast as Python's own formatting does."""

import numpy as np

from clir.runtime.array_types import F32, Bytes
from clir.runtime.kernels import inner, kernel

LINE_ROOM = 80  # enough for any rank and any float32 in full, with their separators

_LINE_FEED, _SPACE, _MINUS, _POINT, _ZERO = b"\n -.0"

u = np.uint64
Array = np.ndarray


@inner
def _put_digits(out: Array, at: int, number: int, decimals: int) -> int:
    """Write `number` with a point before its last `decimals` digits. Returns where it ends."""
    digits, rest = 1, u(number) // u(10)
    while rest:
        digits, rest = digits + 1, rest // u(10)
    end = at + max(digits, decimals + 1) + (decimals > 0)
    point, rest = end - decimals - 1 if decimals else -1, u(number)
    for place in range(end - 1, at - 1, -1):
        if place == point:
            out[u(place)] = _POINT
        else:
            out[u(place)] = u(_ZERO) + rest % u(10)
            rest //= u(10)
    return end


@kernel
def format_lines(prefix: Bytes, ids: Bytes, scores: F32, suffix: Bytes, out: Bytes) -> int:
    """One line for each newline-ended id. Returns the number of bytes.

    Nine significant digits tell any two float32 scores apart, read at either precision.
    """
    at = source = 0
    decimals, scale, low, high = 0, 1.0, 1.0, 0.0
    for rank in range(len(scores)):
        for n in range(len(prefix)):
            out[u(at + n)] = prefix[u(n)]
        at += len(prefix)
        while ids[u(source)] != _LINE_FEED:
            out[u(at)] = ids[u(source)]
            at, source = at + 1, source + 1
        source += 1
        out[u(at)] = _SPACE
        at = _put_digits(out, at + 1, rank + 1, 0)
        out[u(at)], out[u(at + 1)] = _SPACE, _MINUS
        at += 1 + (scores[rank] < 0)
        score = abs(np.float64(scores[rank]))
        if not low <= score < high:
            magnitude = int(np.floor(np.log10(score))) if score else 0
            decimals, low = max(8 - magnitude, 0), 10.0**magnitude
            scale, high = 10.0**decimals, 10 * low
        at = _put_digits(out, at, int(score * scale + 0.5), decimals)
        for n in range(len(suffix)):
            out[u(at + n)] = suffix[u(n)]
        at += len(suffix)
    return at
