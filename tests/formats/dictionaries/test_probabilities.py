import pytest

from clir.formats.dictionaries.probabilities import read_probabilities
from clir.model import ClirError


def read(tmp_path, text):
    (tmp_path / "table").write_bytes(text.encode())
    return read_probabilities(tmp_path / "table")


@pytest.mark.parametrize(
    "text",
    [
        "país\tcountry\t0.5\n",
        "\ufeffsource\ttarget\tp\r\npaís\tcountry\t0,5\r\n\r\n",
        "país country 5e-1\nNULL the 0.2\n",
        "<eps>\tthe\t-1.2\npaís\tcountry\t-0.693147\n",
        "word;translation;probability\npaís;country;0,5\n",
        '{\n "pa\\u00eds": {"country": 0.5}\n}',
    ],
)
def test_every_layout_gives_the_same_row(tmp_path, text):
    assert read(tmp_path, text) == [("país", "country", pytest.approx(0.5))]


@pytest.mark.parametrize("other", ["Huelga", "HUELGA", "huelga.", "¿huelga?"])
def test_a_word_that_is_typed_in_two_ways_has_one_row(tmp_path, caplog, other):
    caplog.set_level("INFO", "clir")
    rows = read(tmp_path, f"{other}\tstrike\t0.7\nhuelga\twalkout\t0.3\n")
    assert rows == [("huelga", "strike", 0.7), ("huelga", "walkout", 0.3)]
    assert f"{other!r} into 'huelga'" in caplog.text


def test_spellings_that_each_fill_a_row_are_two_words(tmp_path):
    rows = read(tmp_path, "Papa\tPope\t0.9\npapa\tpotato\t0.6\npapa.\tdad\t0.4\n")
    assert [row[:2] for row in rows] == [("Papa", "Pope"), ("papa", "potato"), ("papa", "dad")]


def test_punctuation_is_a_word_like_any_other(tmp_path):
    rows = read(tmp_path, '{\t{\t1\n"\t"\t1\n#\t;\t1\n')
    assert [row[:2] for row in rows] == [("{", "{"), ('"', '"'), ("#", ";")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no entries"),
        ("a\tb\t0.5\nc\td\n", "line 2: expected"),
        ("a\tb\tn/a\nc\td\t1\n", "line 1: expected"),
        ("a\tb\t17\n", "a → b has 17, which is no probability"),
        ('{"a": ["b"]}', "expected JSON such as"),
    ],
)
def test_a_bad_table_is_explained(tmp_path, text, message):
    with pytest.raises(ClirError, match=message):
        read(tmp_path, text)
