"""The sentence vectors of an index that was built with a neural model."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from clir.engines.builtin.segments.segment import Segment


class StoredVectors:
    def __init__(self, model: str, segments: Sequence[Segment]):
        self.model, self._segments = model, segments

    def sentences(self, id: str) -> list[np.ndarray]:
        return next(_by_passage(s, n) for s in self._segments for n in s.numbers_of([id]))

    def nearest(self, query: np.ndarray, count: int) -> list[tuple[str, int]]:
        passages, centroids = self._centroids
        if len(passages) <= count:
            return passages
        similarities = centroids @ query
        least = np.partition(similarities, -count - 1)[-count - 1]
        return [passages[n] for n in np.flatnonzero(similarities > least)]

    @cached_property
    def _centroids(self) -> tuple[list[tuple[str, int]], np.ndarray]:
        """Of the passages of the live documents that hold any word."""
        passages, sums = [], []
        for segment in self._segments:
            worded = segment.live_passages & (segment.file["lengths"] > 0)
            for number in np.unique(segment.owners[worded]).tolist():
                parts = _by_passage(segment, number)
                for passage, rows in enumerate(parts[:1] if parts[0] is parts[-1] else parts):
                    passages.append((segment.ids[number], passage))
                    sums.append(rows.sum(axis=0, dtype=np.float32))
        centroids = np.array(sums)
        return passages, centroids / np.linalg.norm(centroids, axis=-1, keepdims=True).clip(1e-9)


def _by_passage(segment: Segment, number: int) -> list[np.ndarray]:
    """A row of zeros ends a passage. Where they are missing, as in format 1, each has all rows."""
    rows, count = segment.vectors(number), int(segment.file["passage_counts"][number])
    gaps = np.flatnonzero(~rows.any(axis=1)).tolist() if count > 1 else []
    if len(gaps) != count - 1:
        return [rows] * count
    return [rows[gap + 1 : end] for gap, end in zip([-1, *gaps], [*gaps, len(rows)], strict=True)]
