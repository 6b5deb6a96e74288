"""What an engine is asked for and what it answers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from clir.model.errors import ClirError
from clir.model.match import Match
from clir.model.query import Group, Query

if TYPE_CHECKING:
    from numpy import ndarray


class Scoring(Struct, frozen=True):
    """The ranking model: "bm25" with its `k1` and `b`, or "tfidf" (cosine)."""

    model: str = "bm25"
    k1: float = 0.9
    b: float = 0.6

    def __post_init__(self) -> None:
        if self.model not in ("bm25", "tfidf"):
            raise ClirError(f"unknown ranking model {self.model!r}; use bm25 or tfidf")
        if not (0 <= self.k1 <= 100 and 0 <= self.b <= 1):
            raise ClirError("BM25 needs k1 from 0 to 100 and b from 0 to 1")


class Ranking(Struct, frozen=True):
    """Hits by falling float32 score, then by falling id, as trec_eval orders them.

    A hit is a passage, which usually stands for its whole document. `passages` says which of
    `passages_of(document)` it is; None means each one's first. `numbers` are the engine's own
    handles for those passages, if it has any. Then `names` may be a function that gives ids for
    numbers, since most candidates never need theirs.
    """

    names: list[str] | Callable[[Any], list[str]]
    scores: ndarray
    numbers: ndarray | None = None
    passages: ndarray | None = None

    @property
    def ids(self) -> list[str]:
        return self.names(self.numbers) if callable(self.names) else self.names

    def ids_at(self, hits: slice | list[int] | ndarray) -> list[str]:
        if callable(names := self.names):
            return names(self.numbers[hits])  # type: ignore[index]
        if isinstance(hits, slice):
            return names[hits]
        return list(map(names.__getitem__, hits if isinstance(hits, list) else hits.tolist()))

    def take(self, hits: slice | list[int] | ndarray) -> Ranking:
        """Some of the hits, in the order given."""
        return Ranking(
            self.names if callable(self.names) else self.ids_at(hits),
            self.scores[hits],
            None if self.numbers is None else self.numbers[hits],
            None if self.passages is None else self.passages[hits],
        )

    def top(self, k: int) -> Ranking:
        return self if len(self.scores) <= k else self.take(slice(k))

    def order(self) -> list[int]:
        """For hits given in any order, the order that a ranking must have."""
        order = (-self.scores).argsort(kind="stable")
        scores = self.scores[order]
        if (ties := (scores[1:] == scores[:-1]).nonzero()[0]).size:  # only these need their ids
            places = sorted({*ties.tolist(), *(ties + 1).tolist()})
            tied = order[places]
            passages = tied * 0 if self.passages is None else -self.passages[tied]
            hits, ids = tied.tolist(), self.ids_at(tied)
            keys = zip(scores[places].tolist(), ids, passages.tolist(), hits, strict=True)
            order[places] = [key[-1] for key in sorted(keys, reverse=True)]
        return order.tolist()

    def sorted(self) -> Ranking:
        return self.take(self.order())


class Occurrences(Struct, frozen=True):
    """Where the groups of several queries occur in their hits, each of which is one passage.

    Hits are counted through all the rankings, and so are groups through all the queries. Hit h
    owns rows `bounds[h]` to `bounds[h + 1]` of the other arrays, in the order of its text.
    """

    bounds: ndarray  # int64
    positions: ndarray  # int32, counting stop words
    sentences: ndarray  # int32
    groups: ndarray  # int64
    weights: ndarray  # float32: p of the alternative that was found
    titles: ndarray  # int32, for each hit: how many of its first positions are the title's


class TermCounts(Struct, frozen=True):
    """Some hits' terms, without stop words. Hit h owns entries `bounds[h]` to `bounds[h + 1]`."""

    bounds: ndarray  # int64
    terms: ndarray  # uint64: the hash of each entry's term
    counts: ndarray  # int32: how often the entry's hit has it
    frequencies: ndarray  # how many of the collection's passages hold it
    spellings: Callable[[ndarray], list[str]]  # for some entries, a word as their hits write it


class TermQueries(Sequence[Query]):
    """Feedback's queries: query q has `entries[bounds[q]:bounds[q + 1]]` of some `TermCounts`.

    An engine may score them by their terms, and then no word is analysed and no group made.
    """

    def __init__(self, counts: TermCounts, bounds: ndarray, entries: ndarray, weights: ndarray):
        self.bounds, self.weights, self._words = bounds, weights, counts.spellings(entries)
        self.terms, self.frequencies = counts.terms[entries], counts.frequencies[entries]

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, number: Any) -> Any:
        number, stem = range(len(self))[number], Match.STEM
        own = slice(*self.bounds[number : number + 2].tolist())
        pairs = zip(self._words[own], self.weights[own].tolist(), strict=True)
        return Query(tuple([Group({w: 1.0}, x, feedback=True, match=stem) for w, x in pairs]))


class Counts(Struct, frozen=True):
    """How many documents match, and for some fields, how many of those have each value."""

    total: int
    facets: dict[str, dict[str, int]] = {}
