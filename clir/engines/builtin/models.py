"""BM25 and tf-idf cosine, both as weight * tf / (saturation * tf + norm)."""

from collections.abc import Sequence

import numpy as np

from clir.engines.builtin.planning import Plan
from clir.engines.builtin.segments.segment import Segment, term_frequencies
from clir.engines.weighting import bm25_idf, cosine_idf
from clir.model import Scoring
from clir.runtime.ragged import owners

_TINY = 1e-9  # keeps an empty passage from dividing 0 by 0


class Bm25:
    """Robertson and Zaragoza 2009: norm = k1 * (1 - b + b * length / mean length)."""

    saturation = np.float32(1)

    def __init__(self, segments: Sequence[Segment], passages: int, scoring: Scoring):
        self._passages = passages
        words = sum(int(s.file["lengths"][s.live_passages].sum()) for s in segments)
        slope = scoring.b * self._passages / max(words, 1)
        self.norms = [
            _as_norms(scoring.k1 * (1 - scoring.b + slope * s.file["lengths"])) for s in segments
        ]

    def weights(self, plan: Plan, frequencies: np.ndarray) -> np.ndarray:
        return plan.group_weights * bm25_idf(frequencies, self._passages)


class Cosine:
    """Salton and Buckley 1988: norm is the length of the passage's tf * idf vector."""

    saturation = np.float32(0)

    def __init__(self, segments: Sequence[Segment], passages: int):
        self._passages, self.norms = passages, []
        for segment in segments:
            terms = len(segment.terms)
            idf = cosine_idf(term_frequencies(segments, segment.terms.hashes), passages)
            rows, counts = segment.postings.unpacked(np.arange(terms))
            squares = (counts * idf.repeat(segment.postings.sizes[:terms])) ** 2
            self.norms.append(_as_norms(np.sqrt(np.bincount(rows, squares, segment.passage_count))))

    def weights(self, plan: Plan, frequencies: np.ndarray) -> np.ndarray:
        """The query's unit vector, times the idf that the passage's side needs."""
        idf, query_of = cosine_idf(frequencies, self._passages), owners(plan.queries)
        vector = plan.group_weights * idf
        lengths = np.sqrt(np.bincount(query_of, vector**2))
        return vector * idf / np.maximum(lengths, _TINY)[query_of]


def model_for(segments: Sequence[Segment], passages: int, scoring: Scoring) -> Bm25 | Cosine:
    if scoring.model == "bm25":
        return Bm25(segments, passages, scoring)
    return Cosine(segments, passages)


def _as_norms(values: np.ndarray) -> np.ndarray:
    return np.maximum(values, _TINY).astype(np.float32)
