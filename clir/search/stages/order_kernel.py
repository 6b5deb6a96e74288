"""Finds the best few of a topic's candidates."""

import numpy as np

from clir.runtime.array_types import F32
from clir.runtime.kernels import kernel


@kernel
def highest(scores: F32, count: int) -> tuple[np.ndarray, bool]:
    """The places of the highest scores, with all that tie with the last, and whether any tie.

    An insertion sort, since candidates come nearly in order.
    """
    places, size = np.empty(len(scores), np.int64), 0
    for place in range(len(scores) if count else 0):
        if size < count or scores[place] >= scores[places[count - 1]]:
            at, size = size, size + 1
            while at and scores[places[at - 1]] < scores[place]:
                places[at] = places[at - 1]
                at -= 1
            places[at] = place
    while size > count and scores[places[size - 1]] < scores[places[count - 1]]:
        size -= 1
    tied = False
    for at in range(1, size):
        tied |= scores[places[at]] == scores[places[at - 1]]
    return places[:size], tied
