"""Table 1 of Montalvo et al.: the classic clustering method under 24 representations."""

from collections.abc import Sequence
from itertools import product
from statistics import stdev
from typing import NamedTuple

import numpy as np

from clir.corpus.clustering.classic.method import WEIGHTINGS, Classic
from clir.corpus.clustering.clusterer import Clusterer, Clustering, Gold
from clir.evaluation.clusters import ClusterScores
from clir.runtime.progress import progress

FEATURES = [("noun", "verb"), ("noun", "adjective"), ("noun", "verb", "adjective"), ("entity",)]
SEEDS = 5  # a seed alone moves F by as much as most of the settings do


class Row(NamedTuple):
    """One representation. `scores` has an entry for each seed, and `clustering` is the first's."""

    method: Classic
    clustering: Clustering
    scores: list[ClusterScores]

    @property
    def mean(self) -> ClusterScores:
        return ClusterScores(*np.mean(self.scores, axis=0).tolist())

    @property
    def spread(self) -> float:
        """The standard deviation of F."""
        return stdev(one.f_measure for one in self.scores) if len(self.scores) > 1 else 0.0


def grid(
    clusterer: Clusterer,
    gold: Gold,
    k: int | None = None,
    seeds: Sequence[int] = range(SEEDS),
    column_idf: bool = True,
) -> list[Row]:
    """The rows in the paper's order, by default at the gold's k. `clusterer` needs a tagger."""
    truth, tagger = clusterer.gold_labels(gold), clusterer.tagged.tagger
    settings, rows = list(product(WEIGHTINGS, FEATURES, (False, True))), []
    with progress("Clustering", len(settings)) as advance:
        for weighting, features, first_paragraph in settings:
            method = Classic(features, weighting, first_paragraph, tagger, column_idf)
            found = [clusterer.cluster(k or int(truth.max()) + 1, method, seed) for seed in seeds]
            rows.append(Row(method, found[0], [one.scores(truth) for one in found]))
            advance(1)
    return rows
