"""What the shell remembers between lines: the last answer, and an open document."""

import sys

from clir.interaction.answers import Answer
from clir.interaction.reading import Place
from clir.interaction.session import Session
from clir.model import ClirError
from clir.shell import display
from clir.shell.pager import Pager


class Shell:
    """`k` results make a page, and the one on show follows the first `offset`."""

    def __init__(self, session: Session, k: int):
        self.session, self.k, self.offset = session, k, 0
        self.answer: Answer | None = None
        self.pager: Pager | None = None

    @property
    def last(self) -> Answer:
        if not self.answer:
            raise ClirError("type a query first")
        return self.answer

    @property
    def reading(self) -> Pager:
        if not self.pager:
            raise ClirError("open a document first, with :show")
        return self.pager

    @property
    def source(self) -> str | None:
        """The queries' language, as it was set or last detected."""
        source = self.session.settings.source
        return (self.answer and self.answer.language) or (None if source == "auto" else source)

    def ask(self, query: str, offset: int = 0, translation: bool = True) -> None:
        self.answer, self.offset = self.session.ask(query, self.k, offset), offset
        self.pager = None
        display.print_answer(self.answer, translation=translation)

    def ranked(self, rank: int, explain: bool = False) -> Answer:
        """The last query's answer, with only the result of this rank. Rank 0 has none."""
        return self.session.ask(self.last.query, min(rank, 1), max(rank - 1, 0), explain)

    def next_page(self) -> None:
        self.ask(self.last.query, self.offset + len(self.last.results), translation=False)

    def go_on(self) -> None:
        """Enter shows more of a document, or else more results."""
        if self.pager and not self.pager.finished:
            self.pager.go_on()
        elif self.answer and self.answer.more and sys.stdin.isatty():
            self.next_page()

    def show(self, name: str) -> None:
        """Opens a result, by its rank, at its best passage. Any other name is an id."""
        query, place = self.answer.query if self.answer else "", Place()
        if name.isdecimal() and self.answer and (ranked := self.ranked(int(name)).results):
            name = ranked[0].id
            place = next((Place(p.start, p.end - p.start) for p in ranked[0].passages), place)
        self.pager = Pager(self.session, name, query, place)

    def adopt(self, session: Session, offset: int = 0) -> None:
        """Ask the last query again through this session, and change to it if that works."""
        if self.answer or session.settings.where:  # filters alone list their documents
            query = self.answer.query if self.answer else ""
            self.answer, self.offset, self.pager = session.ask(query, self.k, offset), offset, None
            display.print_answer(self.answer)
        else:
            session.warm_up()
        self.session = session
