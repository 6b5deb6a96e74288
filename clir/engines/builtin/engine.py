"""The Engine protocol over one language's segments."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import chain, compress, pairwise

import numpy as np

from clir.analysis.analyzer import Analyzer
from clir.engines.builtin.hits import Numbering
from clir.engines.builtin.lookup import Lookup
from clir.engines.builtin.models import Bm25, Cosine, model_for
from clir.engines.builtin.planning import Plan
from clir.engines.builtin.postings_kernel import count_pairs
from clir.engines.builtin.reader import KeyReader
from clir.engines.builtin.score_kernel import score_rows, top_documents
from clir.engines.builtin.segments.segment import Segment
from clir.engines.builtin.selection import Selection
from clir.engines.builtin.term_counts import term_counts
from clir.engines.builtin.vectors import StoredVectors
from clir.model import (
    Counts,
    Document,
    Match,
    Occurrences,
    Query,
    Ranking,
    Scoring,
    TermCounts,
    TermQueries,
)
from clir.runtime.ragged import bounds_of, owners

REMEMBERED_MODELS = 4  # each holds a norm for every passage
_UNGROUPED = np.empty(0, np.int64)


class BuiltinEngine:
    def __init__(
        self, analyzer: Analyzer, segments: Sequence[Segment], embedding_model: str | None = None
    ):
        self.vectors = StoredVectors(embedding_model, segments) if embedding_model else None
        self.analyzer, self.language, self.segments = analyzer, analyzer.language, segments
        self.document_count = sum(segment.live_count for segment in segments)
        self._size = sum(int(np.count_nonzero(segment.live_passages)) for segment in segments)
        self._remembered: Lookup | None = None
        self._numbering = Numbering(segments)
        self._model = lru_cache(REMEMBERED_MODELS)(partial(model_for, segments, self._size))

    def __len__(self) -> int:
        return self._size

    @cached_property
    def fields(self) -> set[str]:
        return {field for segment in self.segments for field in segment.labels.fields}

    def spellings(self) -> bytes:
        return self._spellings

    @cached_property
    def _spellings(self) -> bytes:
        intact = [s.file.meta.get("name", "") for s in self.segments if s.live_count == s.size]
        return b"".join(segment.spellings(intact) for segment in self.segments)

    def frequencies(self, words: Sequence[str], match: Match = Match.TYPED) -> np.ndarray:
        lookup = self._lookup()
        return lookup.frequencies(lookup.numbers(words, match))

    def cooccurrences(self, word_lists: Sequence[Sequence[str]]) -> np.ndarray:
        lookup, sizes = self._lookup(), list(map(len, word_lists))
        keys, bounds = lookup.numbers(list(chain.from_iterable(word_lists))), bounds_of(sizes)
        shared = np.zeros(sum([size * size for size in sizes]), np.int64)
        for reader in lookup.readers:
            lists = reader.lists(keys)
            count_pairs(lists.rows, lists.bits, lists.places, bounds, reader.store.width, shared)
        return shared

    def search(
        self, queries: Sequence[Query | str], k: int, scoring: Scoring, by_passage: bool = False
    ) -> list[Ranking]:
        lookup, model = self._lookup(), self._model(scoring)
        plan = lookup.plan(queries)
        weighted = _weighted(plan, lookup.frequencies(plan.keys), model)
        # A query that restricts is run alone, and each run of the others together.
        alone = {n: q for n, q in enumerate(queries) if isinstance(q, Query) and q.restricts}
        cuts = sorted({0, len(queries), *alone, *(n + 1 for n in alone)})
        bests = []
        for reader, norms in zip(lookup.readers, model.norms, strict=True):
            segment, lists = reader.segment, reader.lists(plan.keys)
            selection = Selection(segment, self.language, plan, lists)
            score = partial(top_documents, *lists, *weighted)
            hits = segment.passage_count if by_passage else segment.size
            grouping = _UNGROUPED if by_passage else segment.grouping
            best = np.zeros((len(queries), min(k, hits)), np.uint64)
            for start, end in pairwise(cuts):
                allowed = segment.live_passages
                if start in alone:
                    allowed = selection.allowed(alone[start], start, by_passage)
                some = plan.queries[start : end + 1]
                score(some, norms, model.saturation, allowed, grouping, best[start:end])
            bests.append(best)
        return self._numbering.rankings(bests, len(queries), k)

    def scores(
        self, queries: Sequence[Query], rankings: Sequence[Ranking], scoring: Scoring
    ) -> np.ndarray:
        lookup, model = self._lookup(), self._model(scoring)
        if isinstance(queries, TermQueries):
            plan = Plan.of_single_keys(queries.bounds, queries.weights, queries.terms)
            lists_of, frequencies = KeyReader.term_lists, queries.frequencies
        else:
            plan = lookup.plan(queries)
            lists_of, frequencies = KeyReader.lists, lookup.frequencies(plan.keys)
        weighted = _weighted(plan, frequencies, model)
        scores = np.zeros(_hit_count(rankings), np.float32)
        for n, hits, rows, bounds in self._numbering.by_segment(rankings):
            lists, own = lists_of(lookup.readers[n], plan.keys), np.zeros(len(rows), np.float32)
            norms = model.norms[n], model.saturation
            score_rows(*lists, *weighted, plan.queries, *norms, bounds, rows, own)
            scores[hits] = own
        return scores

    def occurrences(self, queries: Sequence[Query], rankings: Sequence[Ranking]) -> Occurrences:
        lookup, titles, parts = self._lookup(), np.zeros(_hit_count(rankings), np.int32), []
        plan = lookup.plan(queries, scoring=False)
        for n, hits, rows, bounds in self._numbering.by_segment(rankings):
            sought = owners(bounds), plan.groups[plan.queries], plan.keys
            parts.append(found := lookup.readers[n].occurrences(rows, *sought))
            if len(hits) < len(titles):
                found[0] = hits[found[0]]
            titles[hits] = self.segments[n].title_lengths(rows)
        if len(parts) != 1:
            found = np.hstack([np.empty((4, 0), np.int32), *parts])
            found = found.take(found[0].argsort(kind="stable"), axis=1)
        hit, positions, sentences, alternatives = found
        return Occurrences(
            hit.searchsorted(np.arange(len(titles) + 1, dtype=np.int32)),
            positions,
            sentences,
            owners(plan.groups).take(alternatives),
            plan.probabilities.take(alternatives),
            titles,
        )

    def term_counts(self, rankings: Sequence[Ranking]) -> TermCounts:
        parts = self._numbering.by_segment(rankings)
        return term_counts(self.segments, parts, _hit_count(rankings))

    def count(self, query: Query, facets: Sequence[str] = (), by_passage: bool = False) -> Counts:
        total, counts = 0, {field: Counter[str]() for field in facets}
        for segment, documents in self._matches(query, by_passage):
            total += len(documents)
            for field, some in segment.labels.counts(documents, facets).items() if facets else ():
                counts[field].update(some)
        return Counts(total, {field: dict(some) for field, some in counts.items()})

    def by_date(self, query: Query, k: int, oldest: bool = False) -> list[tuple[int, str]]:
        found: list[tuple[int, str, int]] = []
        for segment, documents in self._matches(query, by_passage=False):
            days = segment.file["dates"][documents].astype(np.int64)
            merits = np.where(days > 0, -days if oldest else days, np.iinfo(np.int32).min)
            best = (merits << 32 | documents).argpartition(-k)[-k:] if k < len(days) else slice(k)
            ids = segment.ids.take(documents[best])
            found += zip(merits[best].tolist(), ids, days[best].tolist(), strict=True)
        return [(day, id) for _, id, day in sorted(found, reverse=True)[:k]]

    def ids(self) -> Iterator[str]:
        return chain.from_iterable(compress(s.ids, s.live.tolist()) for s in self.segments)

    def documents(self, ids: Sequence[str]) -> list[Document | None]:
        found = {d.id: d for s in self.segments for d in s.documents(s.numbers_of(ids))}
        return list(map(found.get, ids))

    def _lookup(self) -> Lookup:
        """A method keeps to the one that it began with, since only that knows its numbers."""
        if not (lookup := self._remembered) or lookup.is_full:
            lookup = self._remembered = Lookup(self.analyzer, self.segments)
        return lookup

    def _matches(self, query: Query, by_passage: bool) -> Iterator[tuple[Segment, np.ndarray]]:
        lookup = self._lookup()
        plan = lookup.plan([query], scoring=False)
        for reader in lookup.readers:
            selection = Selection(reader.segment, self.language, plan, reader.lists(plan.keys))
            yield reader.segment, selection.matches(query, by_passage)


def _weighted(
    plan: Plan, frequencies: np.ndarray, model: Bm25 | Cosine
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The plan as kernels take it: p, the groups' bounds, their order and their weights."""
    weights = model.weights(plan, plan.group_sums(frequencies)).astype(np.float32)
    return plan.probabilities, plan.groups, np.lexsort((-weights, owners(plan.queries))), weights


def _hit_count(rankings: Sequence[Ranking]) -> int:
    return sum(len(ranking.scores) for ranking in rankings)
