"""Lets the words of a query choose among each other's translations."""

import numpy as np

from clir.runtime.kernels import kernel

SMOOTHING = 0.2  # documents, added to both the shared and the expected
FLOOR = 0.3  # a true translation need not meet every other word

Array = np.ndarray


@kernel
def support(counts: Array, bounds: Array, places: Array, shares: Array, documents: int) -> Array:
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
