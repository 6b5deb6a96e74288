"""Queries as flat arrays over keys. A key is a term, or a phrase's terms joined by spaces."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain, count, islice
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from clir.analysis.analyzer import Analyzer
from clir.model import Query, Role

V = TypeVar("V")


class Memo(Generic[V]):
    """Remembers a function of a batch of strings. Bounded, and safe to share among threads."""

    def __init__(self, compute: Callable[[list[str]], Iterable[V]], limit: int = 200_000):
        self._compute, self._limit = compute, limit
        self._known: dict[str, V] = {}

    def __call__(self, names: Sequence[str]) -> list[V]:
        if len(self._known) > self._limit:
            self._known = {}
        known = self._known
        if missing := list(set(names).difference(known)):
            known.update(zip(missing, list(self._compute(missing)), strict=True))
        return list(map(known.__getitem__, names))


class Plan(NamedTuple):
    """Query q owns groups `queries[q]` to `queries[q + 1]`; groups own alternatives likewise."""

    keys: list[str]
    queries: np.ndarray
    groups: np.ndarray
    group_weights: np.ndarray  # 0 for an excluded group
    alternatives: np.ndarray  # numbers in `keys`
    probabilities: np.ndarray

    def group_sums(self, key_values: np.ndarray) -> np.ndarray:
        """For each group, the sum over its alternatives of p times the key's value."""
        weighted = self.probabilities * key_values[self.alternatives]
        return np.bincount(owners(self.groups), weighted, len(self.group_weights))


def owners(bounds: np.ndarray) -> np.ndarray:
    """For bounds [0, 2, 3], the run that each item is in: [0, 0, 1]."""
    return np.arange(len(bounds) - 1).repeat(bounds[1:] - bounds[:-1])


def bounds_of(sizes: Iterable[int]) -> np.ndarray:
    return np.array([0, *accumulate(sizes)], np.int64)


def numbered(keys: Iterable[str]) -> tuple[list[str], np.ndarray]:
    """The distinct keys, and the number of each given one among them."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    sequence = np.array(list(map(numbers.__getitem__, keys)), np.int64)
    return list(numbers), sequence


class Planner:
    """Analyses each distinct word once."""

    def __init__(self, analyzer: Analyzer):
        self._analyzer = analyzer
        self.keys = Memo(analyzer.keys)

    def plan(self, queries: Sequence[Query | str]) -> Plan:
        """Alternatives that collapse need no merging: their counts add up in the kernel."""
        texts = [query for query in queries if isinstance(query, str)]
        typed = iter(self._analyzer.sequences(texts) if texts else ())
        groups = [group for q in queries if isinstance(q, Query) for group in q.groups]
        given = iter(self.keys(list(chain.from_iterable([g.alternatives for g in groups]))))

        keys: list[str] = []
        probabilities: list[float] = []
        weights: list[float] = []
        group_sizes: list[int] = []
        query_bounds, excluded = [0], Role.EXCLUDED
        for query in queries:
            if isinstance(query, str):
                terms = list(filter(None, next(typed)))
                keys += terms
                for column in (probabilities, weights, group_sizes):
                    column += [1] * len(terms)
            else:
                offered = [group.alternatives for group in query.groups]
                sizes = list(map(len, offered))
                keys += islice(given, sum(sizes))
                probabilities += chain.from_iterable(map(dict.values, offered))
                weights += [0 if group.role == excluded else group.weight for group in query.groups]
                group_sizes += sizes
            query_bounds.append(len(weights))
        distinct, alternatives = numbered(keys)
        return Plan(
            distinct,
            np.array(query_bounds, np.int64),
            bounds_of(group_sizes),
            np.array(weights, np.float64),
            alternatives,
            np.array(probabilities, np.float32),
        )
