import logging

import numpy as np
import pytest

from clir import Document, Index
from clir.analysis.analyzer import Analyzer, analyzer_for
from clir.engines.builtin.folder.manifest import Manifest, read_manifest
from clir.engines.stores import store_at
from clir.engines.writing import Mode
from clir.storage.folders import locked


def assert_answers_as_it_did(index):
    index.check()
    assert index.info()[0]["languages"] == {"en": 2, "es": 1}
    assert {(h.id, h.title, str(h.date)) for h in index.search("huelga de trenes", "es")} == {
        ("es-1", "Huelga", "2024-03-02"),
        ("en-1", "Strike", "2024-03-01"),
    }


def test_version_1_is_upgraded_once_with_a_message(version_1, files, caplog):
    caplog.set_level(logging.INFO, "clir")
    assert_answers_as_it_did(Index.open(version_1))
    upgraded = files(version_1)
    assert_answers_as_it_did(Index.open(version_1))
    assert (read_manifest(version_1).version, files(version_1)) == (2, upgraded)
    assert caplog.text.count("Upgrading") == 1


def test_a_read_only_index_answers_and_is_left_alone(version_1, files):
    before = files(version_1)
    version_1.chmod(0o555)
    assert_answers_as_it_did(Index.open(version_1))
    version_1.chmod(0o755)
    assert files(version_1) == before


def test_an_outdated_index_answers_while_another_process_writes(version_1):
    with locked(version_1):
        assert_answers_as_it_did(Index.open(version_1))


@pytest.mark.parametrize("mode", [0o700, 0o500])
def test_an_index_built_by_other_rules_loses_no_word_or_vector(tmp_path, monkeypatch, mode):
    vectors = np.ones((2, 4), np.float16)
    with monkeypatch.context() as patch:
        patch.setattr(Manifest, "analyzer", lambda *_: Analyzer("en", ["international"]))
        with store_at(str(tmp_path)).changing(Mode.CREATE) as writer:
            writer.embedding_model("a model")
            writer.add("en", [Document("a", "international")], [vectors])
    tmp_path.chmod(mode)
    (engine,) = store_at(str(tmp_path)).engines()
    assert engine.analyzer is analyzer_for("en")
    assert engine.frequencies(["international"]).tolist() == [1]
    assert np.array_equal(*engine.vectors.sentences("a"), vectors)


def test_an_open_index_does_not_undo_another_versions_upgrade(folder, files, monkeypatch):
    running = Index.open(folder)
    with monkeypatch.context() as patch:
        patch.setattr(Manifest, "analyzer", lambda *_: Analyzer("en", ["train"]))
        Index.open(folder)
    upgraded = files(folder)
    assert (running.search("train").ids, files(folder)) == (["a"], upgraded)


def test_a_new_stop_list_applies_to_the_documents_already_there(folder):
    with store_at(str(folder)).changing(Mode.UPDATE) as writer:
        writer.use_stop_words("en", ["train"])
    assert Index.open(folder).engines[0].frequencies(["train", "strike"]).tolist() == [0, 1]
