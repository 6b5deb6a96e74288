"""What a search returns: a ranking at once, and its documents, counts and reasons on demand."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count, repeat
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from msgspec.structs import replace

from clir.model import ClirError, Counts, Engine, Group, Query, Role, Topic
from clir.search import tables
from clir.search.counting import count_matches
from clir.search.fields import STANDARD, Fields
from clir.search.hits import Hit
from clir.search.snippets import Highlighter
from clir.search.stages.candidates import Batch, Candidates, hits_of
from clir.search.stages.dates import only_filters
from clir.search.stages.importance import group_frequencies, score_parts
from clir.search.stages.merging import Final, merge
from clir.search.translating import Translation

if TYPE_CHECKING:
    from clir.corpus.clustering import Cluster
    from clir.search.index import Index

READ_AT_ONCE = 100  # documents, when hits are iterated over
PASSAGES = 10  # of a hit, at most

_NOTES = {
    "": "",
    "empty": "The query is empty, or holds only stop words and punctuation.",
    "switched_off": "Every translation of the query is switched off.",
    "only_excludes": "The query only excludes words. Add one to search for.",
    "no_match": "No document matches the query and meets its conditions.",
    "absent": "No document holds these words, or a translation of them: {}.",
}


class Explanation(NamedTuple):
    """A score, as each group's part and the sum of the hit's `gains`."""

    groups: list[tuple[Group, float]]
    bonus: float


class _Shared(NamedTuple):
    """What the results of one batch have in common. `start` counts the topics before it."""

    searched: Index
    batch: Batch
    prefixes: Sequence[str]
    start: int


class Results(Sequence[Hit]):
    """`ids` and `scores` are ready at once. Documents are read when their hits are asked for."""

    def __init__(self, final: Final, asked: Translation | str, topic: int, shared: _Shared):
        self.ids, self.scores = final.ids, final.scores
        self._final, self._asked, self._topic, self._shared = final, asked, topic, shared

    @cached_property
    def translation(self) -> Translation:
        """What was searched for, with the words that feedback added."""
        own, collections = self.own_translation, self._shared.batch.collections
        if not any(found.related for found in collections):
            return own
        return replace(own, queries=tuple(found.with_related(self._topic) for found in collections))

    @cached_property
    def own_translation(self) -> Translation:
        """The same without feedback's words, which is quicker to give."""
        index, batch, _, _ = self._shared
        if isinstance(self._asked, str):
            topics = [Topic.of(self._asked)]
            return index.translator.translate(topics, self._engines, batch.settings)[0]
        queries = (found.queries[self._topic] for found in batch.collections)
        return replace(self._asked, queries=tuple(queries))

    @property
    def absent(self) -> list[str]:
        """The query's words that no document holds, in any translation."""
        held = Counter[str]()
        for engine, query in zip(self._engines, self._queries, strict=True):
            for group, df in zip(query.groups, group_frequencies([query], engine), strict=True):
                if group.alternatives and group.role != Role.EXCLUDED:
                    held[group.label] += df
        return [word for word, df in held.items() if not df]

    @property
    def reason(self) -> str:
        """A code for `note`."""
        if self.ids:
            return ""
        groups = [group for query in self._queries for group in query.groups]
        if any(map(only_filters, self._queries)):
            return "no_match"
        if not any(group.alternatives for group in groups):
            return "switched_off" if groups else "empty"
        if all(group.role == Role.EXCLUDED for group in groups):
            return "only_excludes"
        return "no_match" if any(query.restricts for query in self._queries) else "absent"

    @property
    def note(self) -> str:
        """Why nothing was found, or "" if something was."""
        reason = self.reason
        return _NOTES[reason].format(", ".join(self.absent) if reason == "absent" else "")

    @cached_property
    def total(self) -> int:
        """How many documents match, or how many passages if those are the hits."""
        return max(self._count(()).total, len(self))  # vectors find some that no word does

    @cached_property
    def facets(self) -> dict[str, dict[str, int]]:
        """The matches by language, type, folder and year."""
        counts = self._count([field for field in STANDARD if field != "date"])
        self.total = max(counts.total, len(self))
        return counts.facets

    def count_by(self, *fields: str) -> dict[str, dict[str, int]]:
        """For each field, how many matches have each of its values."""
        return self._count(list(map(Fields(self._engines).held, fields))).facets

    def __len__(self) -> int:
        return len(self.ids)

    @overload
    def __getitem__(self, at: int) -> Hit: ...
    @overload
    def __getitem__(self, at: slice) -> list[Hit]: ...
    def __getitem__(self, at: int | slice) -> Hit | list[Hit]:
        ranks = range(len(self))[at]
        return self._hits(ranks) if isinstance(ranks, range) else self._hits([ranks])[0]

    def __iter__(self) -> Iterator[Hit]:
        for start in range(0, len(self), READ_AT_ONCE):
            yield from self[start : start + READ_AT_ONCE]

    def __repr__(self) -> str:
        return f"<{len(self)} results: {self[:3]}>"

    def _repr_html_(self) -> str:
        return tables.html(self)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process opens the index again, and reads the documents from it."""
        index, batch, prefixes, start = self._shared
        alone = [found.of_topic(self._topic) for found in batch.collections]
        settings = batch.settings.but(translator=(), cutoff=None, top_k=None, mass=None)
        number = start + self._topic
        state = alone, settings, prefixes, number
        return _unpickled, (index, self._final, self.own_translation, *state)

    def explain(self, hit: Hit) -> Explanation:
        return self.explanations([hit])[0]

    def explanations(self, hits: Sequence[Hit]) -> list[Explanation]:
        """The same as `explain` for each hit, with one question to each engine."""
        batch, explained = self._shared.batch, {}
        for origin, ranks, places in self._by_origin([hit.rank - 1 for hit in hits]):
            found, query = batch.collections[origin], self.own_translation.queries[origin]
            groups = [group for group in query.groups if group.role != Role.EXCLUDED]
            ranking = found.rankings[self._topic].take(places)
            parts = score_parts(groups, ranking, found.engine, batch.settings.scoring)
            for rank, own in zip(ranks, parts.tolist(), strict=True):
                explained[rank] = list(zip(groups, own, strict=True))
        return [Explanation(explained[hit.rank - 1], sum(hit.gains.values())) for hit in hits]

    def clusters(self, hits: Sequence[Hit] | None = None) -> list[Cluster]:
        """All hits, or the given ones, grouped by subject under labels in the query's language."""
        from clir.corpus.clustering import organise

        hits, translation = list(self if hits is None else hits), self.translation
        label_language = translation.source or translation.languages[0]
        documents, languages = [h.document for h in hits], [h.language for h in hits]
        return organise(documents, languages, label_language, query=translation.topic.text)

    def to_frame(self, text: bool = False) -> Any:
        """A pandas data frame with PyTerrier's columns. Queries without ids count from 1."""
        topic = Topic.of(self._asked) if isinstance(self._asked, str) else self._asked.topic
        qid = topic.id or str(self._shared.start + self._topic + 1)
        return tables.frame(self, qid, topic.text, text, self._shared.batch.settings.passages)

    @property
    def _engines(self) -> list[Engine]:
        return [found.engine for found in self._shared.batch.collections]

    @cached_property
    def _queries(self) -> list[Query]:
        """What decides whether a document matches. By default, feedback's words only reorder."""
        widened = self._shared.batch.settings.feedback
        return list((self.translation if widened else self.own_translation).queries)

    @cached_property
    def _highlighters(self) -> list[Highlighter]:
        return list(map(Highlighter, self._queries, self.own_translation.languages))

    def _count(self, fields: Sequence[str]) -> Counts:
        if not self.ids:
            return Counts(0, {field: {} for field in fields})
        batch = self._shared.batch
        by_passage = batch.settings.passages and self._topic not in batch.collections[0].dates
        return count_matches(self._engines, self._queries, fields, by_passage)

    def _by_origin(self, ranks: Sequence[int]) -> list[tuple[int, list[int], list[int]]]:
        """Each collection that some of these ranks come from: its number, those, their places."""
        by_origin, (_, _, origins, places) = defaultdict(list), self._final
        for rank in ranks:
            by_origin[0 if origins is None else origins.item(rank)].append(rank)
        return [
            (origin, own, own if places is None else places[own].tolist())
            for origin, own in by_origin.items()
        ]

    def _hits(self, ranks: Sequence[int]) -> list[Hit]:
        hits, batch = {}, self._shared.batch
        for origin, own, places in self._by_origin(ranks):
            found = batch.collections[origin]
            chosen = hits_of(found.rankings[self._topic].take(places))
            documents = found.engine.documents(ids := [id for id, _ in chosen])
            best = found.passage_scores(self._topic, set(ids), PASSAGES)
            rows = zip(own, places, chosen, documents, strict=True)
            for rank, place, (id, passage), document in rows:
                if document is None:
                    raise ClirError(f"{self.ids[rank]!r} has just been deleted. Search again")
                score = float(self.scores[rank])
                hits[rank] = Hit(
                    *(rank + 1, self.ids[rank], score, found.engine.language, document),
                    found.gains_at(self._topic, place),
                    {passage: score} if batch.settings.passages else best[id],
                    self._highlighters[origin],
                )
        return [hits[rank] for rank in ranks]


def results_of(
    index: Index,
    batches: Sequence[Batch],
    asked: Sequence[Translation | str],
    prefixes: Sequence[str],
) -> list[Results]:
    """One for each topic of these ranked batches."""
    results, requests = list[Results](), iter(asked)
    for batch in batches:
        shared = _Shared(index, batch, prefixes, len(results))
        results += map(Results, merge(batch, prefixes), requests, count(), repeat(shared))
    return results


def _unpickled(index: Index, final: Final, translation: Translation, *state: Any) -> Results:
    alone, settings, prefixes, number = state
    engines = index.engines
    if tuple(engine.language for engine in engines) != translation.languages:
        raise ClirError("the index's languages have changed since this search. Search again")
    parts = zip(engines, translation.queries, alone, strict=True)
    collections = [Candidates(engine, [query], *lists) for engine, query, lists in parts]
    batch = Batch([translation.topic.text], collections, settings)
    return Results(final, translation, 0, _Shared(index, batch, prefixes, number))
