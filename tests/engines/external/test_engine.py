"""Whoosh and OpenSearch answer as the built-in engine does, on long documents with fields."""

import datetime
import os
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clir import Index
from clir.analysis.analyzer import analyzer_for
from clir.engines.builtin.memory import memory_engine
from clir.model import Condition, Document, Filter, Group, Match, Query, Role, Scoring

WORDS = ["año", "años", "ano", "no", "de", "la", "Sí.", "EL", "río", "tren", "trenes", "paro"]
ASKED = [*WORDS, "no tren", "de la", "tren de paro", "Sí. Tren", "sí tren", "rio", "ausente"]
FOLDERS = ["2023", "2024", "2024/Correo"]
FACETS = ["folder", "year", "to", "unknown"]


def document(n, chance):
    pages = [
        " ".join(chance.choices([*WORDS, "Tren", ".", "\n\n"], k=chance.randrange(12)))
        for _ in range(chance.choice([1, 1, 2, 5]))
    ]
    people = chance.sample(["Ana Ruiz <ana@a.org>", "Bo <bo@a.org>"], chance.randrange(3))
    metadata = {"folder": chance.choice(FOLDERS), "to": people, "tenant": chance.choice("aAb")}
    date = datetime.date(2020 + n % 3, 1, 1 + n % 4) if n % 5 else None
    return Document(f"d{n}", "\f".join(pages), "Paro" * (n % 4 == 0), date, metadata=metadata)


DOCUMENTS = [document(n, random.Random(n)) for n in range(50)]
CONDITIONS = [
    Condition("folder", ("2024",), exact=False),
    Condition("folder", ("2024/correo",), negated=True),
    Condition("to", ("ana",), exact=False),
    Condition("tenant", ("a", "b")),
    Condition("tenant", ("A",), exact=False),
    Condition("year", (2021,)),
    Condition("unknown", ("x",)),
]
groups = st.builds(
    Group,
    st.dictionaries(st.sampled_from(ASKED), st.sampled_from([0.25, 1.0]), max_size=3),
    role=st.sampled_from([Role.OPTIONAL] * 3 + [Role.REQUIRED, Role.EXCLUDED]),
    match=st.sampled_from(list(Match)),
)
filters = st.builds(
    Filter,
    languages=st.sampled_from([None] * 6 + [frozenset(["es"]), frozenset(["en"])]),
    where=st.lists(st.sampled_from(CONDITIONS), max_size=1).map(tuple),
)
queries = st.builds(Query, st.lists(groups, max_size=3).map(tuple), filters)
QUERIES = [Query((Group({"tren": 0.7, "no tren": 0.3}), Group({"ano": 1.0}))), Query()]


@pytest.fixture(scope="module")
def builtin():
    return memory_engine(DOCUMENTS, analyzer_for("es"))


@pytest.fixture(scope="module", params=["whoosh", "opensearch"])
def engine(request, tmp_path_factory):
    place = tmp_path_factory.mktemp("whoosh")
    if request.param == "opensearch":
        place = f"{request.getfixturevalue('server')}/test-{os.urandom(4).hex()}?shards=2"
    first = [*DOCUMENTS[:30], Document("d30", "tren\ftren\ftren"), Document("gone", "río\ftren")]
    index = Index.build(place, first, "es", engine=request.param)
    index.append(DOCUMENTS[30:], update=True)
    index.append([Document("other", "tren", metadata={"genre": "x"})], "en")
    index.delete("gone")
    return index.engines[1]


def hits(ranking):
    return list(zip(ranking.ids, ranking.passages.tolist(), strict=True))


def test_sizes_and_fields(engine, builtin):
    assert len(engine) == len(builtin) > engine.document_count == 50
    assert engine.fields == builtin.fields == {"folder", "to", "tenant", "year"}


@pytest.mark.parametrize("match", list(Match))
def test_frequencies(engine, builtin, match):
    assert engine.frequencies(ASKED, match).tolist() == builtin.frequencies(ASKED, match).tolist()


def test_cooccurrences(engine, builtin):
    assert np.array_equal(engine.cooccurrences([ASKED]), builtin.cooccurrences([ASKED]))


@settings(max_examples=40)
@given(queries, st.booleans())
def test_rankings_counts_and_dates(engine, builtin, query, by_passage):
    ours, theirs = (e.search([query], 500, Scoring(), by_passage)[0] for e in (engine, builtin))
    scores = [dict(zip(hits(one), one.scores.tolist(), strict=True)) for one in (ours, theirs)]
    assert scores[0] == pytest.approx(scores[1], rel=1e-4)
    assert engine.count(query, FACETS, by_passage) == builtin.count(query, FACETS, by_passage)
    assert engine.by_date(query, 45, by_passage) == builtin.by_date(query, 45, by_passage)


@pytest.mark.parametrize("by_passage", [False, True])
def test_what_later_stages_read_of_the_hits(engine, builtin, by_passage):
    ours, theirs = (e.search(QUERIES, 9, Scoring(), by_passage) for e in (engine, builtin))
    assert hits(ours[0]) == hits(theirs[0])
    assert ours[0].passages.any()
    others = [Query((Group({"paro": 1.0}), Group({"río": 1.0}, role=Role.REQUIRED))), Query()]
    expected = builtin.scores(others, theirs, Scoring())
    assert engine.scores(others, ours, Scoring()) == pytest.approx(expected, rel=1e-4)
    found, expected = engine.occurrences(QUERIES, ours), builtin.occurrences(QUERIES, theirs)
    for part in expected.__struct_fields__:
        assert getattr(found, part).tolist() == getattr(expected, part).tolist()

    def entries(terms):
        words = terms.spellings(np.arange(len(terms.terms)))
        return words, terms.counts.tolist(), terms.frequencies.tolist()

    assert entries(engine.term_counts(ours)) == entries(builtin.term_counts(theirs))
