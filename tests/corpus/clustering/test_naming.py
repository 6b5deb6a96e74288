import pytest

from clir.corpus.clustering import organise
from clir.corpus.clustering.naming.phrases import opening_of, phrases
from clir.corpus.clustering.terms import Terms
from clir.corpus.collection import Collection
from clir.model import Document


def found_in(text, language, title=""):
    document = Document("1", text, title)
    return phrases([opening_of(document)], Terms.of(Collection.of(language, [document])))[0]


@pytest.mark.parametrize(
    ("text", "language", "names"),
    [
        ("LONDON – Shares in Bank of America fell.", "en", ["Bank of America"]),
        ("NEW YORK (Reuters) - It hit Ford, Fiat and Opel.", "en", ["Ford", "Fiat", "Opel"]),
        ("Madrid, 3 may (EFE).- Cerró el Banco de la Nación.", "es", ["Banco de la Nación"]),
        ("General Motors fell. Fewer bought from AT&T.", "en", ["General Motors", "AT&T"]),
        ("They met Bashar al-Assad's Syria.", "en", ["Bashar al-Assad", "Syria"]),
        ("Markets Fall As Banks Fail\n\nIt began in Spain.", "en", ["Spain"]),
        ("Der Streik trifft die Deutsche Bahn.", "de", ["Deutsche Bahn"]),
    ],
)
def test_names_are_whole(text, language, names):
    found = found_in(text, language, "The Great Crash")
    assert [phrase.text for phrase in found if phrase.is_name] == names


def test_phrases_cross_only_a_link_word():
    found = {phrase.text for phrase in found_in("La tasa de paro, alta y creciente.", "es")}
    assert found == {"tasa", "tasa de paro", "paro", "alta", "creciente"}


def label(texts, language, reader, query=""):
    documents = [Document(str(n), text) for n, text in enumerate(texts)]
    return organise(documents, [language] * len(texts), reader, query=query, k=1)[0].label


def test_a_name_is_not_repeated_by_its_initials():
    texts = ["It was GM, or General Motors.", "So General Motors, or GM, it was."]
    assert label(texts, "en", "es") in ("GM", "General Motors")


def test_a_label_is_in_the_readers_language_or_empty():
    assert label(["The earthquake was here.", "An earthquake it was."], "en", "es") in (
        "terremoto",
        "sismo",
    )
    assert label(["De zxqwerk is er.", "Een zxqwerk is het."], "nl", "es") == ""
    assert label(["Это был Ыъжкин.", "И это Ыъжкин."], "ru", "es") == ""
    assert label(["La huelga.", "Una huelga."], "es", "es", "huelgas") == ""


def test_a_phrase_that_recurs_is_shown_whole():
    texts = ["Sube la tasa de paro.", "La tasa de paro preocupa.", "Hay otra tasa de paro."]
    assert label(texts, "es", "es").startswith("tasa de paro")
