import datetime
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist

from clir.corpus.alignment import align
from clir.model import ClirError, Document

NAMES = ["Oslo", "Lima", "Quito", "Kenia", "Otan", "Ana", "Rabat", "Fiat", "Nilo", "Ebro"]
DAY = datetime.date(1994, 3, 1)


def partition(groups):
    return {frozenset(id for id in groups if groups[id] == group) for group in groups.values()}


def dense_reference(documents, threshold, days):
    every = [*documents["es"], *documents["en"]]
    counts = np.array([[d.text.split().count(name) for name in NAMES] for d in every])
    weights = counts * np.log(len(every) / np.maximum((counts > 0).sum(axis=0), 1))
    distances = np.nan_to_num(pdist(weights, "cosine"), nan=1).clip(0)
    distances[pdist([[d.date.toordinal()] for d in every]) > days] = 1
    labels = fcluster(linkage(distances, "single"), 1 - threshold + 1e-9, "distance")
    clusters = partition({d.id: label for d, label in zip(every, labels, strict=True)})
    return {ids for ids in clusters if len({id[:2] for id in ids}) == 2}


@given(st.integers(0, 10_000), st.sampled_from([0.3, 0.5, 0.8]), st.integers(0, 2))
def test_equals_dense_single_link(seed, threshold, days):
    rng = random.Random(seed)
    documents = {
        code: [
            Document(
                f"{code}{number}",
                " ".join([*rng.choices(NAMES, k=rng.randrange(5)), "radio", "lima"]),
                date=DAY + datetime.timedelta(rng.randrange(4)),
            )
            for number in range(25)
        ]
        for code in ("es", "en")
    }
    options = {"classic": True, "threshold": threshold, "days": days, "max_group": 50}
    if expected := dense_reference(documents, threshold, days):
        assert partition(align(documents, **options)) == expected
    else:
        with pytest.raises(ClirError, match="nothing in common"):
            align(documents, **options)


def test_only_the_same_day_counts_unless_dates_are_off_or_missing():
    def corpus(date):
        return {
            "es": [Document("a", "Oslo", date=DAY), Document("b", "Lima", date=DAY)],
            "en": [Document("c", "Oslo", date=DAY), Document("d", "Lima", date=date)],
        }

    later, both = corpus(DAY + datetime.timedelta(1)), {frozenset("ac"), frozenset("bd")}
    assert partition(align(later, classic=True)) == {frozenset("ac")}
    assert partition(align(later, classic=True, dates=False)) == both
    assert partition(align(corpus(None), classic=True)) == both


def test_a_title_in_capitals_holds_no_names():
    documents = {
        "es": [Document("a", "Lima", "RADIO TOTAL OSLO"), Document("b", "", "OSLO")],
        "en": [Document("c", "Lima"), Document("d", "Radio Total Oslo")],
    }
    assert partition(align(documents, classic=True)) == {frozenset("ac")}


def test_a_chain_is_left_out_and_reported(caplog):
    chain = [f"Name{n} Name{n + 1} Name{n + 2}" for n in range(30)]
    documents = {
        code: [Document(f"{code}{n}", text) for n, text in enumerate(["Oslo", *chain[side::2]])]
        for side, code in enumerate(["es", "en"])
    }
    assert align(documents, classic=True) == {"es0": "g1", "en0": "g1"}
    assert "Left out 1 oversize group, with 30 documents" in caplog.text
    assert len(align(documents, classic=True, max_group=30)) == 32
    with pytest.raises(ClirError, match="every group has over 20 documents"):
        align({code: own[1:] for code, own in documents.items()}, classic=True)
