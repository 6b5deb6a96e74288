import io
import os
import random
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image

from clir import ClirError, Index, ReadOptions, read_documents
from clir.engines.stores import store_at
from clir.formats.documents import ocr
from clir.indexing import files, open_original, skipped_files, sync, syncing

ARCHIVE = {"in/a.txt": "ant", "in/b.txt": "bee", "in/sub/c.txt": "cow"}


@pytest.fixture
def index(write):
    write(ARCHIVE)
    return Index.build("ix", "in", "en")


@pytest.fixture
def store():
    return store_at("ix")


@pytest.fixture
def read(monkeypatch):
    """The names of the files that are read from now on."""
    names, usual = [], files.read_files

    def noting(some, options):
        names.extend(file.name for file in some)
        return usual(some, options)

    monkeypatch.setattr(files, "read_files", noting)
    return names


def test_it_adds_updates_renames_and_removes_reading_only_what_changed(
    index, store, write, texts, read
):
    write({"in/a.txt": "asp", "in/d.txt": "dog"})
    Path("in/b.txt").unlink()
    Path("in/sub").rename("in/moved")
    planned = sync(store, dry_run=True)
    assert (texts(index), read) == ({"a.txt": "ant", "b.txt": "bee", "sub/c.txt": "cow"}, [])
    for report in (planned, sync(store)):
        assert (report.added, report.updated) == (["in/d.txt"], ["in/a.txt"])
        assert (report.renamed, report.removed) == (
            [("in/sub/c.txt", "in/moved/c.txt")],
            ["in/b.txt"],
        )
    assert texts(index) == {"a.txt": "asp", "d.txt": "dog", "moved/c.txt": "cow"}
    assert index.documents(["moved/c.txt"]) == list(read_documents("in"))[-1:]
    before = index.engines
    assert (bool(sync(store)), index.engines, read) == (False, before, ["a.txt", "d.txt"])


@pytest.mark.parametrize("by_sync", [False, True])
def test_an_unchanged_file_is_read_again_only_for_a_new_reader(
    write, store, texts, read, monkeypatch, by_sync
):
    write({"in/a.txt": "ant"})
    Image.new("L", (200, 200)).save(picture := io.BytesIO(), "PNG")
    with zipfile.ZipFile("in/scans.zip", "w") as archive:
        archive.writestr("scan.png", picture.getvalue())
        archive.writestr("note.txt", "newt")
        archive.writestr("damaged.docx", "x")
    models, options = [], ReadOptions(workers=0)
    monkeypatch.setattr(ocr, "installed_models", lambda: models)
    monkeypatch.setattr(ocr, "recognise", lambda *_: "yak")
    index = Index.build("ix", read_documents("in", options), "en")

    def read_anew():
        read.clear()
        if by_sync:
            sync(store, "in", options=options)
        else:
            index.append(read_documents("in", options), update=True)
        return read

    assert read_anew() == []
    models.append("eng")
    assert read_anew() == ["scans.zip"]
    assert (read_anew(), texts(index)["scans.zip/scan.png"]) == ([], "yak")


def test_an_update_tries_a_file_that_gave_nothing_again(index, write, read):
    write({"in/damaged.docx": "x"})
    for _ in range(2):
        index.append(read_documents("in", ReadOptions(workers=0)), update=True)
    assert read == ["damaged.docx"] * 2


def test_an_edit_that_keeps_size_and_time_is_noticed(index, store, write, texts):
    status = Path("in/a.txt").stat()
    write({"in/a.txt": "asp"})
    os.utime("in/a.txt", ns=(status.st_atime_ns, status.st_mtime_ns))
    sync(store)
    assert texts(index)["a.txt"] == "asp"


@pytest.mark.parametrize("emptied", [False, True])
def test_a_missing_or_emptied_folder_removes_nothing(index, store, emptied, caplog):
    shutil.rmtree("in")
    if emptied:
        Path("in").mkdir()
    assert (len(sync(store).unavailable), len(index)) == (1, 3)
    assert "--forget" in caplog.text
    sync(store, forget="in")
    assert len(index) == 0


def test_an_unplugged_drive_within_the_folder_removes_nothing(write, store, monkeypatch):
    write(ARCHIVE)
    monkeypatch.setattr(os.path, "ismount", lambda path: path.endswith("/sub"))
    index = Index.build("ix", "in", "en")
    Path("in/sub/c.txt").unlink()
    assert (len(sync(store).unavailable), len(index)) == (1, 3)
    sync(store, forget="in/sub")
    assert len(index) == 2


def test_a_folder_that_cannot_be_listed_removes_nothing(index, store, monkeypatch):
    def scandir(path, usual=os.scandir):
        if str(path).endswith("sub"):
            raise PermissionError(13, "Permission denied")
        return usual(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", scandir)
        assert (sync(store).removed, len(index)) == ([], 3)
    assert not sync(store)
    assert not skipped_files(store)


def test_a_file_that_turns_unreadable_keeps_its_documents(write, store, texts):
    write({"in/n.jsonl": '{"id": "n", "text": "newt"}'})
    index = Index.build("ix", "in", "en")
    write({"in/n.jsonl": '{"id": "n", "te'})
    sync(store)
    assert (texts(index), [item.path for item in skipped_files(store)]) == (
        {"n": "newt"},
        ["in/n.jsonl"],
    )


def test_it_works_from_any_folder_and_follows_a_moved_archive(
    index, store, write, texts, monkeypatch
):
    write({"in/d.txt": "dog"})
    monkeypatch.chdir("in/sub")
    assert sync(store).added == ["in/d.txt"]
    monkeypatch.chdir("../..")
    Path("in").rename("elsewhere")
    assert sync(store, "elsewhere").unavailable == []
    assert sorted(texts(index)) == ["a.txt", "b.txt", "d.txt", "sub/c.txt"]
    assert not sync(store).unavailable


@pytest.mark.parametrize("engine", ["builtin", "whoosh"])
@pytest.mark.parametrize("by_sync", [False, True])
def test_a_copy_of_an_index_follows_the_copy_of_its_archive(
    write, texts, monkeypatch, engine, by_sync
):
    kept = {"in/t.csv": "id,text\n1,elk\n", "in/n.jsonl": '{"id": "n", "text": "newt"}'}
    write({f"first/{path}": text for path, text in (ARCHIVE | kept).items()})
    monkeypatch.chdir("first")
    Index.build("ix", "in", "en", engine=engine)
    shutil.copytree(".", "../second")
    monkeypatch.chdir("../second")
    write({"in/a.txt": "adder", "in/d.txt": "dog"})
    Path("in/b.txt").unlink()
    index = Index.open("ix", engine)
    expected = {"a.txt": "adder", "d.txt": "dog", "sub/c.txt": "cow", "1": "elk", "n": "newt"}
    if by_sync:
        index.sync("in")
    else:
        index.append("in", update=True)
        assert texts(index) == expected | {"b.txt": "bee"}
        assert index.sync().removed == ["in/b.txt"]
    assert (texts(index), bool(index.sync())) == (expected, False)
    assert index.info()[0]["paths"] == [str(Path("in").resolve())]


def test_only_a_copied_index_takes_only_a_copy_for_its_archive(index, write):
    shutil.copytree("ix", "moved")
    shutil.copytree("in", "backup")
    write({"other/a.txt": "adder", "other/b.txt": "beetle", "other/sub/c.txt": "cow"})
    for name, paths in [("ix", ["backup"]), ("moved", ["other"]), ("moved", ["backup", "in"])]:
        before = len(index := Index.open(name))
        index.append(paths, update=True)
        index.sync()
        assert len(index) == before + 3


def test_records_that_left_a_file_go_even_after_an_update(write, store, texts):
    write({"t.csv": "name,body\nx,ant\ny,bee\n"})
    options = ReadOptions(id_field="name")
    index = Index.build("ix", read_documents("t.csv", options), "en")
    write({"t.csv": "name,body\ny,bee\nz,cow\n"})
    index.append(read_documents("t.csv", options), update=True)
    assert len(index) == 3
    sync(store)
    assert texts(index) == {"y": "bee", "z": "cow"}


def test_an_id_that_an_unchanged_file_has_is_an_error(write, store, texts):
    write({"in/a.jsonl": '{"id": "x", "text": "ant"}'})
    index = Index.build("ix", "in", "en")
    write({"in/b.jsonl": '{"id": "x", "text": "bee"}'})
    with pytest.raises(ClirError, match=r"b\.jsonl, line 1.*also in in/a\.jsonl, line 1"):
        sync(store)
    assert texts(index) == {"x": "ant"}


def test_the_users_own_changes_stay(index, store, texts):
    index.append([("note", "newt")])
    index.delete("a.txt")
    sync(store)
    assert sorted(texts(index)) == ["b.txt", "note", "sub/c.txt"]
    index.append("in")
    assert len(index) == 4


@pytest.mark.parametrize("cwd", [".", "in/sub"])
def test_an_index_of_format_1_is_synced_once_given_its_paths(write, texts, monkeypatch, cwd):
    write(ARCHIVE)
    documents = [replace(d, scope="", metadata={}, keywords="") for d in read_documents("in")]
    store, archive = store_at("ix"), Path("in").absolute()
    with store.changing(syncing.Mode.CREATE) as writer:
        writer.add("en", documents)
    write({"in/a.txt": "asp"})
    Path("in/b.txt").unlink()
    monkeypatch.chdir(cwd)
    with pytest.raises(ClirError, match="clir sync INDEX PATH"):
        sync(store)
    assert sync(store, archive, dry_run=True).removed == ["in/b.txt"]
    sync(store, archive)
    assert texts(Index([store])) == {"a.txt": "asp", "sub/c.txt": "cow"}


def test_parts_name_their_parent_by_its_longer_id(store):
    for year in ("2023", "2024"):
        Path(year).mkdir()
        with zipfile.ZipFile(f"{year}/a.zip", "w") as archive:
            archive.writestr("x.txt", f"minutes of {year}")
        Path(year, "m.eml").write_text(
            "Subject: hi\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nbody\n"
            f'--b\nContent-Disposition: attachment; filename="x.txt"\n\n{year}\n--b--\n'
        )
    index = Index.build("ix", ["2023", "2024"], "en")
    assert index.documents(["2024/m.eml/x.txt"])[0].metadata["parent"] == "2024/m.eml"
    Path("2024/a.zip").rename("2024/b.zip")
    sync(store)
    assert sorted(index.search("minutes").ids) == ["a.zip/x.txt", "b.zip/x.txt"]


def test_an_original_is_opened_only_while_it_is_what_was_indexed(index, store, write):
    first, second = index.documents(["a.txt", "b.txt"])
    with open_original(store, first) as file:
        assert file.read() == b"ant"
    write({"in/a.txt": "asp", "secret.txt": "x"})
    index.delete("b.txt")
    forged = replace(first, source="secret.txt")
    assert [open_original(store, one) for one in (first, second, forged)] == [None] * 3


def test_a_watch_goes_on_past_a_fault(index, store, write, texts, monkeypatch, caplog):
    twice = '{"id": "x", "text": "yak"}\n' * 2
    steps = iter([{"in/x.jsonl": twice}, {}, {"in/x.jsonl": twice[:27]}])
    clock = {"sleep": lambda _: write(next(steps)), "monotonic": lambda: 0}
    monkeypatch.setattr(syncing, "time", type("Clock", (), clock))
    with pytest.raises(StopIteration):
        syncing.watch(store, sync(store))
    assert (texts(index)["x"], caplog.text.count("Not synced")) == ("yak", 1)


def test_a_killed_sync_leaves_the_old_index(index, store, write, texts):
    before = texts(index)
    write({"in/a.txt": "asp", "in/d.txt": "dog"})
    Path("in/b.txt").unlink()
    script = (
        "import os, clir.cli.app, clir.indexing.ledger as ledger\n"
        "ledger.Ledger.dump = lambda self: os._exit(9)\n"
        "clir.cli.app.run(['sync', 'ix'])"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.run([sys.executable, "-c", script], env=environment).returncode == 9
    assert texts(index) == before
    sync(store)
    index.check()
    assert texts(index) == {"a.txt": "asp", "d.txt": "dog", "sub/c.txt": "cow"}


@pytest.mark.parametrize("engine", ["builtin", "whoosh"])
@pytest.mark.parametrize("seed", range(3))
def test_after_any_changes_it_holds_what_the_folders_hold(write, seed, engine):
    chance = random.Random(seed)
    names = [f"{top}/{name}" for top in "ab" for name in ("x.txt", "s/x.txt", "s/y.txt", "t.csv")]
    write({"a/keep.txt": "a", "b/keep.txt": "b"})
    index = Index.build("ix", ["a", "b"], "en", engine=engine)
    for _ in range(8):
        for path, other in (map(Path, chance.sample(names, 2)) for _ in range(3)):
            words = chance.choices(["ant", "bee", "cow"], k=chance.randint(1, 3))
            if not path.exists() or chance.random() < 0.3:
                rows = "".join(f"{n},{word}\n" for n, word in enumerate(words, 1))
                write({path: f"id,text\n{rows}" if path.suffix == ".csv" else " ".join(words)})
            elif path.suffix == other.suffix:
                other.parent.mkdir(exist_ok=True)
                path.replace(other)
            else:
                path.unlink()
        if chance.random() < 0.3:
            index.append(chance.choice("ab"), update=True)
        sync(store_at("ix", engine))
        held = index.documents(list(index.engines[0].ids()))
        expected = sorted((d.source, d.text) for d in read_documents(["a", "b"]))
        assert sorted((d.source, d.text) for d in held) == expected
