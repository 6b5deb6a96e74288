from statistics import harmonic_mean, mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clir.evaluation.clusters import score_clusters
from clir.model import ClirError


def test_a_worked_example():
    scores = score_clusters("xxyyy", "aaabb", ["es", "es", "en", "es", "en"])
    assert scores.f_measure == pytest.approx(0.8)
    assert scores.bcubed == pytest.approx(11 / 15)
    assert (scores.multilingual, scores.gold_multilingual) == (1, 2)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1))
def test_equals_the_definitions_document_by_document(pairs):
    clusters, gold = zip(*pairs, strict=True)

    def precision_and_recall(cluster, group):
        shared = pairs.count((cluster, group))
        return shared / clusters.count(cluster), shared / gold.count(group)

    best = [max(harmonic_mean(precision_and_recall(c, g)) for c in set(clusters)) for g in gold]
    own = zip(*(precision_and_recall(*pair) for pair in pairs), strict=True)
    scores = score_clusters(clusters, gold, ["es"] * len(pairs))
    assert scores.f_measure == pytest.approx(mean(best))
    assert scores.bcubed == pytest.approx(harmonic_mean(list(map(mean, own))))


def test_nothing_to_score():
    with pytest.raises(ClirError):
        score_clusters([], [], [])
