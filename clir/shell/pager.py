"""Shows a document a screenful at a time, and jumps to its matches and pages."""

import shutil
import sys
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from clir.interaction.answers import Gloss, Piece
from clir.interaction.reading import Place
from clir.interaction.session import Session
from clir.model import ClirError
from clir.shell import styles as s
from clir.shell.display import facts, marked, translated
from clir.terminal import note

PIECE = 3000  # characters that are fetched, and so translated, at once
OPENING = 600  # characters; a place as near as this to the start is shown from the start


class Pager:
    """An open document. `piece` is the one on show, and `_unread` its lines that did not fit."""

    def __init__(self, session: Session, id: str, query: str, place: Place):
        self._session, self._id, self._query = session, id, query
        if sys.stdout.isatty():
            self.jump(place)
        else:  # into a file or pipe, the whole text goes at once
            self.jump(Place(), size=None)

    @property
    def finished(self) -> bool:
        return not (self._unread or self.piece.truncated)

    def jump(self, place: Place, size: int | None = PIECE) -> None:
        piece = self.piece = self._fetch(place, size)
        title = marked(piece.title, piece.title_marks, piece.title_gloss, s.BOLD)
        head = [title, translated(piece.title_gloss), [(_whereabouts(piece), s.FAINT)]]
        self._unread = "\n".join(s.styled(line) for line in head if line).split("\n")
        self._unread += _lines(piece, piece.at if piece.at > OPENING else 0)
        self.go_on()

    def to_match(self, forwards: bool) -> None:
        at = self.piece.next_match if forwards else self.piece.previous_match
        if at is None:
            raise ClirError(f"there is no {'later' if forwards else 'earlier'} match")
        self.jump(Place(at))

    def to_page(self, page: int) -> None:
        if page > (self.piece.pages or 0):
            raise ClirError(f"this document has {self.piece.pages or 'no'} pages")
        self.jump(Place(page=page))

    def go_on(self) -> None:
        if not self._unread:
            self.piece = self._fetch(Place(self.piece.end), PIECE)
            self._unread = list(_lines(self.piece, 0))
        room = max(shutil.get_terminal_size().lines - 3, 1) if sys.stdout.isatty() else sys.maxsize
        print("\n".join(self._unread[:room]), flush=True)
        del self._unread[:room]
        if not self.finished:
            note("(more lines: press Enter, or :match for the next match)")

    def _fetch(self, place: Place, size: int | None) -> Piece:
        if not (piece := self._session.read(self._id, self._query, size, place)):
            raise ClirError(f"no result or document is called {self._id!r}")
        return piece


def _whereabouts(piece: Piece) -> str:
    count = f"{piece.matches:,}" + " or more" * (not piece.all_counted)
    ordinal = piece.match and piece.all_counted
    matches = f"match {piece.match:,} of {count}" if ordinal else f"matches: {count}"
    return " · ".join([facts(piece, piece.pages), *[matches] * bool(piece.matches)])


def _lines(piece: Piece, since: int) -> Iterator[str]:
    """The paragraphs from the one that holds an offset in the document, each with its help."""
    gloss = piece.text_gloss or Gloss("", [])
    by_machine = gloss.text.split("\n\n") if gloss.by_machine else []
    for number, one in enumerate(piece.paragraphs):
        if piece.start + one.end <= since:
            continue
        start, end = one.start, one.end
        marks = [(a - start, min(b, end) - start) for a, b in _within(piece.text_marks, start, end)]
        words = [(a - start, b - start, text) for a, b, text in _within(gloss.words, start, end)]
        blocks = [
            [(f"── page {one.page} ──", s.HEADING)] * one.opens_page,
            marked(piece.text[start:end], marks, Gloss("", words)),
            [(text, s.MEANING) for text in by_machine[number : number + 1]],
        ]
        yield ""
        for block in filter(None, blocks):
            yield from s.styled(block, lines=True).split("\n")


def _within(spans: list[Any], start: int, end: int) -> list[Any]:
    """Those of some ordered spans that begin in a stretch."""
    return spans[bisect_left(spans, (start,)) : bisect_left(spans, (end,))]
