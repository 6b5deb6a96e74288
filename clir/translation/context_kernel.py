"""Lets the words of a query choose among each other's translations."""

import numpy as np

from clir.runtime.array_types import F64, I64, Bools, I64Rows
from clir.runtime.kernels import kernel

SMOOTHING = 0.2  # documents, added to both the shared and the expected
FLOOR = 0.3  # a true translation need not meet every other word
FLATTENING = 0.8  # the power of each p: a missed translation costs more than a wrong one
LIFT = 0.5  # p is divided by the best p to this power, or among many each would count too little

Array = np.ndarray


@kernel
def support(counts: I64, bounds: I64, places: I64Rows, shares: F64, documents: int) -> Array:
    """How much more often than by chance each alternative meets its query's other groups, as a log.

    Query q has alternatives `bounds[q]` to `bounds[q + 1]`, and a flat square matrix of shared
    documents in `counts`. `places` has each alternative's group, and where that starts and ends in
    the text: groups that overlap say nothing of each other. The others are far from independent
    witnesses, so n of them count as the root of n.
    """
    logs, offset = np.zeros(len(shares)), 0
    for query in range(len(bounds) - 1):
        first, size = bounds[query], bounds[query + 1] - bounds[query]
        for i in range(size):
            own, line = first + i, counts[offset + i * size : offset + (i + 1) * size]
            lift = total = witnesses = 0.0
            for j in range(size):
                other = first + j
                if places[other, 1] < places[own, 2] and places[own, 1] < places[other, 2]:
                    continue
                expected = line[i] * counts[offset + j * size + j] / documents
                lift += shares[other] * (line[j] + SMOOTHING) / (expected + SMOOTHING)
                if j + 1 == size or places[other + 1, 0] != places[other, 0]:
                    total, witnesses, lift = total + np.log(FLOOR + lift), witnesses + 1, 0.0
            logs[own] = total / np.sqrt(max(witnesses, 1.0))
        offset += size * size
    return logs


@kernel
def flattened(
    bounds: I64, weights: F64, capped: Bools, most: int, least: float
) -> tuple[Array, Array, Array]:
    """Each group's `most` heaviest alternatives, of those with `least` of its top weight.

    Gives how many each group keeps, which they are, best first, and their final p. Those that are
    `capped` are first put behind the best of the others.
    """
    sizes, chosen = np.empty(len(bounds) - 1, np.int64), np.empty(len(weights), np.int64)
    final, end = np.empty(len(weights)), 0
    for group in range(len(sizes)):
        start, cap = end, 0.0
        for own in range(bounds[group], bounds[group + 1]):
            cap = max(cap, 0.0 if capped[own] else 0.99 * weights[own])
        for own in range(bounds[group], bounds[group + 1]):  # an insertion sort
            weight, at = min(weights[own], cap) if capped[own] and cap else weights[own], end
            while at > start and final[at - 1] < weight:
                chosen[at], final[at] = chosen[at - 1], final[at - 1]
                at -= 1
            chosen[at], final[at], end = own, weight, end + 1
        end, total = min(end, start + most), 0.0
        while end > start and not 0 < final[end - 1] >= least * final[start]:
            end -= 1
        for at in range(start, end):
            final[at] **= FLATTENING
            total += final[at]
        for at in range(end - 1, start - 1, -1):
            final[at] /= total * (final[start] / total) ** LIFT
        sizes[group] = end - start
    return sizes, chosen[:end], final[:end]
