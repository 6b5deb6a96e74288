import datetime
import gc
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from clir import Index
from clir.engines.stores import store_at
from clir.engines.whoosh.library import whoosh
from clir.model import ClirError, Document, Filter, Group, Query, Scoring

ROOT = Path(__file__).parents[3]
fields, analysis = whoosh.fields, whoosh.analysis

RECORDS = [
    {"path": "a.txt", "body": "The strikes stopped every train.", "title": "Rail"},
    {"path": "b.txt", "body": "The rate of unemployment rose at the universities."},
    {"path": "c.txt", "body": "Unemployment agreed with no rate, and no train came."},
    {"path": "gone.txt", "body": "A train strike."},
]
DOCUMENTS = [Document(record["path"], record["body"]) for record in RECORDS]


def foreign_index(folder, body, name="MAIN", **others):
    """As another application would make it: two segments, and a deleted document."""
    others = {"path": fields.ID(stored=True, unique=True), "title": fields.STORED, **others}
    index = whoosh.index.create_in(str(folder), fields.Schema(body=body, **others), name)
    for start in (0, 2):
        writer = index.writer()
        for n, record in enumerate(RECORDS[start : start + 2], start):
            dates = {"made": datetime.datetime(2001, 1, 1 + n)} if "made" in others else {}
            writer.add_document(**record, **dates)
        writer.commit(merge=False)
    with index.writer() as writer:
        writer.delete_document(3)
        writer.merge = False
    return folder


def opened(folder):
    return Index.open(folder, "whoosh", field="body", language="en")


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


class TestForeign:
    @pytest.mark.parametrize("stored", [True, False])
    @pytest.mark.parametrize(
        "analyzer",
        [
            analysis.StandardAnalyzer(),
            analysis.StemmingAnalyzer(),
            analysis.LanguageAnalyzer("en"),
            analysis.SimpleAnalyzer(),
        ],
        ids=["standard", "stemming", "language", "simple"],
    )
    def test_it_is_searched_across_languages(self, tmp_path, analyzer, stored, caplog):
        before = files(foreign_index(tmp_path, fields.TEXT(analyzer, stored=stored)))
        index = opened(tmp_path)
        assert index.search("huelga de trenes", "es").ids == ["a.txt", "c.txt"]
        asked = ["train", "university", "rate of unemployment", "unemployment rate", "agreed", "?"]
        assert index.engines[0].frequencies(asked).tolist() == [2, 1, 1, 0, 1, 0]
        assert ("does not store the text" in caplog.text) != stored
        assert files(tmp_path) == before

    def test_its_own_analyser_decides(self, tmp_path):
        backwards = analysis.StandardAnalyzer(stoplist=["rate"]) | analysis.ReverseTextFilter()
        (engine,) = opened(foreign_index(tmp_path, fields.TEXT(backwards))).engines
        assert engine.frequencies(["train", "niart", "rate", "the"]).tolist() == [2, 0, 0, 2]

    def test_hits_have_its_ids_titles_texts_and_dates(self, tmp_path):
        made = fields.DATETIME(stored=True)
        index = opened(foreign_index(tmp_path, fields.TEXT(stored=True), "notes", made=made))
        assert index.search("strike")[0].document == Document(
            "a.txt", RECORDS[0]["body"], "Rail", datetime.date(2001, 1, 1)
        )
        query = Query((Group({"train": 1.0}),), Filter(since=datetime.date(2001, 1, 2)))
        assert index.search(query).ids == ["c.txt"]
        assert (len(index), index.info()[0]["made by"]) == (3, "another application")

    def test_spellings_are_words_where_stemmed_text_is_stored(self, tmp_path):
        index = opened(
            foreign_index(tmp_path, fields.TEXT(analysis.StemmingAnalyzer(), stored=True))
        )
        assert b"\nuniversities\n" in index.engines[0].spellings()

    def test_a_field_boost_is_no_count(self, tmp_path):
        scores = []
        for boost in (1.0, 3.0):
            (folder := tmp_path / str(boost)).mkdir()
            (engine,) = opened(foreign_index(folder, fields.TEXT(field_boost=boost))).engines
            scores.append(engine.search(["train"], 5, Scoring())[0].scores.tolist())
        assert scores[0] == pytest.approx(scores[1])

    def test_what_it_lacks_is_said(self, tmp_path, caplog):
        index = opened(foreign_index(tmp_path, fields.TEXT(phrase=False), path=fields.ID))
        assert "has no positions" in caplog.text
        assert "ids are Whoosh's document numbers" in caplog.text
        assert sorted(index.search(Query((Group({"unemployment rate": 1.0}),))).ids) == ["1", "2"]
        with pytest.raises(ClirError, match="DATETIME"):
            index.search(Query((Group({"train": 1.0}),), Filter(since=datetime.date(2001, 1, 2))))

    @pytest.mark.parametrize(("field", "language"), [(None, "en"), ("body", None), ("path", "en")])
    def test_its_field_and_language_are_asked_for(self, tmp_path, field, language):
        foreign_index(tmp_path, fields.TEXT)
        with pytest.raises(ClirError, match=r"--index-lang.*--field.*: body$"):
            Index.open(tmp_path, "whoosh", field=field, language=language)

    def test_it_is_never_changed(self, tmp_path):
        before, index = files(foreign_index(tmp_path, fields.TEXT)), opened(tmp_path)
        for change in (
            lambda: Index.build(tmp_path, DOCUMENTS, "en", mode="replace", engine="whoosh"),
            lambda: index.append(DOCUMENTS),
            lambda: index.delete("a.txt"),
            index.compact,
            store_at(str(tmp_path), "whoosh").recover,
        ):
            with pytest.raises(ClirError, match="another application"):
                change()
        assert files(tmp_path) == before

    def test_the_applications_commits_are_picked_up(self, tmp_path):
        index = opened(foreign_index(tmp_path, fields.TEXT(stored=True)))
        with whoosh.index.open_dir(str(tmp_path)).writer() as writer:
            writer.add_document(path="d.txt", body="zebras")
        assert index.search("zebra").ids == ["d.txt"]

    def test_a_schema_that_needs_the_applications_code(self, tmp_path):
        (contents,) = foreign_index(tmp_path, fields.TEXT).glob("*.toc")
        contents.write_bytes(contents.read_bytes().replace(b"whoosh.analysis", b"theirs_analysis"))
        with pytest.raises(ClirError, match=r"theirs_analysis.*PYTHONPATH"):
            opened(tmp_path)

    def test_the_command_line(self, cli, tmp_path):
        foreign_index(tmp_path, fields.TEXT(stored=True))
        named = "--engine", "whoosh", "--field", "body", "--index-lang", "en"
        assert "a.txt" in cli("search", tmp_path, "huelga", "--from", "es", *named).out


class TestOwn:
    @pytest.fixture
    def folder(self, tmp_path):
        Index.build(tmp_path / "index", DOCUMENTS, "en", engine="whoosh")
        return tmp_path / "index"

    def test_no_pickle_is_loaded_unless_the_engine_is_named(self, cli, folder, monkeypatch):
        monkeypatch.setattr(whoosh.index.TOC, "read", lambda *_, **__: pytest.fail("unpickled"))
        for command in (["search", folder, "train"], ["info", folder], ["compact", folder]):
            outcome = cli(*command)
            assert outcome.status == 1
            assert "--engine whoosh" in outcome.err

    def test_whoosh_alone_can_search_it(self, folder):
        assert (
            b"cclir" not in next(folder.glob("*.toc")).read_bytes()
        )  # how a pickle names a module
        with whoosh.index.open_dir(str(folder)).searcher() as searcher:
            (hit,) = searcher.search(whoosh.query.Term("terms_en", "rose"))
            assert hit["document"]["text"] == RECORDS[1]["body"]

    def test_many_appends_are_merged_without_loss(self, folder):
        index = Index.open(folder, "whoosh")
        added = [
            Document(f"n{n}", "zebra " * n, date=datetime.date(2001, 1, n)) for n in range(1, 13)
        ]
        for document in added:
            index.append([document])
        index.delete("n3")
        assert index.info()[0]["segments"] < 12
        assert index.documents([d.id for d in added]) == [*added[:2], None, *added[3:]]
        assert index.search("zebra", k=3).ids == ["n12", "n11", "n10"]

    def test_a_second_writer_is_refused(self, folder):
        def interrupted():
            yield Document("new", "zebra")
            with pytest.raises(ClirError, match="another process is writing"):
                Index.open(folder, "whoosh").delete("a.txt")

        assert len(Index.build(folder, interrupted(), "en", mode="append", engine="whoosh")) == 5

    def test_a_failed_write_leaves_no_litter(self, folder, tmp_path):
        before = files(folder)
        for place in (folder, tmp_path / "new"):
            with pytest.raises(ClirError, match="duplicate"):
                Index.build(place, DOCUMENTS * 2, "en", mode="replace", engine="whoosh")
        assert {path.name for path in folder.iterdir()} == set(before)
        assert files(folder) == before
        assert not (tmp_path / "new").exists()

    @pytest.mark.parametrize("room", [0, 3000, 9000])
    def test_a_full_disk_leaves_the_old_index(self, folder, room):
        resource, before = pytest.importorskip("resource"), files(folder)
        more = [Document(f"n{n}", f"zebra w{n}") for n in range(200)]
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        with pytest.raises(ClirError, match="cannot write this index"), ExitStack() as restoring:
            restoring.callback(resource.setrlimit, resource.RLIMIT_FSIZE, limits)
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
            Index.build(folder, more, "en", mode="append", engine="whoosh")
        assert files(folder) == before
        assert len(Index.build(folder, more, "en", mode="append", engine="whoosh")) == 204

    def test_a_killed_first_build_is_no_index(self, tmp_path):
        script = (
            "import os, sys, clir\n"
            "def dying(): yield os._exit(9)\n"
            "clir.Index.build(sys.argv[1], dying(), 'en', engine='whoosh')"
        )
        assert subprocess.run([sys.executable, "-c", script, tmp_path], cwd=ROOT).returncode == 9
        with pytest.raises(ClirError, match="not a Whoosh index"):
            Index.open(tmp_path, "whoosh")
        assert len(Index.build(tmp_path, DOCUMENTS, "en", engine="whoosh")) == 4
        assert len(list(tmp_path.iterdir())) == 4  # contents, segment and two locks

    def test_another_folder_is_not_written_to(self, tmp_path):
        Index.build(tmp_path, DOCUMENTS, "en")
        before = files(tmp_path)
        with pytest.raises(ClirError, match="not a Whoosh index"):
            Index.build(tmp_path, DOCUMENTS, "en", mode="replace", engine="whoosh")
        assert files(tmp_path) == before

    @pytest.mark.parametrize("pattern", ["*.toc", "*.seg"])
    def test_a_cut_file_gives_a_message(self, folder, pattern):
        (path,) = folder.glob(pattern)
        os.truncate(path, path.stat().st_size // 2)
        with pytest.raises(ClirError, match="Restore it or build it again"):
            Index.open(folder, "whoosh")

    def test_a_later_format_is_refused(self, folder):
        with whoosh.index.open_dir(str(folder)).writer() as writer:
            writer.schema.clir_profile["version"] += 1
        with pytest.raises(ClirError, match="Upgrade clir"):
            Index.open(folder, "whoosh")

    @pytest.mark.parametrize("read_only", [False, True])
    def test_format_1_is_upgraded_or_else_searched_in_memory(self, tmp_path, read_only):
        folder = shutil.copytree(ROOT / "tests/stored/whoosh-1", tmp_path / "index")
        folder.chmod(0o555 if read_only else 0o755)
        before, index = files(folder), Index.open(folder, "whoosh")
        assert [hit.text for hit in index.search("huelga", "es")] == [RECORDS[0]["body"]]
        assert index.info()[0]["format version"] == (1 if read_only else 2)
        assert (files(folder) == before) == read_only

    @pytest.mark.parametrize("fault", ["lost", "stale"])
    def test_segments_outlive_their_table_of_contents(self, cli, folder, fault):
        older = {path: path.read_bytes() for path in folder.glob("*.toc")}
        newer = [Document("a.txt", "okapi"), Document("new", "zebra")]
        Index.open(folder, "whoosh").append(newer, update=True)
        next(folder.glob("*.toc")).unlink()
        for path in older if fault == "stale" else ():
            path.write_bytes(older[path])
        before = files(folder)
        for mode in ("create", "append", "replace"):
            with pytest.raises(ClirError, match="clir recover"):
                Index.build(folder, [("x", "x")], "en", mode=mode, engine="whoosh")
        assert files(folder) == before
        assert "Recovered 5" in cli("recover", folder, "--engine", "whoosh").err
        index = Index.open(folder, "whoosh")
        assert index.documents(["a.txt", "new", "b.txt"]) == [*newer, DOCUMENTS[1]]
        assert index.delete("new") == 1

    def test_recovery_keeps_a_stop_list(self, tmp_path):
        index = Index.build(tmp_path, DOCUMENTS, "en", engine="whoosh", stop_words=["train"])
        store_at(str(tmp_path), "whoosh").recover()
        assert index.engines[0].frequencies(["train", "the"]).tolist() == [0, 2]

    @pytest.mark.skipif(os.name != "posix", reason="needs permission bits")
    def test_it_is_private_until_its_owner_says_otherwise(self, folder):
        assert not any(path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir()))
        for path in folder.glob("*MAIN*"):
            path.chmod(0o640)
        index = Index.open(folder, "whoosh")
        index.append([("new", "zebra")])
        index.compact()
        assert {path.stat().st_mode & 0o777 for path in folder.glob("*MAIN*")} == {0o640}

    @pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
    def test_old_commits_are_closed_without_the_garbage_collector(self, folder):
        reader, writer, counts = Index.open(folder, "whoosh"), Index.open(folder, "whoosh"), []
        gc.collect()
        gc.disable()
        try:
            for n in range(4):
                writer.append([("a.txt", f"train {n}")], update=True)
                writer.compact()
                assert f"train {n}" in [hit.text for hit in reader.search("tren", "es")]
                counts.append(len(list(Path("/proc/self/fd").iterdir())))
            mapped = Path("/proc/self/maps").read_text().splitlines()
        finally:
            gc.enable()
        assert len(set(counts)) == 1
        assert not [line for line in mapped if str(folder) in line and "(deleted)" in line]


def test_whoosh_gives_no_warnings_when_it_is_compiled(tmp_path):
    """A copy without bytecode, as installers that don't compile leave it."""
    source = Path(whoosh.__file__).parent
    shutil.copytree(source, tmp_path / "whoosh", ignore=shutil.ignore_patterns("__pycache__"))
    script = (
        "import sys, clir\n"
        "sys.path.insert(0, sys.argv[1])\n"
        "documents = [clir.Document('a', 'a train strike')]\n"
        "index = clir.Index.build(sys.argv[1] + '/index', documents, 'en', engine='whoosh')\n"
        "print(index.search('train').ids, sys.modules['whoosh'].__file__)"
    )
    command = [sys.executable, "-W", "error", "-c", script, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert (done.stdout, done.stderr) == (f"['a'] {tmp_path / 'whoosh/__init__.py'}\n", "")
