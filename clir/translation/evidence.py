"""What a source says of one word."""

import math
from collections.abc import Mapping
from typing import NamedTuple

ROUNDING = 1e-6  # weights are stored in single precision

Evidence = dict[str, float]  # target words and weights, whose sum is the confidence in them


def shares(evidence: Mapping[str, float]) -> dict[str, float]:
    """The weights as probabilities, best first."""
    total = sum(evidence.values())
    ranked = sorted(evidence, key=evidence.__getitem__, reverse=True)
    return {word: evidence[word] / total for word in ranked if evidence[word]}


def add(evidence: Evidence, more: Mapping[str, float], weight: float) -> None:
    for word, p in more.items():
        evidence[word] = evidence.get(word, 0.0) + weight * p


class Pruning(NamedTuple):
    """The user's limits on a word's stored translations."""

    cutoff: float | None = None  # the least weight
    top_k: int | None = None  # the most translations
    mass: float | None = None  # the best are kept until they have this share of the word's weight

    def of(self, evidence: Evidence) -> Evidence:
        if self == (None, None, None):
            return evidence
        share = math.inf if self.mass is None else self.mass
        kept, wanted = Evidence(), share * sum(evidence.values())
        for word in sorted(evidence, key=evidence.__getitem__, reverse=True)[: self.top_k or None]:
            if (wanted > ROUNDING or not kept) and evidence[word] >= (self.cutoff or 0) - ROUNDING:
                kept[word], wanted = evidence[word], wanted - evidence[word]
        return kept
