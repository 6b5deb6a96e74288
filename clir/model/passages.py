"""Passages: the stretches of a document that are ranked, each as if it stood alone.

They depend on nothing but the document, so every engine and front end finds the same ones.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from clir.model.document import Document

PASSAGE_CHARACTERS = 5_000  # at most. Half of this lost 0.01 MAP on articles; this loses none
LEEWAY = 600  # characters by which a cut may move, to fall in a better place
PAGE_END = "\f"

# Where to cut, best first: after a paragraph, a sentence or a word.
_BREAKS = [re.compile(p) for p in (r"\n\s*\n", r"[.!?…؟।]\s|[。！？]", r"(?<![-\s])\s")]
_CONTENTS_LINE = re.compile(
    r"(?:\. ?){5}\s{0,9}(?:(\d{1,5})|[ivxlc]{1,7})\s{0,9}$"
)  # "Tax . . . 17"
_WORD = re.compile(r"\w+")


class Passage(NamedTuple):
    """`text[start:end]` of a document. Pages count from 1; a text with no form feed has none."""

    start: int
    end: int
    page: int | None


def passages_of(document: Document) -> list[Passage]:
    """Each page that isn't blank, cut evenly if it is long. There is always at least one."""
    text, passages, start = document.text, [], 0
    if not (paged := PAGE_END in text) and len(text) <= PASSAGE_CHARACTERS:
        return [Passage(0, 0 if text.isspace() else len(text), None)]
    for number, page in enumerate(text.split(PAGE_END), 1):
        passages += [
            Passage(start + first, start + last, number if paged else None)
            for first, last in _pieces(page)
            if page[first:last].strip()
        ]
        start += len(page) + 1
    return passages or [Passage(0, 0, 1 if paged else None)]


def passage_texts(document: Document) -> list[str]:
    """What is indexed for each passage. The first also has the title and the keywords."""
    text = document.text
    if len(text) <= PASSAGE_CHARACTERS and PAGE_END not in text:
        texts = [text]
    else:
        texts = [text[start:end] for start, end, _ in passages_of(document)]
        if PAGE_END in text and (". . . . ." in text or "....." in text):
            texts = _without_contents(texts, text.count(PAGE_END) + 1)
    if document.title or document.keywords:
        texts[0] = "\n\n".join(filter(None, (document.title, texts[0], document.keywords)))
    return texts


def _without_contents(texts: list[str], pages: int) -> list[str]:
    """Leave out a table of contents, which would outrank the pages that it lists.

    An entry stays if it has a word that no other line has, so every word can still be found.
    """

    def heading(line: str) -> str | None:
        leader = _CONTENTS_LINE.search(line, max(len(line) - 40, 0))
        return line[: leader.start()] if leader and int(leader[1] or 0) <= pages else None

    lines = [[(line, heading(line)) for line in text.split("\n")] for text in texts]
    prose = " ".join(line for some in lines for line, entry in some if entry is None)
    said = set(_WORD.findall(" ".join(set(prose.casefold().split()))))

    def stays(entry: str | None) -> bool:
        return entry is None or not said.issuperset(_WORD.findall(entry.casefold()))

    return ["\n".join(line for line, entry in some if stays(entry)) for some in lines]


def _pieces(page: str) -> Iterator[tuple[int, int]]:
    start = 0
    while (remaining := len(page) - start) > PASSAGE_CHARACTERS:
        pieces = -(-remaining // PASSAGE_CHARACTERS)
        end = _cut_near(page, start + remaining // pieces, start + PASSAGE_CHARACTERS)
        yield start, end
        start = end
    yield start, len(page)


def _cut_near(page: str, target: int, limit: int) -> int:
    for pattern in _BREAKS:
        breaks = pattern.finditer(page, target - LEEWAY, min(target + LEEWAY, limit))
        if ends := [found.end() for found in breaks]:
            return min(ends, key=lambda end: abs(end - target))
    return target
