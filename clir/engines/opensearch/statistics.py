"""Counts of live documents over all shards. OpenSearch's own cover a shard, and deletions too."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from clir.engines.opensearch.cluster import Json
from clir.engines.opensearch.generation import Generation
from clir.engines.opensearch.layout import SAMPLES
from clir.engines.opensearch.queries import any_of, match

FILTERS = 100  # the server's default limit on those in an adjacency matrix
SHARING = 40_000_000  # keys² * documents at which a request's work equals its overhead
POSTINGS = 250_000  # the most that one search should read to count pairs


def count(index: Generation, field: str, keys: list[str], documents: int) -> list[int]:
    """In a small index a request costs more than its postings, so keys share requests."""
    size = min(math.isqrt(SHARING // max(documents, 1)), FILTERS)
    if size < 2:  # asked alone, a segment without deletions counts a term without reading it
        bodies = [{"size": 0, "query": match(field, key), "track_total_hits": True} for key in keys]
        return [answer["hits"]["total"]["value"] for answer in index.search(bodies)]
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
    """For keys and their frequencies.

    Pairs with one of the rarest keys, up to `POSTINGS` in all, are exact. The other keys are
    common, so a sample of the documents estimates their pairs well.
    """
    sizes = [np.array(list(frequencies.values()), np.int64) for frequencies in lists]
    matrices = [np.diag(own) for own in sizes]
    bodies, uses = [], []
    for matrix, own, frequencies in zip(matrices, sizes, lists, strict=True):
        keys, order = list(frequencies), np.argsort(own, kind="stable").tolist()
        cut = int(np.searchsorted(np.cumsum(own[order]), POSTINGS, "right"))
        rare, common = order[:cut], order[cut:]
        sample = min(math.ceil(math.log2(max(own[common].sum() / POSTINGS, 2))), SAMPLES)
        with_rare = [any_of(field, [keys[n] for n in rare])] if common else []
        for numbers, filters, scale, wanted in (
            (order if rare else [], with_rare, 1, set(rare)),
            (common, [{"term": {"samples": sample}}], 2**sample, set(common)),
        ):
            for block in _blocks(numbers):
                bodies.append(_pair_search({str(n): match(field, keys[n]) for n in block}, filters))
                uses.append((matrix, scale, wanted))
    for (matrix, scale, wanted), answer in zip(uses, index.search(bodies), strict=True):
        for bucket in answer["aggregations"]["pairs"]["buckets"]:
            pair = list(map(int, bucket["key"].split("&")))
            if len(pair) == 2 and not wanted.isdisjoint(pair):
                i, j = pair
                matrix[i, j] = matrix[j, i] = bucket["doc_count"] * scale
    return [
        np.minimum(m, np.minimum.outer(own, own)) for m, own in zip(matrices, sizes, strict=True)
    ]


def _pair_search(matches: Json, filters: list[Json]) -> Json:
    query = {"should": list(matches.values()), "minimum_should_match": 2, "filter": filters}
    pairs = {"adjacency_matrix": {"filters": matches}}
    return {"size": 0, "query": {"bool": query}, "aggs": {"pairs": pairs}}


def _blocks(numbers: list[int]) -> list[list[int]]:
    """Lists of at most `FILTERS` numbers, such that every pair is in one."""
    if len(numbers) <= FILTERS:
        return [numbers] if len(numbers) > 1 else []
    halves = [
        numbers[start : start + FILTERS // 2] for start in range(0, len(numbers), FILTERS // 2)
    ]
    return [one + other for one, other in combinations(halves, 2)]
