"""Lets the words of a query choose among each other's translations."""

import numpy as np

from clir.runtime.kernels import kernel

Array = np.ndarray


@kernel
def support(
    counts: Array, bounds: Array, places: Array, shares: Array, documents: int, tuning: Array
) -> Array:
    """How much more often than by chance each alternative meets the other groups of its query.

    Query q has alternatives `bounds[q]` to `bounds[q + 1]`, and a flat square matrix of shared
    documents in `counts`. `places` has each alternative's group, and its start and end in the
    text; groups that overlap there say nothing about each other.
    """
    smoothing, floor, decay, mode = tuning
    logs, offset = np.zeros(len(shares)), 0
    for query in range(len(bounds) - 1):
        first, size = bounds[query], bounds[query + 1] - bounds[query]
        for i in range(size):
            own, line = first + i, counts[offset + i * size : offset + (i + 1) * size]
            lift = total = others = 0.0
            for j in range(size):
                other = first + j
                if places[other, 1] < places[own, 2] and places[own, 1] < places[other, 2]:
                    continue
                expected = line[i] * counts[offset + j * size + j] / documents
                lift += shares[other] * (line[j] + smoothing) / (expected + smoothing)
                if j + 1 == size or places[other + 1, 0] != places[other, 0]:
                    near = abs(places[other, 0] - places[own, 0]) ** -decay
                    total += near * np.log(floor + lift)
                    others += near
                    lift = 0.0
            if others:
                logs[own] = total / others**mode
        offset += size * size
    return logs
