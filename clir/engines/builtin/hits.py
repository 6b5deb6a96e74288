"""Between rankings and rows. A hit's number is its segment's base plus its row in the segment."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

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
        if len(bests) > 1:  # only hits that tie with the k-th best or beat it need their ids
            scores = np.hstack(bests) >> 32
            scores.sort()
            for best in bests:
                best[best >> 32 < scores[:, -k:][:, :1]] = 0
        parts = list(map(_unpack, bests, self._segments, self._bases))
        if len(parts) <= 1:
            return parts[0] if parts else [_NOTHING] * queries
        return [_merge(some, k) for some in zip(*parts, strict=True)]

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


def _unpack(best: np.ndarray, segment: Segment, base: int) -> list[Ranking]:
    best.sort()
    best = best[:, ::-1]
    scores = (best >> 32).astype(np.uint32).view(np.float32)
    rows = (best & 0xFFFFFFFF).view(np.int64)
    sizes = (scores > 0).sum(axis=1).tolist()
    documents, passages = segment.places(rows)
    ids = segment.ids_of([line[:size] for line, size in zip(documents, sizes, strict=True)])
    rows += base
    return [
        Ranking(ids[n], scores[n, :size], rows[n, :size], passages[n, :size])
        for n, size in enumerate(sizes)
    ]


def _merge(parts: Sequence[Ranking], k: int) -> Ranking:
    ids = list(chain.from_iterable(part.ids for part in parts))
    columns = zip(*((part.scores, part.numbers, part.passages) for part in parts), strict=True)
    return Ranking(ids, *map(np.concatenate, columns)).sorted().top(k)
