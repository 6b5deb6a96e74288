"""Opens a document of any length: one piece at a time, with its pages and the query's matches."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from clir.interaction.answers import Paragraph, Span
from clir.model.passages import PAGE_END
from clir.search.snippets import Highlighter

PARAGRAPH = 1200  # characters; a longer one is shown, and translated, in several
COUNTED = 500_000  # characters on either side of a place in which matches are looked for

_BLOCK = re.compile(r"\S(?:[^\n\f]+|\n(?![^\S\n\f]*[\n\f]))*+")
_BREAKS = (PAGE_END, "\n\n", ". ", ".\n", "。", "\n", " ")  # where to cut, best first


class Place(NamedTuple):
    """Where to open: at an offset, at the best match `within` so far from it, or at a page."""

    at: int = 0
    within: int = 0
    page: int | None = None


def piece_of(text: str, place: Place, size: int | None, highlighter: Highlighter) -> dict[str, Any]:
    """The fields of a `Piece` that tell of the text. Pieces of one `size` never overlap."""
    at = min(_offset(text, place, highlighter), max(len(text) - 1, 0))
    start, end = _around(text, at, size) if size else (0, len(text))
    # The stretch begins and ends between words, so that no part of one is taken for a match.
    first = _around(text, max(min(at - COUNTED, start), 0), PARAGRAPH)[0]
    last = max(_around(text, at + COUNTED, PARAGRAPH)[1], end)
    spans = [(first + a, first + b) for a, b in highlighter.mark([text[first:last]])[0].spans]
    starts = [a for a, _ in spans]
    before, through = bisect_left(starts, at), bisect_right(starts, at)
    # Where the counted stretch has no further match, the search goes on from its edge.
    earlier_edge, later_edge = first or None, last if last < len(text) else None
    paged = PAGE_END in text
    return {
        "text": text[start:end],
        "start": start,
        "end": end,
        "truncated": end < len(text),
        "paragraphs": list(_paragraphs(text, start, end, paged)),
        "page": text.count(PAGE_END, 0, at) + 1 if paged else None,
        "pages": text.count(PAGE_END) + (not text.endswith(PAGE_END)) if paged else None,
        "text_marks": [
            (max(a, start) - start, min(b, end) - start) for a, b in spans if a < end and b > start
        ],
        "at": at,
        "match": through if through > before else None,
        "matches": len(spans),
        "all_counted": (first, last) == (0, len(text)),
        "previous_match": starts[before - 1] if before else earlier_edge,
        "next_match": starts[through] if through < len(starts) else later_edge,
    }


def _offset(text: str, place: Place, highlighter: Highlighter) -> int:
    if place.page is not None:
        ends = islice(re.finditer(PAGE_END, text.removesuffix(PAGE_END)), place.page - 1)
        return max((found.end() for found in ends), default=0)
    if place.within:
        return place.at + highlighter.best_place(text[place.at : place.at + place.within])
    return place.at


def _around(text: str, at: int, size: int) -> Span:
    """The piece that holds an offset. Each starts at the break before a multiple of the size."""
    number = at // size + (_cut(text, (at // size + 1) * size, size) <= at)
    return _cut(text, number * size, size), _cut(text, (number + 1) * size, size)


def _cut(text: str, limit: int, size: int) -> int:
    """The best place to cut in the last quarter of the `size` characters before `limit`."""
    if limit >= len(text):
        return len(text)
    for mark in _BREAKS:
        if (found := text.rfind(mark, max(limit - size // 4, 0), limit)) >= 0:
            return found + len(mark)
    return limit


def _paragraphs(text: str, start: int, end: int, paged: bool) -> Iterator[Paragraph]:
    page, done = 1, 0
    for block in _BLOCK.finditer(text, start, end):
        first, last = block.span()
        page += text.count(PAGE_END, done, first)
        before, done = text[max(first - PARAGRAPH, 0) : first], first
        opens = paged and (not before.strip() or PAGE_END in before[len(before.rstrip()) :])
        while first < last:
            cut = last if last - first <= PARAGRAPH else _cut(text, first + PARAGRAPH, PARAGRAPH)
            if length := len(text[first:cut].rstrip()):
                at = first - start
                yield Paragraph(at, at + length, page if paged else None, opens)
            first, opens = cut, False
