"""Measures how closely a query's groups meet in each document."""

import numpy as np

from clir.runtime.array_types import F32, F64, I32, I64, I64Rows
from clir.runtime.kernels import inner, kernel

WINDOW, PAIRS, TITLE, START = range(4)  # the columns of the result
WINDOW_WORDS = 8
PAIR_DISTANCE = 3  # words
PAIR_SATURATION = 0.5  # as k1 is for a word
START_WORDS = 10  # a group this far into a passage counts half as much as at its start

u = np.uint64
Array = np.ndarray


@inner
def _coverage(groups: Array, values: Array, start: int, end: int, held: Array) -> float:
    """The sum of each group's best value among these rows. `held` is left all zero."""
    total = 0.0
    for row in range(start, end):
        gain = max(values[u(row)] - held[u(groups[u(row)])], 0.0)
        held[u(groups[u(row)])] += gain
        total += gain
    for row in range(start, end):
        held[u(groups[u(row)])] = 0
    return total


@kernel
def closeness(
    bounds: I64,
    titles: I32,
    positions: I32,
    sentences: I32,
    groups: I64,
    matches: F32,
    importance: F64,
) -> Array:
    """A row of measures for each hit. `matches` says, from 0 to 1, how well each word fits."""
    result, held = np.zeros((len(bounds) - 1, 4)), np.zeros(len(importance))
    values, fading = np.empty(len(groups)), np.empty(len(groups))
    for row in range(len(groups)):
        values[row] = importance[u(groups[row])] * matches[row]
        fading[row] = values[row] / (1 + positions[row] / START_WORDS)
    for hit in range(len(result)):
        first, last = bounds[hit], bounds[hit + 1]
        window_end = title_end = first
        for row in range(first, last):
            before = window_end
            while window_end < last and positions[u(window_end)] < positions[u(row)] + WINDOW_WORDS:
                window_end += 1
            if window_end > before:  # otherwise this window is part of the one before
                covered = _coverage(groups, values, row, window_end, held)
                result[hit, WINDOW] = max(result[hit, WINDOW], covered)
            title_end += positions[u(row)] < titles[hit]
        result[hit, TITLE] = _coverage(groups, values, first, title_end, held)
        result[hit, START] = _coverage(groups, fading, first, last, held)

        # Neighbours in the query that are neighbours here, in either order, as a BM25 term.
        for row in range(first, last):
            for other in range(row + 1, last):
                distance = positions[u(other)] - positions[u(row)]
                if distance > PAIR_DISTANCE or sentences[u(other)] != sentences[u(row)]:
                    break
                if distance and abs(groups[u(other)] - groups[u(row)]) == 1:
                    pair = min(groups[u(other)], groups[u(row)])
                    held[pair] += matches[u(row)] * matches[u(other)]
        for row in range(first, last):
            group = groups[u(row)]
            tf = held[group]
            if tf:
                result[hit, PAIRS] += (
                    min(importance[group], importance[group + 1]) * tf / (tf + PAIR_SATURATION)
                )
                held[group] = 0
    return result


@kernel
def densest_window(rows: I64Rows, values: F64, width: int, held: F64) -> int:
    """The first row of the best-covered stretch of a text that is `width` long.

    `rows` are their starts, ends and groups. `held` has a zero for each group.
    """
    starts, ends, groups, best, most, end = rows[0], rows[1], rows[2], 0, 0.0, 0
    for row in range(len(starts)):
        while end < len(starts) and ends[end] <= starts[row] + width:
            end += 1
        covered = _coverage(groups, values, row, end, held)
        if covered > most + 1e-9:
            best, most = row, covered
    return best
