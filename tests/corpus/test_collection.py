import numpy as np
import pytest

from clir.corpus.collection import Corpus
from clir.model import ClirError, Document


def corpus_of(spanish, english):
    ids = {"es": spanish, "en": english}
    return Corpus.of({code: (Document(id, "texto") for id in own) for code, own in ids.items()})


def test_ids_name_documents_unless_some_clash():
    assert corpus_of("ab", "cd").names == ["a", "b", "c", "d"]
    assert corpus_of("ab", "bc").names == ["es:a", "es:b", "en:b", "en:c"]


@pytest.mark.parametrize("english", ["cd", "ab", ["es:a", "b"]])
def test_labels_survive_the_trip_through_groups(english):
    corpus, labels = corpus_of("ab", english), np.array([0, 1, -1, 0])
    assert corpus.labels(corpus.groups(labels)).tolist() == labels.tolist()


def test_groups_may_use_either_name_unless_it_is_ambiguous():
    corpus = corpus_of("ab", "bc")
    assert corpus.labels({"a": "x", "en:b": "x", "en:c": "y"}).tolist() == [0, -1, 0, 1]
    with pytest.raises(ClirError, match=r"gold\.tsv: the id 'b' .* 'es:b'"):
        corpus.labels({"b": "x"}, "gold.tsv")


def test_unknown_ids_are_reported(caplog):
    corpus = corpus_of("a", "b")
    assert corpus.labels({"a": "x", "z": "x"}).tolist() == [0, -1]
    assert "1 of 2 ids" in caplog.text
    with pytest.raises(ClirError, match="names none of the documents"):
        corpus.labels({"z": "x"})


def test_only_groups_with_every_language_are_multilingual():
    labels = np.array([7, 3, -1, 9, 9, 7, 5, -1])
    assert corpus_of("abcd", "efgh").multilingual(labels).tolist() == [0, -1, -1, 1, 1, 0, -1, -1]


def test_an_id_may_not_repeat_within_a_language():
    with pytest.raises(ClirError, match="'a' occurs twice among the Spanish"):
        corpus_of("aa", "b")
