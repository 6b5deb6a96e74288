import pytest
from hypothesis import given
from hypothesis import strategies as st

from clir.analysis.analyzer import analyzer_for
from clir.analysis.scanner import Scanner
from clir.model import Match

ENGLISH, SPANISH = analyzer_for("en"), analyzer_for("es")


def test_stop_words_leave_gaps_and_the_rest_are_stemmed():
    assert ENGLISH.sequences(["The houses of Parliament"]) == [["", "hous", "", "parliament"]]


@pytest.mark.parametrize(
    ("query", "counted"),
    [
        ("who runs the WHO", "runs WHO"),
        ("IT", "IT"),
        ("WHO IT budget", "WHO IT budget"),
        ("WHO WON THE WAR", "won war"),
        ("A HISTORY OF ART", "history art"),
        ("war AND peace", "war peace"),
        ("A lack of vitamin A in children", "lack vitamin A children"),
        ("vitamin a", "vitamin A"),
        ("what I know of World War I", "know World War I"),
        ("Parkinson's", "Parkinson"),
    ],
)
def test_a_stop_word_counts_where_it_stands_as_an_acronym(query, counted):
    assert ENGLISH.typed_words([query]) == [counted.split()]
    assert sum(bool(token.term) for token in ENGLISH.tokens([query])[0]) == len(counted.split())


@pytest.mark.parametrize(
    ("analyzer", "text", "match", "key", "preferred"),
    [
        (ENGLISH, "the Bank of England", Match.TYPED, "bank  england", ""),
        (ENGLISH, "not guilty", Match.QUOTED, "=not guilti", ""),
        (ENGLISH, "The Who", Match.QUOTED, "=the =who", ""),
        (ENGLISH, "Prof. Smith", Match.QUOTED, "prof .smith", ""),
        (ENGLISH, "AIDS", Match.EXACT, "aid=aids", ""),
        (ENGLISH, "AIDS", Match.TYPED, "aid", "aid=aids"),
        (ENGLISH, "AIDS", Match.TRANSLATED, "aid=aids", ""),
        (ENGLISH, "WHO", Match.TRANSLATED, "|WHO", ""),
        (ENGLISH, "Muñoz", Match.EXACT, "munoz=munoz", ""),
        (SPANISH, "año", Match.TYPED, "ano|añ", ""),
        (SPANISH, "ano", Match.TYPED, "ano", "ano|"),
        (SPANISH, "ano", Match.TRANSLATED, "ano|", ""),
        (SPANISH, "Pena", Match.TRANSLATED, "pen", "pen|"),
        (SPANISH, "más", Match.QUOTED, "=mas", ""),
    ],
)
def test_keys(analyzer, text, match, key, preferred):
    assert analyzer.keys([text], match) == [key]
    assert analyzer.preferred_keys([text], match) == [preferred]


@given(
    st.lists(
        st.sampled_from(["El", "EL", "A", "a", "año", "Ano", "PEÑA", "U.N.", "1.000", "de"]),
        min_size=1,
    )
)
def test_a_text_fits_its_own_exact_key(words):
    text = " ".join(words)
    placed = (scanner := Scanner()).place([text])
    slots = SPANISH.slots(scanner.new_words().split())
    key = SPANISH.keys([text], Match.EXACT)[0].split(" ")
    for slot, number in zip(key, placed.numbers, strict=True):
        assert slot.removeprefix(".") in slots[number]
