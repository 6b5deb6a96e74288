from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clir.evaluation.pairs import score_pairs

labels = st.lists(st.integers(-1, 3), min_size=6, max_size=6)


@given(labels, labels, labels, labels)
def test_equals_listing_every_pair(first, second, true_first, true_second):
    def pairs(left, right):
        return {(a, b) for a, b in product(range(6), repeat=2) if left[a] == right[b] >= 0}

    found, gold = pairs(first, second), pairs(true_first, true_second)
    scores = score_pairs([first, second], [true_first, true_second])
    assert scores == (len(found & gold), len(found), len(gold))


def test_precision_recall_and_f1():
    scores = score_pairs([[0, 1, -1], [0, -1, 1]], [[0, 1, 2], [0, 1, 2]])
    assert (scores.precision, scores.recall, scores.f1) == pytest.approx((1 / 2, 1 / 3, 0.4))
