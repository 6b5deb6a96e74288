"""Counts of live documents over all shards. OpenSearch's own cover a shard, and deletions too."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from clir.engines.opensearch.generation import Generation
from clir.engines.opensearch.layout import SAMPLES
from clir.engines.opensearch.queries import any_of, match

FILTERS = 100  # the server's default limit on those in an adjacency matrix
SHARING = 40_000_000  # keys² * documents at which a request's work equals its overhead
POSTINGS = 1_000_000  # the most that one search should read to count pairs


def count(index: Generation, field: str, keys: list[str], documents: int) -> list[int]:
    """In a small index a request costs more than its postings, so keys share requests."""
    size = min(max(math.isqrt(SHARING // max(documents, 1)), 1), FILTERS)
    bodies = [
        {
            "size": 0,
            "query": any_of(field, some),
            "aggs": {"keys": {"filters": {"filters": [match(field, key) for key in some]}}},
        }
        for some in (keys[start : start + size] for start in range(0, len(keys), size))
    ]
    return [
        bucket["doc_count"]
        for answer in index.search(bodies)
        for bucket in answer["aggregations"]["keys"]["buckets"]
    ]


def count_pairs(index: Generation, field: str, lists: Sequence[dict[str, int]]) -> list[np.ndarray]:
    """For keys and their frequencies. Beyond `POSTINGS`, pairs are estimated from a sample."""
    matrices = [np.zeros((len(keys), len(keys)), np.int64) for keys in lists]
    bodies, uses = [], []
    for matrix, frequencies in zip(matrices, lists, strict=True):
        keys = list(frequencies)
        sample = min(math.ceil(math.log2(max(sum(frequencies.values()) / POSTINGS, 1))), SAMPLES)
        for block in _blocks(len(keys)):
            filters = {str(n): match(field, keys[n]) for n in block}
            query = {
                "should": list(filters.values()),
                "minimum_should_match": 2,
                "filter": [{"term": {"samples": sample}}] if sample else [],
            }
            pairs = {"adjacency_matrix": {"filters": filters}}
            bodies.append({"size": 0, "query": {"bool": query}, "aggs": {"pairs": pairs}})
            uses.append((matrix, 2**sample))
    for (matrix, scale), answer in zip(uses, index.search(bodies), strict=True):
        for bucket in answer["aggregations"]["pairs"]["buckets"]:
            first, _, second = bucket["key"].partition("&")
            if second:
                i, j = int(first), int(second)
                matrix[i, j] = matrix[j, i] = bucket["doc_count"] * scale
    for matrix, frequencies in zip(matrices, lists, strict=True):
        own = np.array(list(frequencies.values()), np.int64)
        np.minimum(matrix, np.minimum.outer(own, own), out=matrix)
        np.fill_diagonal(matrix, own)
    return matrices


def _blocks(size: int) -> list[list[int]]:
    """Sets of at most `FILTERS` numbers, such that every pair below `size` is in one."""
    halves = [range(size)[start : start + FILTERS // 2] for start in range(0, size, FILTERS // 2)]
    if len(halves) == 1 and size > 1:
        return [list(halves[0])]
    return [[*one, *other] for one, other in combinations(halves, 2)]
