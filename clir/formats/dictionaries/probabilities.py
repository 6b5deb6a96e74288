"""An aligner's table of translation probabilities: lines of `source target p`, or JSON."""

import logging
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import msgspec

from clir.formats.dictionaries.glossary import PUNCTUATION, read_glossary
from clir.formats.io.files import FilePath
from clir.formats.io.text import numbered_lines, peek, read_blocks, whole_text
from clir.formats.io.values import is_number, parse_number
from clir.languages.folding import lower
from clir.model import ClirError

_NO_WORD = {"<eps>", "NULL", ""}  # what fast_align and GIZA++ link a word with no counterpart to
_HEADER = re.compile(r"\t\s*(p\b|prob|weight|score|log|peso)[^\t]*\s*$", re.IGNORECASE)
_CERTAIN = 1.001  # with room for rounding

Row = tuple[str, str, float]


def read_probabilities(path: FilePath) -> list[Row]:
    """Each pair with its P(target | source). fast_align's logarithms are turned back."""
    head, blocks = peek(read_blocks(path))
    first = [line for line in head.text().split("\n", 20)[:20] if line.strip()]
    if first and first[0].lstrip().startswith("{") and not _is_row(first[0]):
        rows = _from_json(whole_text(blocks, path), path)
    elif any(map(_is_row, first)):
        rows = list(_from_lines(numbered_lines(blocks), path))
    else:  # as a spreadsheet saves it
        rows = [(w, t, p) for w, entry in read_glossary(path).items() for t, p in entry.items()]
    rows = [row for row in rows if row[0] not in _NO_WORD and row[1] not in _NO_WORD]
    weights = [p for _, _, p in rows]
    if not any(weights):
        raise ClirError("there are no entries here; write lines of `source TAB target TAB p`", path)
    if max(weights) <= 0:
        rows = [(word, other, math.exp(log)) for word, other, log in rows]
    elif odd := next((row for row in rows if not 0 <= row[2] <= _CERTAIN), None):
        raise ClirError(
            f"{odd[0]} → {odd[1]} has {odd[2]:g}, which is no probability. Give each from 0 to 1, "
            "or use -t dict:FILE for weights of any size",
            path,
        )
    rows = _merged(rows, lambda word: word.strip(PUNCTUATION) or word, path)
    return _merged(rows, lower, path)


def _merged(rows: list[Row], usual: Callable[[str], str], path: FilePath) -> list[Row]:
    """Spellings of one source word become one, where their probabilities fit in one row.

    If they add up to more, the aligner kept them apart on purpose, as with Papa and papa.
    """
    totals: dict[str, float] = defaultdict(float)
    for word, _, p in rows:
        totals[word] += p
    alike = defaultdict(list)
    for word in totals:
        alike[usual(word)].append(word)
    renamed: dict[str, str] = {}
    for key, spellings in alike.items():
        if len(spellings) > 1 and sum(totals[word] for word in spellings) <= _CERTAIN:
            chosen = key if key in spellings else spellings[0]
            renamed |= {word: chosen for word in spellings if word != chosen}
    if not renamed:
        return rows
    note = "%s: merged %d other spellings of its source words, such as %r into %r."
    logging.getLogger("clir").info(note, path, len(renamed), *min(renamed.items()))
    return [(renamed.get(word, word), other, p) for word, other, p in rows]


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.rstrip().split("\t")] if "\t" in line else line.split()


def _is_row(line: str) -> bool:
    return len(cells := _cells(line)) == 3 and is_number(cells[2])


def _from_lines(lines: Iterable[tuple[int, str]], path: FilePath) -> Iterator[Row]:
    """Titles and a header may come before the first row."""
    begun = False
    for number, line in lines:
        try:
            word, other, p = _cells(line)
            yield word, other, parse_number(p, "probability")
            begun = True
        except ValueError:
            heading = not begun and ("\t" not in line.strip() or _HEADER.search(line))
            if not heading and line.strip() and not line.startswith("# "):
                cause = "expected `source TAB target TAB probability`"
                raise ClirError(cause, path, number) from None


def _from_json(text: str, path: FilePath) -> list[Row]:
    try:
        table = msgspec.json.decode(text, type=dict[str, dict[str, float]])
    except msgspec.DecodeError as error:
        shape = '{"source": {"target": 0.7, ...}, ...}'
        raise ClirError(f"expected JSON such as {shape}: {error}", path) from None
    return [
        (" ".join(word.split()), " ".join(other.split()), p)
        for word, entry in table.items()
        for other, p in entry.items()
    ]
