"""Which of a segment's passages a query's filter and roles let through, before any is scored."""

import datetime
from functools import reduce

import numpy as np

from clir.engines.builtin.lists import Lists
from clir.engines.builtin.planning import Plan
from clir.engines.builtin.postings_kernel import mark_shared, owners_of
from clir.engines.builtin.segments.segment import Segment
from clir.model import Filter, Query, Role
from clir.runtime.ragged import owners


class Selection:
    """`plan` holds the queries that will be asked about, and `lists` its alternatives' postings."""

    def __init__(self, segment: Segment, language: str, plan: Plan, lists: Lists):
        self._segment, self._language, self._plan, self._lists = segment, language, plan, lists

    def allowed(self, query: Query, number: int, by_passage: bool) -> np.ndarray:
        """For each row, whether it may answer the plan's query of this number."""
        segment = self._segment
        documents, demands = self._passing(query.filter), []
        for n, group in enumerate(query.groups, self._plan.queries[number]):
            # A stop word has no key, so it can be neither required nor excluded.
            if group.role != Role.OPTIONAL and (own := self._plan.alternatives_of(n)):
                rows = self._holding(own)
                if by_passage and group.role == Role.REQUIRED:
                    demands.append(rows)
                else:
                    documents &= self._with_any(rows) == (group.role == Role.REQUIRED)
        return reduce(np.logical_and, demands, segment.for_rows(documents))

    def matches(self, query: Query, by_passage: bool) -> np.ndarray:
        """The documents that match the plan's only query: `by_passage`, once for each passage."""
        rows, plan = self._segment.live_passages, self._plan
        if query.restricts:
            rows = self.allowed(query, 0, by_passage)
        if any(group.alternatives and group.role != Role.EXCLUDED for group in query.groups):
            weights = plan.group_weights[owners(plan.groups)]
            rows = rows & self._holding(np.flatnonzero((weights > 0) & (plan.probabilities > 0)))
        return owners_of(rows, self._segment.grouping, not by_passage)

    def _passing(self, wanted: Filter) -> np.ndarray:
        segment = self._segment
        documents = segment.live.copy()
        if wanted.languages is not None and self._language not in wanted.languages:
            documents[:] = False
        if wanted.since or wanted.until:
            since, until = wanted.since or datetime.date.min, wanted.until or datetime.date.max
            dates = segment.file["dates"]
            documents &= (since.toordinal() <= dates) & (dates <= until.toordinal())
        if wanted.ids is not None:
            named = np.zeros(segment.size, np.bool_)
            named[segment.numbers_of(wanted.ids)] = True
            documents &= named
        for condition in wanted.where:
            documents &= segment.labels.meeting(condition)
        return documents

    def _holding(self, alternatives: list[int] | np.ndarray) -> np.ndarray:
        rows, lists = np.zeros(self._segment.passage_count, np.bool_), self._lists
        alone = np.arange(len(alternatives) + 1)
        mark_shared(lists.rows, lists.bits, lists.places[alternatives], alone, rows)
        return rows

    def _with_any(self, rows: np.ndarray) -> np.ndarray:
        """For each document, whether any of its rows is marked."""
        if len(rows) == self._segment.size:
            return rows
        documents = np.zeros(self._segment.size, np.bool_)
        documents[owners_of(rows, self._segment.grouping, True)] = True
        return documents
