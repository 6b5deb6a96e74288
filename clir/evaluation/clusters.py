"""How well a clustering agrees with gold groups."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from clir.model import ClirError


class ClusterScores(NamedTuple):
    f_measure: float  # each gold group's best F, weighted by its size (Montalvo et al., formula 4)
    bcubed: float  # the harmonic mean of the documents' mean precision and mean recall
    multilingual: int  # clusters that hold more than one language
    gold_multilingual: int


def score_clusters(
    clusters: Iterable[Hashable], gold: Iterable[Hashable], languages: Iterable[str]
) -> ClusterScores:
    """Each argument has one value for each document."""
    clusters, gold, languages = list(clusters), list(gold), list(languages)
    if not gold:
        raise ClirError("there are no documents to score")
    found_sizes, gold_sizes = Counter(clusters), Counter(gold)
    best = dict.fromkeys(gold_sizes, 0.0)
    precision = recall = 0.0
    for (cluster, group), shared in Counter(zip(clusters, gold, strict=True)).items():
        best[group] = max(best[group], 2 * shared / (found_sizes[cluster] + gold_sizes[group]))
        precision += shared * shared / found_sizes[cluster]
        recall += shared * shared / gold_sizes[group]
    return ClusterScores(
        sum(gold_sizes[group] * f for group, f in best.items()) / len(gold),
        2 * precision * recall / (precision + recall) / len(gold),
        _multilingual(clusters, languages),
        _multilingual(gold, languages),
    )


def _multilingual(groups: list[Hashable], languages: list[str]) -> int:
    counts = Counter(group for group, _ in set(zip(groups, languages, strict=True)))
    return sum(count > 1 for count in counts.values())
