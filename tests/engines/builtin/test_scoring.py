"""The kernels against the formulas, written out plainly."""

import math
import random
from collections import Counter
from functools import partial
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clir import Document, Group, Query, Role, Scoring
from clir.analysis.analyzer import Analyzer
from clir.engines.builtin import planning
from clir.engines.builtin.engine import BuiltinEngine
from clir.engines.builtin.lists import LONG
from clir.engines.builtin.memory import memory_engine, memory_segment
from clir.model import Ranking, TermQueries
from clir.runtime.threads import parallel_map

ANALYZER = Analyzer("und", ["of"])
WORDS = ["a", "b", "c", "d", "of"]
ALTERNATIVES = st.sampled_from([*WORDS, "absent", "a b", "a a", "b of c", "c absent"])
GROUPS = st.builds(
    Group,
    st.dictionaries(ALTERNATIVES, st.sampled_from([0.1, 0.5, 1.0]), min_size=1, max_size=4),
    st.sampled_from([0.5, 1.0, 2.0]),
    st.sampled_from([Role.OPTIONAL] * 6 + [Role.REQUIRED, Role.EXCLUDED]),
)
QUERIES = st.lists(GROUPS, max_size=4).map(lambda groups: Query(tuple(groups)))
TEXTS = st.lists(st.lists(st.sampled_from(WORDS), max_size=9), min_size=1, max_size=12)
SCORINGS = st.sampled_from(
    [Scoring(), Scoring("bm25", 2, 1), Scoring("bm25", 0, 0), Scoring("tfidf")]
)


def engine_of(texts):
    return memory_engine([Document(f"d{n}", " ".join(t)) for n, t in enumerate(texts)], ANALYZER)


def places(words, text):
    pattern = words.split()
    if pattern == ["of"]:
        return []
    return [at for at in range(len(text)) if text[at : at + len(pattern)] == pattern]


def reference(texts, query, scoring):
    total, lengths = len(texts), [len(text) - text.count("of") for text in texts]
    frequency = Counter(word for text in texts for word in set(text))
    scores, allowed, query_norm = [0.0] * total, set(range(total)), 0.0
    for group in query.groups:
        counts = {a: [len(places(a, text)) for text in texts] for a in group.alternatives}
        tfs = [sum(p * counts[a][d] for a, p in group.alternatives.items()) for d in range(total)]
        df = sum(p * sum(map(bool, counts[a])) for a, p in group.alternatives.items())
        holders = {d for d in range(total) if tfs[d]}
        if group.role == Role.EXCLUDED:
            allowed -= holders
            continue
        if group.role == Role.REQUIRED and set(group.alternatives) != {"of"}:
            allowed &= holders
        query_norm += (group.weight * math.log(1 + total / df)) ** 2 if df else 0
        mean = sum(lengths) / total
        for d in holders:
            if scoring.model == "bm25":
                idf = math.log(1 + (total - min(df, total) + 0.5) / (min(df, total) + 0.5))
                norm = scoring.k1 * (1 - scoring.b + scoring.b * lengths[d] / mean)
                scores[d] += group.weight * idf * tfs[d] / (tfs[d] + norm)
            else:
                vector = [
                    texts[d].count(w) * math.log(1 + total / frequency[w])
                    for w in set(texts[d]) - {"of"}
                ]
                scores[d] += (
                    group.weight * math.log(1 + total / df) ** 2 * tfs[d] / math.hypot(*vector)
                )
    scale = math.sqrt(query_norm) if scoring.model == "tfidf" else 1
    return {f"d{d}": scores[d] / scale for d in allowed if scores[d]}


@given(TEXTS, st.lists(QUERIES, max_size=3), SCORINGS)
def test_scores_equal_the_reference(texts, queries, scoring):
    for query, ranking in zip(queries, engine_of(texts).search(queries, 100, scoring), strict=True):
        hits = list(zip(ranking.scores.tolist(), ranking.ids, strict=True))
        assert {id: s for s, id in hits} == pytest.approx(reference(texts, query, scoring), 1e-5)
        assert hits == sorted(hits, reverse=True)


def test_top_k_is_exact_across_blocks_and_skipping():
    chance, words = random.Random(1), [f"w{n}" for n in range(300)]
    weights = [1 / rank for rank in range(1, 301)]
    texts = [chance.choices(words, weights, k=chance.randint(0, 12)) for _ in range(20_000)]

    def group():
        chosen = chance.choices(words, weights, k=chance.choice([1, 1, 4]))
        return Group({word: chance.uniform(0.05, 1) for word in chosen})

    engine = engine_of(texts)
    queries = [Query(tuple(group() for _ in range(chance.randint(1, 7)))) for _ in range(60)]
    complete = engine.search(queries, len(texts), Scoring())
    for query, ranking in zip(queries[:3], complete, strict=False):
        scores = dict(zip(ranking.ids, ranking.scores.tolist(), strict=True))
        assert scores == pytest.approx(reference(texts, query, Scoring()), 1e-5)
    for k in (1, 10, 1000):
        for top, ranking in zip(engine.search(queries, k, Scoring()), complete, strict=True):
            assert top.ids == ranking.ids[:k]
            assert np.array_equal(top.scores, ranking.scores[:k])


@given(TEXTS, st.lists(QUERIES, max_size=3), st.integers(1, 5), st.randoms())
def test_segments_rank_as_one_does(texts, queries, k, chance):
    parts = [[], [], []]
    for n, text in enumerate(texts * 2):  # so that scores tie, within segments and across them
        chance.choice(parts).append(Document(f"d{n}", " ".join(text)))
    apart = BuiltinEngine(ANALYZER, [memory_segment([(p, ())], ANALYZER) for p in parts if p])
    found, expected = (one.search(queries, k, Scoring()) for one in (apart, engine_of(texts * 2)))
    assert [ranking.ids for ranking in found] == [ranking.ids for ranking in expected]


def test_ties_within_one_segment_do_not_lengthen_a_ranking():
    parts = [Document("best", "a a")], [Document(id, "a b") for id in "xyz"]
    engine = BuiltinEngine(ANALYZER, [memory_segment([(part, ())], ANALYZER) for part in parts])
    assert engine.search(["a"], 2, Scoring())[0].ids == ["best", "z"]


@given(TEXTS, st.lists(st.sampled_from(WORDS)))
def test_a_string_is_one_group_a_word(texts, words):
    query = Query(tuple(Group({word: 1.0}) for word in words))
    typed, built = engine_of(texts).search([" ".join(words), query], 100, Scoring())
    assert (typed.ids, typed.scores.tolist()) == (built.ids, built.scores.tolist())


@given(TEXTS, st.lists(st.lists(ALTERNATIVES, max_size=4), max_size=3))
def test_cooccurrences_equal_intersections(texts, lists):
    pairs = [pair for words in lists for pair in product(words, repeat=2)]
    expected = [sum(bool(places(a, t) and places(b, t)) for t in texts) for a, b in pairs]
    assert engine_of(texts).cooccurrences(lists).tolist() == expected


def test_long_and_short_lists_meet_rightly():
    chance, words = random.Random(2), [f"w{n}" for n in range(400)]
    weights = [1 / rank for rank in range(1, 401)]
    texts = [chance.choices(words, weights, k=10) for _ in range(3000)]
    engine, asked = engine_of(texts), ["w0", "w3", "w0 w1", "w40", "w200", "w300", "w200 w0"]
    held = engine.frequencies(asked)
    assert 0 < held.min() < len(texts) / LONG < held.max()
    holders = {a: {n for n, text in enumerate(texts) if places(a, text)} for a in asked}
    expected = [len(holders[a] & holders[b]) for a, b in product(asked, repeat=2)]
    assert engine.cooccurrences([asked]).tolist() == expected

    query = Query((Group(dict.fromkeys(asked[::2], 0.5)), Group(dict.fromkeys(asked[1::2], 1.0))))
    ids = [f"d{n}" for n in chance.sample(range(len(texts)), 1000)]
    scores, exact = (
        engine.scores([query], [Ranking(ids, np.zeros(1000))], Scoring()),
        reference(texts, query, Scoring()),
    )
    assert scores.tolist() == pytest.approx([exact.get(id, 0) for id in ids], 1e-5)


def test_threads_that_meet_new_words_at_once_get_what_one_does():
    chance, words = random.Random(3), [f"w{n}" for n in range(1500)]
    texts = [chance.choices(words[: 10 + n], k=12) for n in range(1500)]
    phrases = [" ".join(text[:2]) for text in texts]
    batches = [
        [Query((Group(dict.fromkeys(chance.sample(words + phrases, 9), 1.0)),)) for _ in range(20)]
        for _ in range(40)
    ]

    def answers(engine, queries):
        return [(r.ids, r.scores.tolist()) for r in engine.search(queries, 10, Scoring())]

    expected = list(map(partial(answers, engine_of(texts)), batches))
    assert parallel_map(partial(answers, engine_of(texts)), batches, 8) == expected


def test_an_engine_that_has_met_too_many_words_starts_afresh(monkeypatch):
    monkeypatch.setattr(planning, "REMEMBERED", 3)
    texts = [[f"w{n}", f"w{n + 1}"] for n in range(12)]
    engine = engine_of(texts)
    for n in [*range(1, 12), 1]:
        query = Query((Group({f"w{n}": 1.0, f"w{n} w{n + 1}": 1.0}),))
        assert engine.search([query], 5, Scoring())[0].ids == [f"d{n}", f"d{n - 1}"]


@given(TEXTS, SCORINGS)
def test_terms_score_as_their_words_do(texts, scoring):
    engine = engine_of(texts)
    rankings = engine.search(["a b", "c"], 100, scoring)
    counts = engine.term_counts(rankings)
    entries = np.arange(len(counts.terms))
    queries = TermQueries(
        counts, np.array([0, len(entries) // 2, len(entries)]), entries, entries + 1.0
    )
    expected = engine.scores(list(queries), rankings, scoring)
    assert engine.scores(queries, rankings, scoring).tolist() == expected.tolist()


@given(TEXTS, st.lists(QUERIES, max_size=3))
def test_occurrences_equal_a_scan(texts, queries):
    engine = engine_of(texts)
    rankings = engine.search(queries, 100, Scoring())
    found, hit, first = engine.occurrences(queries, rankings), 0, 0
    for query, ranking in zip(queries, rankings, strict=True):
        for id in ranking.ids:
            rows = slice(*found.bounds[hit : hit + 2])
            assert sorted(zip(found.positions[rows], found.groups[rows], strict=True)) == sorted(
                (at, number)
                for number, group in enumerate(query.groups, first)
                for words in group.alternatives
                for at in places(words, texts[int(id[1:])])
            )
            hit += 1
        first += len(query.groups)


@given(TEXTS, st.lists(QUERIES, max_size=3), SCORINGS)
def test_scores_of_given_hits_equal_the_reference(texts, queries, scoring):
    ids = ["absent", *(f"d{n}" for n in range(len(texts)))]
    queries = [Query(tuple(g for g in q.groups if g.role == Role.OPTIONAL)) for q in queries]
    hits = [Ranking(ids, np.zeros(len(ids), np.float32))] * len(queries)
    expected = [reference(texts, query, scoring).get(id, 0) for query in queries for id in ids]
    assert engine_of(texts).scores(queries, hits, scoring).tolist() == pytest.approx(expected, 1e-5)


@given(TEXTS, QUERIES)
def test_the_total_counts_what_a_search_finds(texts, query):
    if any(group.role != Role.EXCLUDED for group in query.groups):
        assert engine_of(texts).count(query).total == len(reference(texts, query, Scoring()))
