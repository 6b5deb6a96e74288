"""All that an engine remembers between searches: words' keys, and where each key is."""

import threading
from collections.abc import Sequence

import numpy as np

from clir.analysis.analyzer import Analyzer
from clir.engines.builtin.planning import Plan, Planner
from clir.engines.builtin.reader import KeyReader
from clir.engines.builtin.segments.segment import Segment
from clir.model import Match, Query
from clir.runtime.growing import Growing


class Lookup:
    """The numbers that it gives hold only for its own `readers`, one for each segment."""

    def __init__(self, analyzer: Analyzer, segments: Sequence[Segment]):
        self._planner = Planner(analyzer)
        self.readers = [KeyReader(segment, analyzer) for segment in segments]
        self._frequencies, self._learned = Growing(np.int64), 0
        self._learning = threading.Lock()

    @property
    def is_full(self) -> bool:
        return self._planner.is_full or any(reader.store.is_full for reader in self.readers)

    def numbers(self, words: Sequence[str], match: Match = Match.TYPED) -> np.ndarray:
        numbers = self._planner.numbers(words, match)
        self._catch_up()
        return numbers

    def plan(self, queries: Sequence[Query | str], scoring: bool = True) -> Plan:
        """If not for `scoring`, each alternative stays one key."""
        plan = self._planner.plan(queries, self.frequencies if scoring else None)
        self._catch_up()
        return plan

    def frequencies(self, keys: np.ndarray) -> np.ndarray:
        """How many live passages hold each key."""
        self._catch_up()
        return self._frequencies.array.take(keys)

    def _catch_up(self) -> None:
        if self._learned == len(self._planner.keys):
            return
        with self._learning:
            if keys := self._planner.keys[self._learned :]:
                held = [reader.learn(self._learned, keys) for reader in self.readers]
                self._frequencies.size = self._learned
                self._frequencies.append(sum(held, np.zeros(len(keys), np.int64)))
                self._learned += len(keys)
