import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clir.analysis import scanner
from clir.analysis.analyzer import analyzer_for
from clir.analysis.matrix import analyse
from clir.analysis.scan_kernel import AFTER_STOP, PARAGRAPH, SENTENCE

ANY = analyzer_for("und")
TRICKY = st.text("aAlm1٣0.,-\n\r\f '·²\u00ad\u00a0\u0301яЖא\"漢カ", max_size=30)


def words(text):
    return [token.word for token in ANY.tokens([text])[0]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("北京大学", "北 北京 京 京大 大 大学 学"),
        ("カメラ の", "カメ メラ の"),
        ("น้ำดี", "น้ำ ำดี"),
        ("책을", "책 책을 을"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
        ("555.010.0199 1.2.3 12.05.2024 1,2,3", "555 010 0199 1 2 3 12 05 2024 1 2 3"),
        ("3.14, 1,000,000.25 and 10.5km", "3.14 1,000,000.25 and 10.5km"),
        ("in 2020\u00a0100 came", "in 2020 100 came"),
        ("the U.S.-led z. B. Ph.D x.org", "the US led zB Ph D x org"),
        ("trans-\r\n  port, TRANS-\nPORT, trans-\fport", "transport TRANSPORT transport"),
        ("Franco-\nGerman 1990-\n1995 up-\n\ndown to-do", "Franco German 1990 1995 up down to do"),
        ("l'eau·vie", "l eau vie"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()


def test_what_each_word_begins():
    text = "Ask J. Smith at example.org or St. Louis, No. 10, New\nYork. “Why?” So\nhe\n\ndid.\nno"
    analysed = analyse([text], ANY)
    levels = {SENTENCE: [], AFTER_STOP: [], PARAGRAPH: [], 0: []}
    for token, word in zip(analysed.tokens & PARAGRAPH, analysed.token_words, strict=True):
        levels[token].append(analysed.words[word])
    assert levels[SENTENCE] == ["Louis", "10", "York"]
    assert levels[AFTER_STOP] == ["Why", "So"]
    assert levels[PARAGRAPH] == ["Ask", "did", "no"]


def test_an_index_gets_a_broken_word_whole_and_in_halves():
    analysed = analyse(["new solar-\npowered car", "bus", "un-\ndo"], ANY)
    flat = [analysed.words[word] for word in analysed.token_words]
    texts = [" ".join(flat[start:end]) for start, end in analysed.spans]
    assert texts == ["new solarpowered car solar powered", "bus", "undo un do"]


@given(st.lists(st.text("abñж12 ;¿\n€😀", max_size=40), max_size=5))
def test_plain_words_equal_a_regular_expression(texts):
    placed = (own := scanner.Scanner()).place(texts)
    words = own.new_words().split()
    expected = [word for text in texts for word in re.findall(r"[^\W_]+", text)]
    assert [words[number] for number in placed.numbers] == expected


@given(st.lists(TRICKY | st.text(st.characters(codec=None), max_size=200), max_size=4))
def test_spans_point_at_words_whatever_was_scanned_before(texts):
    scanner._classes[0x80:-1] = 0  # so that the scan must stop for each new block, and resume
    for text, tokens in zip(texts, ANY.tokens(texts), strict=True):
        for word, _, start, end, _ in tokens:
            written = text[start:end].lower()
            assert (written[0], written[-1]) == (word.lower()[0], word.lower()[-1])
        assert tokens == ANY.tokens([text])[0]


@pytest.mark.parametrize("piece", ["a", "я", "a.", "1,", "000,", "ab-\n", "l·", "\u0301", "1.0a"])
def test_no_word_is_unbounded(piece):
    assert max(len(word.encode()) for word in words("1" + piece * 3000)) < 300


def test_tokens_survive_the_growth_of_the_word_table():
    runs = [chr(0x30A1 + a) + chr(0x30A1 + b) for a in range(60) for b in range(60)]
    assert words(" ".join(runs)) == runs
