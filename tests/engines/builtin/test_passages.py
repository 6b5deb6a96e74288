import random
from collections import Counter

import numpy as np
import pytest

from clir.model import Document, Group, Query, Role, Scoring

BOOK = Document("book", "oil price\f\ftrain strike today\ftrain timetable", "The Annual Report")
OTHERS = [Document("note", "train fares"), Document("leaflet", "oil and ferries")]


def query(optional="", required="", excluded=""):
    roles = zip((optional, required, excluded), Role, strict=True)
    return Query(tuple(Group({w: 1.0}, role=role) for words, role in roles for w in words.split()))


def hits(engine, asked, by_passage=False):
    (ranking,) = engine.search([asked], 10, Scoring(), by_passage)
    assert engine.count(asked, by_passage=by_passage).total == len(ranking.ids)
    return list(zip(ranking.ids, ranking.passages.tolist(), strict=True))


def test_a_bound_document_scores_as_its_best_page_does_alone(engine_of):
    chance, words = random.Random(1), [f"w{n}" for n in range(200)]
    weights = [1 / rank for rank in range(1, 201)]
    pages = [
        " ".join(chance.choices(words, weights, k=chance.randint(1, 9))) for _ in range(12_000)
    ]
    loose = engine_of([Document(str(n), page) for n, page in enumerate(pages)])
    bound = engine_of(
        [Document(f"{n:05}", "\f".join(pages[n : n + 40])) for n in range(0, 12_000, 40)]
    )
    assert (len(bound), bound.document_count) == (12_000, 300)
    for text in [" ".join(chance.choices(words, weights, k=3)) for _ in range(8)]:
        (everything,) = loose.search([text], len(pages), Scoring())
        scored = zip(everything.scores.tolist(), map(int, everything.ids), strict=True)
        ranked = sorted(((s, f"{n - n % 40:05}", -(n % 40)) for s, n in scored), reverse=True)
        best = sorted({id: (s, id, page) for s, id, page in ranked[::-1]}.values(), reverse=True)
        for k in (1, 10, 250):
            for by_passage, expected in [(False, best), (True, ranked)]:
                (top,) = bound.search([text], k, Scoring(), by_passage)
                assert list(zip(top.scores, top.ids, -top.passages, strict=True)) == expected[:k]


def test_roles_judge_the_whole_document(engine_of):
    engine = engine_of([BOOK, *OTHERS])
    assert hits(engine, query(required="oil strike")) == [("book", 1)]
    assert hits(engine, query("train", excluded="price")) == [("note", 0)]
    assert hits(engine, query("train", excluded="price"), by_passage=True) == [("note", 0)]
    assert hits(engine, query("train", required="strike"), by_passage=True) == [("book", 1)]


def test_occurrences_and_scores_are_of_the_hits_own_passage(engine_of):
    engine, queries = engine_of([BOOK, *OTHERS]), [query("strike today"), query("price")]
    rankings = engine.search(queries, 10, Scoring())
    found = engine.occurrences(queries, rankings)
    assert (found.positions.tolist(), found.titles.tolist()) == ([1, 2, 4], [0, 3])
    by_id = [type(r)(r.ids, r.scores, None, r.passages) for r in rankings]
    assert engine.scores(queries, by_id, Scoring()) == pytest.approx(
        [r.scores[0] for r in rankings]
    )


def test_term_counts(engine_of):
    engine = engine_of([BOOK, Document("more", "The Trains, a train and a strike"), *OTHERS])
    rankings = engine.search(["strike", "absent", "fares"], 10, Scoring())
    found = engine.term_counts(rankings)
    words = found.spellings(np.arange(found.bounds[-1]))
    entries = list(zip(words, found.counts, found.frequencies, strict=True))
    assert dict(
        zip(
            rankings[0].ids + rankings[2].ids,
            map(entries.__getitem__, map(slice, found.bounds, found.bounds[1:])),
            strict=True,
        )
    ) == {
        "book": [("train", 1, 4), ("strike", 1, 2), ("today", 1, 1)],
        "more": [("Trains", 2, 4), ("strike", 1, 2)],
        "note": [("train", 1, 4), ("fares", 1, 1)],
    }
    assert sorted(Counter(found.terms.tolist()).values()) == [1, 1, 2, 3]


def test_keywords_are_found(engine_of):
    engine = engine_of([Document("scan", "", keywords="minutes 2024"), *OTHERS])
    assert hits(engine, query("minutes")) == [("scan", 0)]
