"""The interchangeable parts. Each takes a batch, so that its fixed costs are paid once."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Protocol

from clir.model.document import Document
from clir.model.match import Match
from clir.model.query import Query
from clir.model.ranking import Counts, Occurrences, Ranking, Scoring, TermCounts
from clir.model.topic import Topic

if TYPE_CHECKING:
    from numpy import ndarray


class Vocabulary(Protocol):
    """A collection's words and their statistics. It is asked about real words or phrases."""

    @property
    def language(self) -> str: ...

    def __len__(self) -> int:
        """The number of passages. All statistics count those, and a short document is one."""

    def spellings(self) -> bytes:
        """The collection's words, in UTF-8, each ended by a newline. Case and repeats may vary."""

    def frequencies(self, words: Sequence[str], match: Match = Match.TYPED) -> ndarray:
        """How many passages hold each word, in any inflection. 0 for a stop word."""

    def cooccurrences(self, word_lists: Sequence[Sequence[str]]) -> ndarray:
        """For each list, a square matrix: how many passages hold both word i and word j.

        The matrices are flat, and follow each other.
        """


class Translator(Protocol):
    """Turns topics into queries. The languages are fixed when it is made."""

    def translate(
        self, topics: Sequence[Topic], vocabulary: Vocabulary | None = None
    ) -> list[Query]: ...


def as_specs(given: str | Translator | Sequence[str | Translator]) -> tuple[str | Translator, ...]:
    """A `translator` argument is one spec or translator, or several."""
    return (given,) if isinstance(given, str) or not isinstance(given, Sequence) else (*given,)


class Vectors(Protocol):
    """What a neural model made of each document when it was indexed."""

    @property
    def model(self) -> str: ...

    def sentences(self, id: str) -> list[ndarray]:
        """For each of the document's passages, a row for each stretch that the model read."""

    def nearest(self, query: ndarray, count: int) -> list[tuple[str, int]]:
        """The passages that, as a whole, lie closest to this direction: their ids and numbers."""


class Engine(Vocabulary, Protocol):
    """A searchable collection in one language. What it cannot do, it refuses with a ClirError."""

    @property
    def vectors(self) -> Vectors | None: ...

    @property
    def document_count(self) -> int: ...

    @property
    def fields(self) -> Collection[str]:
        """The fields that its documents can be filtered and counted by."""

    def search(
        self, queries: Sequence[Query | str], k: int, scoring: Scoring, by_passage: bool = False
    ) -> list[Ranking]:
        """The best k matches of each query. In a string, each word is a group of its own.

        A document scores as its best passage, and roles and filters judge it as a whole. With
        `by_passage`, each passage is a hit, and must hold the required groups itself.
        """

    def scores(
        self, queries: Sequence[Query], rankings: Sequence[Ranking], scoring: Scoring
    ) -> ndarray:
        """Each query's scores of its ranking's hits, end to end. Nothing is ruled out."""

    def occurrences(self, queries: Sequence[Query], rankings: Sequence[Ranking]) -> Occurrences:
        """Where each query's groups occur in every hit of its ranking."""

    def term_counts(self, rankings: Sequence[Ranking]) -> TermCounts: ...

    def count(self, query: Query, facets: Sequence[str] = (), by_passage: bool = False) -> Counts:
        """Counts all matches. If no group asks for a word, all that isn't ruled out matches."""

    def by_date(self, query: Query, k: int, oldest: bool = False) -> list[tuple[int, str]]:
        """The newest or oldest k of the documents that `count` counts, as (date's ordinal, id).

        Undated ones have 0, and come last. Ties go by falling id.
        """

    def ids(self) -> Iterable[str]:
        """Every document's id. Needed only when several indexes are searched as one."""

    def documents(self, ids: Sequence[str]) -> list[Document | None]:
        """The stored documents, with None for an id that the collection lacks."""
