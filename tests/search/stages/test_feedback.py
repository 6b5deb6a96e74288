from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clir import ClirError, Correction, Index
from clir.search.stages.feedback_kernel import telling_terms

TEXTS = {
    "best": "Volcano, volcano: lava, ash, lava.",
    "alike": "By boat, volcano lava ash.",
    "unlike": "A cocktail, volcano.",
    "wordless": "Lava and ash.",
    "unrelated": "A train strike.",
    **{f"filler{n}": f"Nothing {n}." for n in range(20)},
}


@pytest.fixture(scope="module")
def index():
    return Index.in_memory(TEXTS.items(), "en")


def added(results):
    groups = results.translation.queries[0].groups
    return [word for group in groups if group.feedback for word in group.alternatives]


def test_by_default_it_reorders_the_matches(index):
    assert index.search("volcano", feedback=False).ids == ["best", "unlike", "alike"]
    results = index.search("volcano", feedback_documents=1, feedback_weight=5)
    assert (results.ids, results.total) == (["best", "alike", "unlike"], 3)
    assert {"lava", "ash"} <= set(added(results))


def test_on_request_it_finds_more_but_nothing_that_is_ruled_out(index):
    assert "wordless" in index.search("volcano", feedback=True).ids
    assert "wordless" not in index.search("+volcano", feedback=True, operators=True).ids
    assert "alike" not in index.search("volcano -boat", feedback=True, operators=True).ids


@pytest.mark.parametrize("query", ["volcano", "cocktail lava", "boat ash", "nothing volcano"])
def test_the_leader_stays_first(index, query):
    leader = index.search(query, feedback=False).ids[0]
    assert index.search(query, feedback_weight=100).ids[0] == leader


def test_a_weight_of_zero_changes_no_score(index):
    none, plain = (
        index.search("volcano", **how) for how in ({"feedback_weight": 0}, {"feedback": False})
    )
    assert (none.ids, none.scores.tolist()) == (plain.ids, plain.scores.tolist())


def test_its_words_are_limited_and_can_be_switched_off(index):
    assert len(added(index.search("volcano", feedback_words=2))) == 2
    assert "cocktail" not in added(index.search("volcano", feedback_documents=1))
    ban = Correction("lava", "en", "lava", pinned=False)
    assert "lava" not in added(index.search("volcano", corrections=[ban]))
    with pytest.raises(ClirError, match="feedback is off"):
        index.search("volcano", feedback=False, feedback_words=2)


HIT = st.dictionaries(st.integers(0, 9), st.integers(1, 5), max_size=6)


@given(st.lists(st.lists(HIT, max_size=4), max_size=3), st.integers(1, 4))
def test_the_kernel_equals_the_definition(topics, most):
    hits, idf = (
        [hit for topic in topics for hit in topic],
        np.sqrt([2, 3, 5, 7, 11, 13, 17, 19, 23, 29]),
    )
    scores = [1 / (n + 1) for topic in topics for n in range(len(topic))]
    terms = np.array([term for hit in hits for term in hit], np.uint64)
    bounds, entries, weights, holders = telling_terms(
        *(np.cumsum([0, *map(len, topics)]), np.array(scores, np.float32), 2.0),
        *(np.cumsum([0, *map(len, hits)]), terms),
        *(np.array([n for hit in hits for n in hit.values()], np.int32), idf[terms], most),
    )
    for n, topic in enumerate(topics):
        mass = Counter()
        for rank, hit in enumerate(topic, 1):
            mass.update({t: np.exp(2 / rank - 2) * tf / sum(hit.values()) for t, tf in hit.items()})
        best = sorted(mass, key=lambda term: -mass[term] * idf[term])[:most]
        shares = [mass[term] / sum(map(mass.get, best)) for term in best]
        assert terms[entries[bounds[n] : bounds[n + 1]]].tolist() == best
        assert weights[bounds[n] : bounds[n + 1]].tolist() == pytest.approx(shares, 1e-4)
        held = [sum(term in hit for hit in topic) for term in best]
        assert holders[n] == pytest.approx(np.dot(shares, held), 1e-4)
