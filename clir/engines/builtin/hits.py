"""Between rankings and rows. A hit's number is its segment's base plus its row in the segment."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from clir.engines.builtin.segments.segment import Segment
from clir.model import Ranking
from clir.runtime.ragged import bounds_of

_NOTHING = Ranking([], np.empty(0, np.float32), np.empty(0, np.int64), np.empty(0, np.int64))


class SegmentHits(NamedTuple):
    """Those hits of some rankings that lie in one segment."""

    segment: int
    hits: np.ndarray  # counted through all the rankings
    rows: np.ndarray
    bounds: np.ndarray  # of each ranking's among them


class Numbering:
    def __init__(self, segments: Sequence[Segment]):
        self._segments = segments
        self._bases = bounds_of([segment.passage_count for segment in segments]).tolist()

    def by_segment(self, rankings: Sequence[Ranking]) -> Iterator[SegmentHits]:
        """A hit that the collection lacks is in no segment."""
        rows = list(map(self._numbers, rankings))
        numbers, bounds = np.concatenate([_NOTHING.numbers, *rows]), bounds_of(list(map(len, rows)))
        if len(self._segments) == 1 and all(ranking.numbers is not None for ranking in rankings):
            yield SegmentHits(0, np.arange(len(numbers)), numbers, bounds)
            return
        for segment, (start, end) in enumerate(pairwise(self._bases)):
            if len(hits := ((start <= numbers) & (numbers < end)).nonzero()[0]):
                yield SegmentHits(segment, hits, numbers[hits] - start, hits.searchsorted(bounds))

    def rankings(self, bests: list[np.ndarray], queries: int, k: int) -> list[Ranking]:
        """From each segment's matrix of (score bits << 32 | row), with a line for each query."""
        if not bests:
            return [_NOTHING] * queries
        best = bests[0]
        if len(bests) > 1:
            best = np.hstack([own + np.uint64(self._bases[n]) for n, own in enumerate(bests)])
        best.sort()
        best = best[:, ::-1]
        scores = (best >> 32).astype(np.uint32).view(np.float32)
        wanted = scores > 0
        if scores.shape[1] > k:  # those that tie with the k-th best may yet take its place
            wanted &= scores >= scores[:, k - 1 : k]
        sizes = wanted.sum(axis=1).tolist()
        numbers = (best[:, : max(sizes, default=0)] & 0xFFFFFFFF).view(np.int64)
        passages, ids = self._for_rows(Segment.passage_numbers, numbers, np.int64), self.ids
        rankings = [
            Ranking(ids, scores[n, :size], numbers[n, :size], passages[n, :size])
            for n, size in enumerate(sizes)
        ]
        if len(bests) > 1:  # only within a segment do numbers follow the order of the ids
            scores, homes = scores[:, : numbers.shape[1]], self._homes(numbers)
            ties = (scores[:, 1:] == scores[:, :-1]) & (homes[:, 1:] != homes[:, :-1])
            for n in np.flatnonzero(ties.any(axis=1)).tolist():
                rankings[n] = rankings[n].sorted()
            return [ranking.top(k) for ranking in rankings]
        return rankings

    def ids(self, numbers: np.ndarray) -> list[str]:
        if len(self._segments) == 1:
            return self._segments[0].ids_of(numbers)
        return self._for_rows(Segment.ids_of, numbers, object).tolist()

    def _for_rows(self, of_rows: Callable[..., Any], numbers: np.ndarray, dtype: type) -> Any:
        """What each number's own segment says of its row."""
        if len(self._segments) == 1:
            return of_rows(self._segments[0], numbers)
        homes = self._homes(numbers)
        found: np.ndarray = np.empty(numbers.shape, dtype)
        for home in np.flatnonzero(np.bincount(homes.ravel())).tolist():
            own = homes == home
            found[own] = of_rows(self._segments[home], numbers[own] - self._bases[home])
        return found

    def _homes(self, numbers: np.ndarray) -> np.ndarray:
        return np.searchsorted(self._bases, numbers, "right") - 1

    def _numbers(self, ranking: Ranking) -> np.ndarray:
        if ranking.numbers is not None:
            return ranking.numbers
        first_passages = {
            segment.ids[number]: base + segment.row_bounds[number + 1] - 1
            for segment, base in zip(self._segments, self._bases, strict=False)
            for number in segment.numbers_of(ranking.ids)
        }
        numbers = np.array([first_passages.get(id, -1) for id in ranking.ids], np.int64)
        return numbers if ranking.passages is None else numbers - ranking.passages
