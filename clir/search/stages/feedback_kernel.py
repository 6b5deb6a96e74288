"""Chooses the terms that mark out each topic's best passages."""

import numpy as np

from clir.runtime.array_types import F32, F64, I32, I64, U64
from clir.runtime.kernels import inner, kernel

Array = np.ndarray


@kernel
def telling_terms(
    topics: I64,
    scores: F32,
    sharpness: float,
    hits: I64,
    terms: U64,
    counts: I32,
    idf: F64,
    most: int,
) -> tuple[Array, Array, Array, Array]:
    """The `most` terms with the highest p × idf, where p(t) = Σ over hits of trust × tf / length.

    `topics` bound each topic's hits, best first, and `hits` bound each hit's entries, which
    have a hash, a count and an idf. Gives the bounds of each topic's terms, an entry of each, their
    p scaled to sum to 1, and for each topic how many hits hold its terms, on average by p.
    """
    size = len(topics) - 1
    bounds, agreement = np.zeros(size + 1, np.int64), np.zeros(size)
    chosen, weights = np.empty(len(terms), np.int64), np.empty(len(terms))
    mass, holders = np.zeros(len(terms)), np.zeros(len(terms))  # kept at a term's first entry
    for topic in range(size):
        first, last = hits[topics[topic]], hits[topics[topic + 1]]
        table = np.full(1 << int(np.log2(2 * (last - first) + 1) + 1), -1)
        for hit in range(topics[topic], topics[topic + 1]):
            trust = np.exp(sharpness * (scores[hit] / scores[topics[topic]] - 1))
            length = 0.0
            for entry in range(hits[hit], hits[hit + 1]):
                length += counts[entry]
            for entry in range(hits[hit], hits[hit + 1]):
                home = _first_entry(table, terms, entry)
                mass[home] += trust * counts[entry] / length
                holders[home] += 1

        start = end = bounds[topic]
        for entry in range(first, last):  # an insertion sort of the best few
            value = mass[entry] * idf[entry]
            if value > (weights[end - 1] if end - start == most else 0):
                end = min(end + 1, start + most)
                place = end - 1
                while place > start and weights[place - 1] < value:
                    chosen[place], weights[place] = chosen[place - 1], weights[place - 1]
                    place -= 1
                chosen[place], weights[place] = entry, value
        bounds[topic + 1], total = end, 0.0
        for place in range(start, end):
            total += mass[chosen[place]]
        for place in range(start, end):
            weights[place] = mass[chosen[place]] / total
            agreement[topic] += weights[place] * holders[chosen[place]]
    return bounds, chosen[: bounds[-1]], weights[: bounds[-1]], agreement


@inner
def _first_entry(table: Array, terms: Array, entry: int) -> int:
    """The first entry with this one's term, from a hash table whose size is a power of two."""
    slot = np.int64(terms[entry] & np.uint64(len(table) - 1))
    while table[slot] >= 0 and terms[table[slot]] != terms[entry]:
        slot = (slot + 1) & (len(table) - 1)
    if table[slot] < 0:
        table[slot] = entry
    return table[slot]
