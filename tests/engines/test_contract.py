"""What every engine and store must do, checked against a plain reading of the definitions."""

import datetime
import io
import math
import os
import random
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clir import Index
from clir.analysis.analyzer import analyzer_for
from clir.engines.builtin.memory import memory_engine
from clir.engines.stores import store_at
from clir.engines.writing import Mode
from clir.indexing import delete_documents, index_documents
from clir.interaction.session import Session
from clir.model import ClirError, Document, Filter, Group, Query, Role, Scoring

ROOT = Path(__file__).parents[2]
SAMPLE, TOPICS = ROOT / "sample/news.en.jsonl", ROOT / "topics/sample.es.tsv"
ENGLISH = analyzer_for("en")
WORDS = ["rate", "rates", "Bank", "river", "of", "the", "strike", "train", "café", "1,000", "tax"]
ASKED = [*WORDS, "cafe", "absent", "bank rate", "rate of tax", "the river", "rate rate", "?"]
DAY = datetime.date(1994, 6, 1)


def random_documents(count, seed):
    chance = random.Random(seed)
    words = [*WORDS, *WORDS[:6], ". Bank", "\n\n"]
    return [
        Document(
            f"{chance.choice('aZé中')}{n}",
            " ".join(chance.choices(words, k=chance.randrange(16))),
            " ".join(chance.choices(WORDS, k=chance.randrange(3))),
            DAY + datetime.timedelta(n % 7) if n % 5 else None,
            f"file {n % 3}.txt",
        )
        for n in range(count)
    ]


DOCUMENTS = random_documents(120, seed=1)


class Reference:
    def __init__(self, documents):
        self.documents = documents
        self.paragraphs = {
            d.id: ENGLISH.sequences(re.split(r"\n\n|\.", d.content)) for d in self.documents
        }
        self.lengths = {
            id: sum(bool(term) for terms in some for term in terms)
            for id, some in self.paragraphs.items()
        }

    def counts(self, word):
        key = " ".join(ENGLISH.sequences([word])[0]).strip()
        pattern = key.split(" ") if key else [None]
        counts = {
            id: sum(p[n : n + len(pattern)] == pattern for p in some for n in range(len(p)))
            for id, some in self.paragraphs.items()
        }
        return {id: count for id, count in counts.items() if count}

    def scores(self, query, scoring):
        size, mean = len(self.documents), np.mean(list(self.lengths.values()))
        scores = {d.id: 0.0 for d in self.documents if self.passes(d, query)}
        for group in query.groups:
            found = [(p, self.counts(word)) for word, p in group.alternatives.items()]
            df = min(sum(p * len(counts) for p, counts in found), size)
            idf = math.log(1 + (size - df + 0.5) / (df + 0.5))
            only_stop_words = not any(map(any, ENGLISH.sequences(list(group.alternatives))))
            for id in list(scores):
                tf = sum(p * counts.get(id, 0) for p, counts in found)
                norm = scoring.k1 * (1 - scoring.b + scoring.b * self.lengths[id] / mean)
                if group.role == (Role.EXCLUDED if tf else Role.REQUIRED) and not only_stop_words:
                    del scores[id]
                elif tf:
                    scores[id] += group.weight * idf * tf / (tf + norm)
        return {id: score for id, score in scores.items() if score}

    @staticmethod
    def passes(document, query):
        if query.filter.ids is not None and document.id not in query.filter.ids:
            return False
        if query.filter.since or query.filter.until:
            since, until = (
                query.filter.since or datetime.date.min,
                query.filter.until or datetime.date.max,
            )
            return document.date is not None and since <= document.date <= until
        return True


REFERENCE = Reference(DOCUMENTS)


def assert_ranks_as(reference, engine, query, scoring=Scoring()):  # noqa: B008
    (ranking,) = engine.search([query], 1000, scoring)
    found = list(zip(ranking.scores.tolist(), ranking.ids, strict=True))
    assert {id: score for score, id in found} == pytest.approx(
        reference.scores(query, scoring), rel=1e-4
    )
    assert found == sorted(set(found), reverse=True)
    assert ranking.scores.dtype == np.float32


def words(*alternatives):
    return Query(tuple(Group({word: 1.0}) for word in alternatives))


def write(store, documents, mode=Mode.CREATE, language="en"):
    return index_documents(store, documents, language, mode)


def contents(store):
    return {d.id: d for e in store.engines() for d in e.documents(list(e.ids()))}


@pytest.fixture(scope="module", params=["builtin", "whoosh", "opensearch"])
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def new_place(kind, request, tmp_path_factory):
    if kind == "opensearch":
        server = request.getfixturevalue("server")
        return lambda: f"{server}/test-{os.urandom(4).hex()}"
    return lambda: str(tmp_path_factory.mktemp(kind) / "index")


@pytest.fixture
def place(new_place):
    return new_place()


@pytest.fixture
def store(place, kind):
    return store_at(place, kind)


@pytest.fixture(scope="module")
def loaded(new_place, kind):
    """Not to be changed. It is built in steps, so that it has several segments and deletions."""
    store = store_at(new_place(), kind)
    write(store, [*DOCUMENTS[:70], Document("gone", "bank rate of tax, absent")])
    write(store, DOCUMENTS[70:], Mode.APPEND)
    delete_documents(store, ["gone"])
    return store


@pytest.fixture(scope="module")
def engine(loaded):
    (engine,) = loaded.engines()
    return engine


groups = st.builds(
    Group,
    st.dictionaries(st.sampled_from(ASKED), st.sampled_from([0.05, 0.3, 1.0]), max_size=4),
    st.sampled_from([0.0, 0.4, 1.0, 1.0, 2.5]),
    st.sampled_from([Role.OPTIONAL] * 4 + [Role.REQUIRED, Role.EXCLUDED]),
)
days = st.one_of(st.none(), st.none(), st.dates(DAY, DAY + datetime.timedelta(7)))
subsets = st.none() | st.frozensets(st.sampled_from([d.id for d in DOCUMENTS] + ["gone"]))
some_groups = st.lists(groups, min_size=1, max_size=4).map(tuple)
scorings = st.builds(Scoring, k1=st.sampled_from([0, 0.9, 2]), b=st.sampled_from([0, 0.4, 1]))


class TestVocabulary:
    def test_it_knows_its_language_size_and_ids(self, engine):
        assert (engine.language, len(engine)) == ("en", len(DOCUMENTS))
        assert sorted(engine.ids()) == sorted(d.id for d in DOCUMENTS)

    def test_spellings_are_real_words(self, engine):
        spellings = engine.spellings().decode()
        assert spellings.endswith("\n")
        assert {"rates", "bank", "café"} <= set(spellings.lower().split("\n"))

    def test_frequencies_count_live_documents_in_any_inflection(self, engine):
        expected = [len(REFERENCE.counts(word)) for word in ASKED]
        assert engine.frequencies(ASKED).tolist() == expected
        assert expected[ASKED.index("rate of tax")] > 0

    def test_cooccurrences(self, engine):
        lists = [ASKED, [], ["river"], ["tax", "tax", "the"]]
        holders = [[REFERENCE.counts(word).keys() for word in some] for some in lists]
        expected = [len(one & other) for held in holders for one in held for other in held]
        assert engine.cooccurrences(lists).tolist() == expected

    def test_empty_batches(self, engine):
        assert engine.frequencies([]).tolist() == engine.cooccurrences([]).tolist() == []
        assert engine.search([], 10, Scoring()) == engine.documents([]) == []


class TestSearch:
    @given(some_groups, scorings)
    def test_groups_score_as_one_term(self, engine, groups, scoring):
        assert_ranks_as(REFERENCE, engine, Query(groups), scoring)

    @given(days, days, subsets)
    def test_filters(self, engine, since, until, within):
        query = Query(words("rate", "river").groups, Filter(since, until, within))
        assert_ranks_as(REFERENCE, engine, query)

    @pytest.mark.parametrize("role", list(Role))
    @pytest.mark.parametrize("word", ["rate of tax", "bank", "absent", "the"])
    def test_roles(self, engine, role, word):
        query = Query((Group({word: 1.0}, role=role), Group({"river": 0.7, "train": 0.3})))
        assert_ranks_as(REFERENCE, engine, query)

    def test_a_string_is_a_group_for_each_word(self, engine):
        typed, built = engine.search(["The rates, of TAX!", words("rate", "tax")], 20, Scoring())
        assert typed.ids == built.ids
        assert typed.scores == pytest.approx(built.scores)

    @pytest.mark.parametrize("k", [1, 7, 33])
    def test_k_cuts_through_ties_by_id(self, engine, k):
        (ranking,) = engine.search(["river"], k, Scoring(k1=0))
        assert ranking.ids == sorted(REFERENCE.counts("river"), reverse=True)[:k]

    def test_a_batch_keeps_its_order_and_its_empty_answers(self, engine):
        batch = ["tax", "", "absent", Query(), "the", "river"] * 30
        alone = [engine.search([query], 5, Scoring())[0].ids for query in batch[:6]]
        assert [bool(ids) for ids in alone] == [True, False, False, False, False, True]
        assert [ranking.ids for ranking in engine.search(batch, 5, Scoring())] == alone * 30

    def test_thousands_of_alternatives(self, engine):
        many = (Group({"rate": 0.5, "tax": 0.3, "train": 0.2}, 0.01),) * 700
        query = Query((*many, Group({"bank rate": 0.6, "river": 0.4})))
        few = Query((Group(many[0].alternatives, 7), query.groups[-1]))
        (ranking,) = engine.search([query], 1000, Scoring())
        found = dict(zip(ranking.ids, ranking.scores.tolist(), strict=True))
        assert found == pytest.approx(REFERENCE.scores(few, Scoring()), rel=1e-3)

    def test_threads_share_an_engine(self, engine, loaded):
        def search(word):
            return engine.search([words(word, "train")], 10, Scoring())[0].ids

        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(search, ASKED * 3)) == list(map(search, ASKED)) * 3

    @pytest.mark.parametrize("weight", [-1.0, math.nan])
    def test_a_bad_weight_is_refused(self, engine, weight):
        with pytest.raises(ClirError, match="weights"):
            engine.search([Query((Group({"tax": 1.0}, weight),))], 5, Scoring())

    def test_cosine_is_done_or_refused(self, engine, kind):
        if kind == "builtin":
            assert 0 < engine.search(["tax"], 5, Scoring("tfidf"))[0].scores[0] <= 1.001
        else:
            with pytest.raises(ClirError, match="Use --model bm25"):
                engine.search(["tax"], 5, Scoring("tfidf"))

    def test_occurrences(self, engine):
        queries = [words("bank rate", "river"), words("absent"), words("tax")] * 150
        rankings = engine.search(queries, 12, Scoring())
        plain = [type(ranking)(ranking.ids, ranking.scores) for ranking in rankings]
        expected = memory_engine(DOCUMENTS, ENGLISH).occurrences(queries, plain)
        found = engine.occurrences(queries, rankings)
        assert len(found.positions) >= 24
        for part in expected.__struct_fields__:
            assert getattr(found, part).tolist() == getattr(expected, part).tolist()

    def test_documents_come_back_as_they_went_in(self, engine):
        ids = [d.id for d in DOCUMENTS]
        assert engine.documents(["gone", *ids, "never"]) == [None, *DOCUMENTS, None]


class TestStore:
    def test_a_missing_index_is_an_error(self, store):
        for action in (store.engines, store.compact, lambda: delete_documents(store, ["a"])):
            with pytest.raises(ClirError, match="no such index"):
                action()

    def test_describe_names_the_engine(self, loaded, kind):
        facts = loaded.describe()
        assert facts["engine"] == kind
        assert facts["bytes"] > 0

    def test_check_is_done_or_refused(self, loaded, kind):
        if kind == "builtin":
            assert loaded.check() is None
        else:
            with pytest.raises(ClirError, match="checksums"):
                loaded.check()

    def test_an_existing_index_is_replaced_only_when_asked(self, store, place, kind):
        write(store, DOCUMENTS[:5])
        reader = store_at(place, kind)
        (before,) = reader.engines()
        with pytest.raises(ClirError, match="already exists"):
            write(store, DOCUMENTS[5:9])
        assert reader.engines()[0] is before
        write(store, DOCUMENTS[5:9], Mode.REPLACE)
        assert contents(reader) == {d.id: d for d in DOCUMENTS[5:9]}

    def test_changes_rank_as_a_fresh_build_does(self, store, place, kind):
        reader, query = store_at(place, kind), words("rate", "bank rate", "zebra")
        write(store, DOCUMENTS[:30], Mode.APPEND)
        assert_ranks_as(Reference(DOCUMENTS[:30]), reader.engines()[0], query)

        changed = Document(DOCUMENTS[0].id, "Zebras, at a bank rate")
        with pytest.raises(ClirError, match="--update"):
            write(store, [DOCUMENTS[40], changed], Mode.APPEND)
        report = write(store, [changed, *DOCUMENTS[20:45], Document("x", "xylophone")], Mode.UPDATE)
        assert (report.languages, report.unchanged, report.replaced) == ({"en": 17}, 10, 1)
        with pytest.raises(ClirError, match="nothing was deleted"):
            delete_documents(store, [DOCUMENTS[2].id, "never"])
        assert delete_documents(store, ["x", DOCUMENTS[1].id, "x"]) == 2

        reference = Reference([changed, *DOCUMENTS[2:45]])
        assert_ranks_as(reference, reader.engines()[0], query)
        assert b"zebras\n" in reader.engines()[0].spellings().lower()
        store.compact()
        assert_ranks_as(reference, reader.engines()[0], query)
        assert contents(reader) == {d.id: d for d in reference.documents}
        assert b"xylophone" not in reader.engines()[0].spellings()

    def test_an_emptied_index_still_works(self, store):
        write(store, [Document("a", "river")])
        delete_documents(store, ["a"])
        store.compact()
        (engine,) = store.engines()
        assert (len(engine), engine.search(["river"], 5, Scoring())[0].ids) == (0, [])
        write(store, [Document("a", "river")], Mode.APPEND)
        assert store.engines()[0].search(["river"], 5, Scoring())[0].ids == ["a"]

    def test_bad_input_changes_nothing(self, store):
        def faulty():
            yield from (Document(f"new {n}", "strike " * 100 + " " * 400_000) for n in range(7))
            raise ClirError("unreadable")

        with pytest.raises(ClirError, match="no documents"):
            write(store, [])
        with pytest.raises(ClirError, match="no such index"):
            store.engines()
        write(store, DOCUMENTS[:5])
        for mode in (Mode.APPEND, Mode.REPLACE):
            with pytest.raises(ClirError, match="unreadable"):
                write(store, faulty(), mode)
            with pytest.raises(ClirError, match="duplicate"):
                write(store, [DOCUMENTS[9], DOCUMENTS[9]], mode)
        delete_documents(store, [DOCUMENTS[0].id])
        assert contents(store) == {d.id: d for d in DOCUMENTS[1:5]}

    def test_awkward_documents(self, store):
        documents = [
            Document("a/b c?d#e%20*", 'river "quoted" \\ {"index": 1}\n\x00 _ | 😀'),
            Document("folder/" * 200, "river " + "x" * 50_000, date=datetime.date(1, 1, 1)),
            Document("empty", ""),
            Document("_id", "河流 river", "the", datetime.date(9999, 12, 31)),
        ]
        report = write(store, [*documents, Document("cut", "river \ud83d")])
        (engine,) = store.engines()
        assert report.empty == 1
        assert engine.documents([d.id for d in documents]) == documents
        assert engine.frequencies(["river", "河流", "_", "|", "^"]).tolist() == [4, 1, 0, 0, 0]

    def test_each_language_has_its_own_engine(self, store):
        write(store, [Document("en1", "The general strikes")])
        more = [Document("es1", "La huelga general"), Document("es2", "Huelgas")]
        write(store, more, Mode.APPEND, "es")
        english, spanish = store.engines()
        assert (english.language, len(english), spanish.language, len(spanish)) == (
            "en",
            1,
            "es",
            2,
        )
        assert spanish.frequencies(["huelga", "general", "strike"]).tolist() == [2, 1, 0]
        assert english.search(["general"], 5, Scoring())[0].ids == ["en1"]
        assert english.documents(["es1"]) == [None]
        delete_documents(store, ["en1"])
        assert [engine.language for engine in store.engines()] == ["es"]

    def test_vectors_are_stored_or_refused(self, store, kind):
        if kind == "builtin":
            with store.changing(Mode.CREATE) as writer:
                assert writer.embedding_model("a model") == "a model"
                writer.add("en", DOCUMENTS[:3], [np.ones((1, 4), np.float16)] * 3)
            assert store.describe()["embedding model"] == "a model"
        else:
            with pytest.raises(ClirError, match="--rerank"), store.changing(Mode.CREATE) as writer:
                writer.embedding_model("a model")


@pytest.fixture(scope="module")
def sample(new_place, kind):
    place = new_place()
    Index.build(place, SAMPLE, "en", engine=kind)
    return place


@pytest.fixture(scope="module")
def builtin_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("sample")


@pytest.fixture(scope="module")
def builtin(builtin_folder):
    return Index.build(builtin_folder, SAMPLE, "en")


class TestWholeProduct:
    @pytest.mark.parametrize("settings", [{}, {"classic": True}, {"feedback": True}], ids=str)
    def test_translated_search_scores_alike(self, sample, kind, builtin, settings):
        texts = [line.split("\t")[1] for line in TOPICS.read_text("utf-8").splitlines()]
        found = Index.open(sample, kind).search_many(texts, "es", 100, **settings)
        expected = builtin.search_many(texts, "es", 100, **settings)
        assert sum(map(len, expected)) > 100
        for ours, theirs in zip(found, expected, strict=True):
            assert dict(zip(ours.ids, ours.scores, strict=True)) == pytest.approx(
                dict(zip(theirs.ids, theirs.scores, strict=True)), rel=1e-3
            )

    def test_sweep_and_shell_print_alike(
        self, cli, sample, kind, builtin, builtin_folder, tmp_path, monkeypatch
    ):
        thesaurus, qrels = tmp_path / "thesaurus", ROOT / "qrels/sample.en.txt"
        cli(
            "thesaurus", "build", f"es:{ROOT}/sample/news.es.jsonl", f"en:{SAMPLE}", "-o", thesaurus
        )
        sweep = "-t", f"thesaurus:{thesaurus}", "--cutoffs", "0.1:0.5:0.4", "-o", tmp_path / "csv"
        printed = []
        for index in ([builtin_folder], [sample, "--engine", kind]):
            assert cli("sweep", *index, TOPICS, qrels, "--from", "es", *sweep).status == 0
            monkeypatch.setattr(
                "sys.stdin", io.TextIOWrapper(io.BytesIO(b"+huelga trenes -paro\n"))
            )
            shell = cli("shell", *index, "--from", "es")
            printed.append(((tmp_path / "csv").read_text(), shell.out))
        assert printed[0] == printed[1]
        assert "Ferrovalda" in printed[0][1]

    def test_the_search_page_is_served(self, sample, kind, builtin):
        client = pytest.importorskip("fastapi.testclient").TestClient
        from clir.web.app import create_app

        app = create_app(
            Session(Index.open(sample, kind), {"source": "es", "translator": ()}), True
        )
        answer = client(app, base_url="http://localhost").get("/api/search?q=subida del paro")
        found = [hit["id"] for hit in answer.json()["results"]]
        assert found == builtin.search("subida del paro", "es").ids

    def test_commands(self, cli, place, kind, builtin, tmp_path):
        named = ["--engine", "whoosh"] * (kind == "whoosh")
        best = builtin.search("subida del paro", "es").ids[0]
        assert cli("index", place, SAMPLE, "--lang", "en", *named).status == 0
        assert (
            best in cli("search", place, "subida del paro", "--from", "es", "--explain", *named).out
        )
        cli("run", place, TOPICS, "--from", "es", "-o", tmp_path / "run", *named)
        assert (tmp_path / "run").read_text().split()[:3] == ["1", "Q0", best]
        assert cli("delete", place, best, *named).status == 0
        assert cli("compact", place, *named).status == 0
        assert str(len(builtin) - 1) in cli("info", place, *named).out
