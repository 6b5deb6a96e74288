"""Queries as flat arrays over numbered keys. `Analyzer.keys` gives a word's or a phrase's key."""

import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from clir.analysis.analyzer import Analyzer
from clir.model import ClirError, Group, Match, Query, Role
from clir.runtime.memo import absent
from clir.runtime.ragged import bounds_of, owners

REMEMBERED = 200_000  # words; a planner that has met more is replaced
NO_KEY = 0  # the number of the empty key, which stop words have
_HALF = 32  # bits: a word's code is its key's number, and above that any narrower key's

Frequencies = Callable[[np.ndarray], np.ndarray]  # of keys, by their numbers


class Plan(NamedTuple):
    """Query q owns groups `queries[q]` to `queries[q + 1]`; groups own alternatives likewise."""

    queries: np.ndarray
    groups: np.ndarray
    group_weights: np.ndarray  # 0 for an excluded group
    keys: np.ndarray  # the number of each alternative's key
    probabilities: np.ndarray

    @classmethod
    def of_single_keys(cls, queries: np.ndarray, weights: np.ndarray, keys: np.ndarray) -> "Plan":
        """Where each group has one alternative."""
        return cls(queries, np.arange(len(keys) + 1), weights, keys, np.ones(len(keys), np.float32))

    def group_sums(self, values: np.ndarray) -> np.ndarray:
        """For each group, the sum over its alternatives of p times their values."""
        weighted = self.probabilities * values
        return np.bincount(owners(self.groups), weighted, len(self.group_weights))

    def alternatives_of(self, group: int) -> list[int]:
        """The group's alternatives, less any stop words."""
        return [n for n in range(*self.groups[group : group + 2]) if self.keys[n] != NO_KEY]


class Planner:
    """Analyses each distinct word once. `keys` lists the keys by number, and only ever grows."""

    def __init__(self, analyzer: Analyzer):
        self.analyzer, self.keys, self._numbers = analyzer, [""], {"": NO_KEY}
        self._known: dict[Match, dict[str, int]] = {match: {} for match in Match}
        self._codes: dict[Match, dict[str, int]] = {match: {} for match in Match}
        self._numbering, self._words = threading.Lock(), 0

    @property
    def is_full(self) -> bool:
        return self._words > REMEMBERED

    def numbers(self, words: Sequence[str], match: Match = Match.TYPED) -> np.ndarray:
        """The number of each word's key."""
        known = self._known[match]
        if new := absent(words, known):
            known.update(zip(new, self._numbered(self.analyzer.keys(new, match)), strict=True))
            self._words += len(new)
        return np.fromiter(map(known.__getitem__, words), np.int64, len(words))

    def plan(self, queries: Sequence[Query | str], frequencies: Frequencies | None = None) -> Plan:
        """Alternatives with one key need no merging: their counts add up in the kernel.

        Where a word finds several spellings, the one that was typed should rank first. Given the
        collection's `frequencies`, it gets a narrower key of its own, with half of the word's p.
        """
        texts = [query for query in queries if isinstance(query, str)]
        typed = self.analyzer.typed_words(texts) if texts else []
        if len(texts) == len(queries):
            words = list(chain.from_iterable(typed))
            known = self._learned(words, Match.TYPED, frequencies)
            codes = np.fromiter(map(known.__getitem__, words), np.int64, len(words))
            bounds = bounds_of(list(map(len, typed)))
            return _split(Plan.of_single_keys(bounds, np.ones(len(words)), codes))
        made = ([Group({word: 1.0}) for word in words] for words in typed)
        rows = [next(made) if isinstance(query, str) else query.groups for query in queries]
        groups, excluded = list(chain.from_iterable(rows)), Role.EXCLUDED
        offered = [group.alternatives for group in groups]
        weights = [group.weight * (group.role != excluded) for group in groups]
        plan = Plan(
            bounds_of(list(map(len, rows))),
            bounds_of(list(map(len, offered))),
            np.array(weights, np.float64),
            np.array(self._codes_of(groups, frequencies), np.int64),
            np.fromiter(chain.from_iterable(map(dict.values, offered)), np.float32),
        )
        if not np.concatenate([plan.probabilities, plan.group_weights]).min(initial=0) >= 0:
            raise ClirError("a query's weights must be numbers, and not negative")
        return _split(plan)

    def _codes_of(self, groups: list[Group], frequencies: Frequencies | None) -> list[int]:
        words = defaultdict[Match, list[str]](list)
        for group in groups:
            words[group.match] += group.alternatives
        known = {match: self._learned(some, match, frequencies) for match, some in words.items()}
        return [own[word] for g in groups for own in [known[g.match]] for word in g.alternatives]

    def _learned(
        self, words: list[str], match: Match, frequencies: Frequencies | None
    ) -> dict[str, int]:
        """Codes by word, with these among them."""
        codes = (self._codes if frequencies else self._known)[match]
        if not (new := absent(words, codes)):
            return codes
        found = self.numbers(new, match)
        if frequencies:
            preferred = self.analyzer.preferred_keys(new, match)
            if asked := [n for n, key in enumerate(preferred) if key]:
                narrow = np.array(self._numbered([preferred[n] for n in asked]))
                held = frequencies(narrow)
                found[asked] |= narrow * ((held > 0) & (held < frequencies(found[asked]))) << _HALF
            codes.update(zip(new, found.tolist(), strict=True))
        return codes

    def _numbered(self, keys: list[str]) -> list[int]:
        with self._numbering:
            new, first = absent(keys, self._numbers), len(self.keys)
            self.keys += new
            self._numbers.update(zip(new, count(first)))
        return list(map(self._numbers.__getitem__, keys))


def _split(plan: Plan) -> Plan:
    """Make two alternatives of each one that has two keys."""
    if not np.count_nonzero(narrow := plan.keys >> _HALF):
        return plan
    sizes = 1 + (narrow > 0)
    bounds, keys = bounds_of(sizes), (plan.keys - (narrow << _HALF)).repeat(sizes)
    keys[bounds[1:][narrow > 0] - 1] = narrow[narrow > 0]
    probabilities = (plan.probabilities / sizes).astype(np.float32).repeat(sizes)
    return plan._replace(groups=bounds[plan.groups], keys=keys, probabilities=probabilities)
