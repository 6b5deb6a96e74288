"""Scores for an alignment: how many of its cross-language pairs are right."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple


class PairScores(NamedTuple):
    """Counts of pairs. Every two documents of a group that differ in language are a pair."""

    right: int
    found: int
    gold: int

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.found + self.gold, 1)


def score_pairs(found: Iterable[Iterable[int]], gold: Iterable[Iterable[int]]) -> PairScores:
    """Each argument has two lists, one a language, of documents' groups. Negative means none."""
    sides = [list(zip(own, true, strict=True)) for own, true in zip(found, gold, strict=True)]

    def pairs(*kinds: int) -> int:
        sizes, others = (Counter(tuple(both[k] for k in kinds) for both in side) for side in sides)
        return sum(size * others[group] for group, size in sizes.items() if min(group) >= 0)

    return PairScores(pairs(0, 1), pairs(0), pairs(1))
