"""Scores how closely a query's groups meet in each document."""

import numpy as np

from clir.runtime.kernels import kernel

Array = np.ndarray


@kernel
def best_sentences(
    bounds: Array, sentences: Array, groups: Array, strengths: Array, group_count: int
) -> Array:
    """For each hit, the largest sum over one sentence of each group's strongest occurrence."""
    best, held = np.zeros(len(bounds) - 1), np.zeros(group_count)
    for hit in range(len(best)):
        start = bounds[hit]
        while start < bounds[hit + 1]:
            end, total = start, 0.0
            while end < bounds[hit + 1] and sentences[end] == sentences[start]:
                total += max(strengths[end] - held[groups[end]], 0)
                held[groups[end]] = max(held[groups[end]], strengths[end])
                end += 1
            for row in range(start, end):
                held[groups[row]] = 0
            best[hit], start = max(best[hit], total), end
    return best
