import datetime
import json
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from clir import ClirError, Document, Group, Index, Query
from clir.engines.builtin import transaction, updates

WORDS = ["strike", "strikes", "train", "price", "hospital", "hospitals", "of", "."]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join)
BATCHES = st.dictionaries(st.sampled_from("abcdefghij"), TEXTS, min_size=1, max_size=4)
QUERIES = ["strike price", Query((Group({"train strike": 0.6, "hospital": 0.4}),))]


def answers(index):
    found = index.search_many(QUERIES, k=4) + index.search_many(QUERIES, k=99, proximity=False)
    found += index.search_many(QUERIES, feedback=True)
    found.append(index.search("huelga de trenes y hospitales", "es"))
    cosines = index.search_many(QUERIES, k=99, model="tfidf")
    return (
        [(results.ids, results.scores.tolist()) for results in found],
        [dict(zip(r.ids, r.scores.tolist(), strict=True)) for r in cosines],
        set(index.engines[0].spellings().split()),
    )


class Updates(RuleBasedStateMachine):
    """After any changes, an index that was opened at the start answers as a fresh build does."""

    def __init__(self):
        super().__init__()
        self.folder, self.texts = Path(tempfile.mkdtemp()), {"a": "train strike"}
        self.index = Index.build(self.folder / "changed", self.texts.items(), "en")
        self.reader = Index.open(self.folder / "changed")

    @rule(batch=BATCHES)
    def update(self, batch):
        report = self.index.append(batch.items(), update=True)
        assert report.unchanged == sum(self.texts.get(id) == text for id, text in batch.items())
        self.texts |= batch

    @precondition(lambda self: len(self.texts) > 1)
    @rule(data=st.data())
    def delete(self, data):
        id = data.draw(st.sampled_from(sorted(self.texts)))
        self.index.delete(id)
        del self.texts[id]

    @rule()
    def compact(self):
        self.index.compact()

    @invariant()
    def equals_a_fresh_build(self):
        fresh = Index.build(self.folder / "fresh", self.texts.items(), "en", mode="replace")
        (ranked, cosines, words), expected = answers(self.reader), answers(fresh)
        assert (ranked, words) == (expected[0], expected[2])
        assert cosines == [pytest.approx(scores) for scores in expected[1]]

    def teardown(self):
        shutil.rmtree(self.folder)


TestUpdates = Updates.TestCase
TestUpdates.settings = settings(max_examples=12, stateful_step_count=10)


@pytest.fixture
def folder(tmp_path):
    Index.build(tmp_path / "index", [("a", "train strike"), ("b", "oil price")], "en")
    return tmp_path / "index"


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_document_comes_back_as_it_went_in(tmp_path):
    document = Document("año 1", "uno\n\ndos\x00", "Título", datetime.date(1994, 1, 2), "a/b.txt")
    index = Index.build(tmp_path / "i", [document, Document("empty", "")], "es")
    assert index.documents(["año 1", "empty", "x"]) == [document, Document("empty", ""), None]


@pytest.mark.parametrize(
    ("documents", "mode", "message"),
    [
        ([Document("c", "x"), Document("c", "y", source="f", line=2)], "replace", "f, line 2: dup"),
        ([Document("c", "x"), Document("a", "changed")], "append", "another version of 'a'"),
        ([Document("c\nd", "x")], "append", "control character"),
        ([Document("c", "x")], "create", "already exists"),
        ([], "replace", "no documents"),
    ],
)
def test_a_refused_write_changes_nothing(folder, documents, mode, message):
    before = files(folder)
    with pytest.raises(ClirError, match=message):
        Index.build(folder, documents, "en", mode=mode)
    assert files(folder) == before


def test_a_refused_first_build_leaves_no_folder(tmp_path):
    with pytest.raises(ClirError, match="duplicate"):
        Index.build(tmp_path / "new", [("a", "x"), ("a", "y")], "en")
    assert not (tmp_path / "new").exists()


def test_deleting_an_unknown_id_deletes_nothing(folder):
    with pytest.raises(ClirError, match="'z'"):
        Index.open(folder).delete(["a", "z"])
    assert len(Index.open(folder)) == 2


def test_an_emptied_index_still_opens_and_grows(folder):
    index = Index.open(folder)
    index.delete(["a", "b"])
    assert (len(index), index.search("huelga", "es").ids) == (0, [])
    index.append([("a", "strike")])
    assert index.search("huelga", "es").ids == ["a"]


def test_compacting_removes_deleted_text_from_the_disk(folder):
    index = Index.open(folder)
    index.delete("b")
    assert b"oil price" in b"".join(files(folder).values())
    index.compact()
    assert b"oil price" not in b"".join(files(folder).values())


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json"])
def test_another_folder_is_never_touched(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(ClirError, match="not a clir index"):
        Index.build(tmp_path, [("a", "x")], "en", mode="replace")
    assert files(tmp_path) == {name: b"{}"}


def test_replacing_keeps_a_users_files_in_the_folder(folder):
    (folder / "notes.txt").write_text("mine")
    Index.build(folder, [("c", "x")], "en", mode="replace")
    assert (folder / "notes.txt").read_text() == "mine"


def test_a_second_writer_is_told(folder):
    def documents():
        with pytest.raises(ClirError, match="another process is writing"):
            Index.open(folder).delete("a")
        yield "c", "x"

    Index.open(folder).append(documents())
    assert len(Index.open(folder)) == 3


def test_large_inputs_are_split_and_small_appends_merged(folder, monkeypatch):
    index = Index.open(folder)
    for n in range(20):
        index.append([(f"n{n}", "strike")])
    assert index.info()[0]["segments"] <= updates.MAX_SMALL_SEGMENTS + 1
    monkeypatch.setattr(transaction, "SEGMENT_BYTES", 1_500_000)
    Index.build(folder, [(f"n{n}", "word " * 250_000) for n in range(4)], "en", mode="replace")
    assert index.info()[0]["segments"] == 2
    assert index.search("word").ids == ["n3", "n2", "n1", "n0"]


@pytest.mark.parametrize("key", ["version", "analyzer"])
def test_a_version_from_the_future_is_refused(folder, key):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {key: 99}))
    with pytest.raises(ClirError, match=r"version 99.*Upgrade clir"):
        Index.open(folder)


def test_damage_gives_an_error_or_the_right_answer(folder):
    def read():
        return [(hit.id, hit.score, hit.text) for hit in Index.open(folder).search("train price")]

    expected = read()
    for name, whole in files(folder).items():
        for at in range(0, len(whole), 17):
            (folder / name).unlink()
            (folder / name).write_bytes(whole[:at] + bytes([whole[at] ^ 0x7F]) + whole[at + 1 :])
            with pytest.raises(ClirError):
                Index.open(folder).check()
            try:
                assert read() == expected
            except ClirError as error:
                assert "damaged" in str(error)
        (folder / name).write_bytes(whole)


def test_a_damaged_index_can_be_replaced(folder):
    (folder / "manifest.json").write_text("")
    assert len(Index.build(folder, [("c", "x")], "en", mode="replace")) == 1


def test_an_index_of_format_1_opens():
    index = Index.open(Path(__file__).parents[2] / "stored/index-1")
    index.check()
    assert index.info()[0]["languages"] == {"en": 2, "es": 1}
    assert [(h.id, h.title, str(h.date)) for h in index.search("huelga de trenes", "es")] == [
        ("es-1", "Huelga", "2024-03-02"),
        ("en-1", "Strike", "2024-03-01"),
    ]
