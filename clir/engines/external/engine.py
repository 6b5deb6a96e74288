"""The Engine protocol, over an engine that only has to count and score keys."""

import weakref
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import astuple, replace

from clir.analysis.analyzer import Analyzer
from clir.engines.builtin.engine import BuiltinEngine
from clir.engines.builtin.memory import memory_engine
from clir.engines.builtin.planning import Planner
from clir.engines.fields import accepted_values, acceptor, fields_searched
from clir.engines.weighting import bm25_idf
from clir.model import (
    ClirError,
    Condition,
    Counts,
    Document,
    Filter,
    Match,
    Occurrences,
    Query,
    Ranking,
    Role,
    Scoring,
    TermCounts,
    passages_of,
)
from clir.runtime.memo import Memo

FETCHED_QUERIES = 400  # whose passages are in memory at a time, for `occurrences`
FETCHED_DOCUMENTS = 100  # in memory at a time, while their passages are cut out

Norm = tuple[float, float]  # a passage's is norm[0] + norm[1] * length


class Clause(NamedTuple):
    """A group as an engine scores it: weight * tf / (tf + norm), where tf sums p * tf by key."""

    keys: dict[str, float]
    weight: float
    role: Role


class Search(NamedTuple):
    """A query without what the index lacks, except that a required clause stays even if empty."""

    clauses: list[Clause]
    filter: Filter = Filter()
    needs_word: bool = True  # or else all that isn't ruled out matches

    @property
    def scored(self) -> list[Clause]:
        return [clause for clause in self.clauses if clause.weight]

    def keys_of(self, role: Role) -> list[list[str]]:
        return [list(clause.keys) for clause in self.clauses if clause.role == role]


def weakly(method: Callable[[list[str]], Any]) -> Callable[[list[str]], Any]:
    """For an engine's Memo. A cycle would keep its files open until the garbage is collected."""
    reference: Callable[[], Any] = weakref.WeakMethod(method)
    return lambda keys: reference()(keys)


def hits_of(ranking: Ranking) -> list[tuple[str, int]]:
    """Each one's id and passage."""
    passages = [0] * len(ranking.ids) if ranking.passages is None else ranking.passages.tolist()
    return list(zip(ranking.ids, passages, strict=True))


def as_ranking(hits: Sequence[tuple[float, str, int]], k: int) -> Ranking:
    """From scores, ids and passages, in any order."""
    scores, ids, passages = zip(*hits, strict=True) if hits else ((), (), ())
    ranking = Ranking(list(ids), np.array(scores, np.float32), None, np.array(passages, np.int64))
    return ranking.sorted().top(k)


class ExternalEngine(ABC):
    """A key is what a word or phrase is in the index, and is "" for a stop word."""

    vectors = None

    def __init__(self, analyzer: Analyzer, documents: int, passages: int, words: float):
        self.analyzer, self.language, self.document_count = analyzer, analyzer.language, documents
        self._size, self._mean_length = passages, max(words, 1) / max(passages, 1)
        self._frequencies = Memo(weakly(self._count_any))
        self._planner = Planner(analyzer)

    @abstractmethod
    def _count_keys(self, keys: list[str]) -> list[int]:
        """How many live passages hold each key."""

    @abstractmethod
    def _count_pairs(self, key_lists: list[list[str]]) -> list[np.ndarray]:
        """`cooccurrences` for lists of distinct keys that the index holds."""

    @abstractmethod
    def _rank(self, searches: list[Search], k: int, norm: Norm, by_passage: bool) -> list[Ranking]:
        """Each search has a clause that scores."""

    @abstractmethod
    def _score(
        self, searches: list[Search], rankings: Sequence[Ranking], norm: Norm
    ) -> list[float]:
        """`scores`. The searches rule nothing out."""

    @abstractmethod
    def _count(self, search: Search, facets: Sequence[str], by_passage: bool) -> Counts: ...

    @abstractmethod
    def _by_date(self, search: Search, k: int, oldest: bool) -> list[tuple[int, str]]: ...

    @abstractmethod
    def _values(self, field: str) -> Iterable[str]:
        """All that the documents have in a field."""

    @abstractmethod
    def documents(self, ids: Sequence[str]) -> list[Document | None]: ...

    def __len__(self) -> int:
        return self._size

    def frequencies(self, words: Sequence[str], match: Match = Match.TYPED) -> np.ndarray:
        return np.array(self._frequencies(self._keys(words, match)), np.int64)

    def cooccurrences(self, word_lists: Sequence[Sequence[str]]) -> np.ndarray:
        keys = self._keys(list(chain.from_iterable(word_lists)))
        held, remaining = dict(zip(keys, self._frequencies(keys), strict=True)), iter(keys)
        key_lists = [list(islice(remaining, len(words))) for words in word_lists]
        distinct = [[key for key in dict.fromkeys(some) if held[key]] for some in key_lists]
        matrices = [np.empty(0, np.int64)]
        for some, own, counts in zip(key_lists, distinct, self._count_pairs(distinct), strict=True):
            rows = {key: n for n, key in enumerate(own)}
            chosen = np.array([rows.get(key, len(own)) for key in some], np.int64)
            matrices.append(np.pad(counts, (0, 1))[np.ix_(chosen, chosen)].ravel())
        return np.concatenate(matrices, dtype=np.int64)

    def search(
        self, queries: Sequence[Query | str], k: int, scoring: Scoring, by_passage: bool = False
    ) -> list[Ranking]:
        norm, searches = self._norm(scoring), self._searches(queries)
        asked = {n: search for n, search in enumerate(searches) if search and search.scored}
        found = dict(zip(asked, self._rank(list(asked.values()), k, norm, by_passage), strict=True))
        return [found.get(n) or as_ranking([], k) for n in range(len(queries))]

    def scores(
        self, queries: Sequence[Query], rankings: Sequence[Ranking], scoring: Scoring
    ) -> np.ndarray:
        searches = [
            Search([clause._replace(role=Role.OPTIONAL) for clause in clauses if clause.weight])
            for clauses in self._clauses(queries)
        ]
        return np.array(self._score(searches, rankings, self._norm(scoring)), np.float32)

    def count(self, query: Query, facets: Sequence[str] = (), by_passage: bool = False) -> Counts:
        if search := self._searches([query])[0]:
            return self._count(search, facets, by_passage)
        return Counts(0, {field: {} for field in facets})

    def by_date(self, query: Query, k: int, oldest: bool = False) -> list[tuple[int, str]]:
        (search,) = self._searches([query])
        return self._by_date(search, k, oldest) if search else []

    def occurrences(self, queries: Sequence[Query], rankings: Sequence[Ranking]) -> Occurrences:
        parts, groups, rows = [], 0, 0
        for start in range(0, max(len(queries), 1), FETCHED_QUERIES):
            chosen = slice(start, start + FETCHED_QUERIES)
            engine, hits = self._in_memory(rankings[chosen])
            found = engine.occurrences(queries[chosen], hits)
            bounds = found.bounds[bool(start) :] + rows
            parts.append(astuple(replace(found, bounds=bounds, groups=found.groups + groups)))
            groups += sum(len(query.groups) for query in queries[chosen])
            rows += len(found.positions)
        return Occurrences(*map(np.concatenate, zip(*parts, strict=True)))

    def term_counts(self, rankings: Sequence[Ranking]) -> TermCounts:
        engine, hits = self._in_memory(rankings)
        found = engine.term_counts(hits)
        _, entries, terms = np.unique(found.terms, return_index=True, return_inverse=True)
        frequencies = np.array(self._term_frequencies(found.spellings(entries)), np.int64)
        return replace(found, frequencies=frequencies[terms])

    def _keys(self, words: Sequence[str], match: Match = Match.TYPED) -> list[str]:
        return self._planner.analyzer.keys(words, match)

    def _term_frequencies(self, words: list[str]) -> Sequence[int]:
        return self._frequencies(self.analyzer.terms(words))

    def _labels(self, condition: Condition) -> list[str]:
        """Those that meet the condition, negation aside."""
        listed, accepts = accepted_values(condition), acceptor(condition)
        return [
            f"{field}\t{value}"
            for field in fields_searched(condition)
            for value in (filter(accepts, self._values(field)) if listed is None else listed)
        ]

    def _in_memory(self, rankings: Sequence[Ranking]) -> tuple[BuiltinEngine, list[Ranking]]:
        """The built-in engine over just the ranked passages, each a document, and their hits."""
        wanted, passages = defaultdict(set), []
        for id, number in chain.from_iterable(map(hits_of, rankings)):
            wanted[id].add(number)
        ids = iter(wanted)
        while some := list(islice(ids, FETCHED_DOCUMENTS)):
            for whole in filter(None, self.documents(some)):
                for n, (start, end, _) in enumerate(passages_of(whole)):
                    if n in wanted[whole.id]:
                        title, keywords = ("", "") if n else (whole.title, whole.keywords)
                        text = whole.text[start:end]
                        passages.append(Document(f"{n} {whole.id}", text, title, keywords=keywords))
        hits = [Ranking([f"{n} {id}" for id, n in hits_of(one)], one.scores) for one in rankings]
        return memory_engine(passages, self.analyzer), hits

    def _count_any(self, keys: list[str]) -> list[int]:
        counts = iter(self._count_keys(list(filter(None, keys))))
        return [next(counts) if key else 0 for key in keys]

    def _norm(self, scoring: Scoring) -> Norm:
        if scoring.model != "bm25":
            raise ClirError(f"only the built-in engine ranks by {scoring.model}. Use --model bm25")
        return scoring.k1 * (1 - scoring.b), scoring.k1 * scoring.b / self._mean_length

    def _searches(self, queries: Sequence[Query | str]) -> list[Search | None]:
        """None where nothing can match."""
        searches: list[Search | None] = []
        for query, clauses in zip(queries, self._clauses(queries), strict=True):
            search = Search(clauses)
            if isinstance(query, Query):
                asks = any(g.alternatives and g.role != Role.EXCLUDED for g in query.groups)
                search = Search(clauses, query.filter, asks)
            languages = search.filter.languages
            is_possible = (
                (languages is None or self.language in languages)
                and all(search.keys_of(Role.REQUIRED))
                and (search.scored or not search.needs_word)
            )
            searches.append(search if is_possible else None)
        return searches

    def _clauses(self, queries: Sequence[Query | str]) -> Iterator[list[Clause]]:
        if (planner := self._planner).is_full:
            planner = self._planner = Planner(planner.analyzer)

        def counted(keys: np.ndarray) -> np.ndarray:
            return np.array(self._frequencies([planner.keys[key] for key in keys]), np.int64)

        plan = planner.plan(queries, counted)
        frequencies = plan.group_sums(held := counted(plan.keys))
        weights = plan.group_weights * bm25_idf(frequencies, self._size) * (frequencies > 0)
        for query, (first, last) in zip(queries, pairwise(plan.queries.tolist()), strict=True):
            clauses = []
            for n in range(first, last):
                role = query.groups[n - first].role if isinstance(query, Query) else Role.OPTIONAL
                own, keys = plan.alternatives_of(n), defaultdict[str, float](float)
                for a in own:
                    if held[a]:
                        keys[planner.keys[plan.keys[a]]] += float(plan.probabilities[a])
                # A stop word has no key, so it can be neither required nor excluded.
                if weights[n] or (role != Role.OPTIONAL and own):
                    clauses.append(Clause(keys, float(weights[n]), role))
            yield clauses
