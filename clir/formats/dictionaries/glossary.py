"""Word lists: `word TAB translation`, and optionally a weight."""

import math
import re
from collections.abc import Mapping

from clir.formats.io.files import FilePath
from clir.formats.io.table_writing import write_tsv
from clir.formats.io.tables import Layout, find_layout, fitted, read_rows, trimmed
from clir.formats.io.text import peek, read_blocks
from clir.formats.io.values import is_number, parse_number
from clir.model import ClirError

PUNCTUATION = " .,;:!?¿¡"  # that a list may have around a headword, and a topic's words never do

_WORDS = ("word", "source", "sourceword", "term", "sourceterm", "src", "palabra", "termino")
_TRANSLATIONS = (
    "translation", "translations", "target", "targetword", "targetterm", "tgt", "traduccion",
)  # fmt: skip
_WEIGHTS = ("weight", "probability", "prob", "p", "score", "similarity", "peso")
_LANGUAGES = (
    "en english ingles anglais englisch",
    "es spanish espanol castellano espagnol spanisch",
    "fr french frances francais",
    "de german aleman deutsch",
    "it italian italiano",
    "pt portuguese portugues",
)
_ALTERNATIVES = re.compile(r";|\||, ")


def read_glossary(path: FilePath, encoding: str | None = None) -> dict[str, dict[str, float]]:
    """Each word's translations, as typed, with their weights (1 where none is given).

    A word whose weights are all 0 is kept, with no translation: it is not to be searched for.
    """
    head, blocks = peek(read_blocks(path, encoding))
    layout = find_layout(head, _is_header, "\t=:;,| ")
    glossary: dict[str, dict[str, float]] = {}
    for line, cells in read_rows(blocks, layout, path):
        if cells[0] == "#" or cells[0].startswith("# "):
            continue
        try:
            word, translations, weight = _entry(cells, layout)
        except ValueError as error:
            raise ClirError(str(error), path, line) from None
        for translation in translations:  # a row left unfilled is no entry
            entry = glossary.setdefault(word, {})
            if weight:
                entry[translation] = max(weight, entry.get(translation, 0))
    if not glossary:
        raise ClirError("there are no entries here; write lines of `word TAB translation`", path)
    return glossary


def write_glossary(path: FilePath, glossary: Mapping[str, Mapping[str, float]]) -> None:
    entries = ((word, entry or {word: 0}) for word, entry in glossary.items())
    rows = ((word, t, f"{p:.6g}") for word, entry in entries for t, p in entry.items())
    write_tsv(path, rows)


def _is_header(keys: list[str]) -> bool:
    named = {*keys} & {*_WORDS} and {*keys} & {*_TRANSLATIONS}
    languages = [names for key in keys for names in _LANGUAGES if key in names.split()]
    if len(keys) == len(set(languages)) == 2:  # as `Spanish TAB English`
        return True
    return bool(named) or (len(keys) == 3 and keys[2] in _WEIGHTS)


def _entry(cells: list[str], layout: Layout) -> tuple[str, list[str], float]:
    if len(cells) < 2:
        raise ValueError("this line has no translation; write it as `word TAB translation`")
    if layout.header:
        cells = fitted(cells, 2, len(layout.header))
        word, translation = layout.column(_WORDS), layout.column(_TRANSLATIONS)
        if word is None or translation is None:
            word, translation = 0, 1
        texts = [cells[word], cells[translation]]
        weight = "" if (column := layout.column(_WEIGHTS)) is None else cells[column]
    else:
        texts = trimmed(cells)
        weight = texts.pop() if len(texts) > 2 and is_number(texts[-1]) else ""
        if len(texts) > 2:
            raise ValueError(
                "this line has too many columns, or a weight that is not a number; write it as "
                "`word TAB translation; another TAB weight`, or name the columns in a header"
            )
    number = parse_number(weight, "weight") if weight else 1.0
    if not 0 <= number < math.inf:
        raise ValueError(f"the weight {weight} is out of range; give 0 or more")
    if not texts[0]:
        raise ValueError("this line has no word; repeat the word before each translation")
    parts = (part for text in texts[1:] for part in _ALTERNATIVES.split(text))
    translations = [" ".join(part.split()) for part in parts]
    return " ".join(texts[0].split()), [t for t in translations if t], number
