"""Sentences that say the same thing, within aligned documents.

Only content decides: the documents may differ in order, length and layout.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from clir.analysis.matrix import AnalysedTexts
from clir.corpus.links import Links, mutual_best
from clir.corpus.matrices.neighbours import nearest
from clir.corpus.vectors import shared_vectors
from clir.runtime.progress import progress
from clir.runtime.ragged import bounds_of, owners, ranges

LONGEST = 200  # words: a longer sentence is cut, since linking words costs its square
LEAST_SCORE = 0.3  # of a match
SURE_SCORE = 0.8  # a match weighs (score / SURE_SCORE) ^ 3, and at most 1
CANDIDATES = 3  # of the other document's sentences, that are scored for each
SUPPORT = 0.3  # the share that a match gains of the matches just before and after it
_BATCH_WORDS = 1_000_000  # matched at a time, which bounds the memory


class Matches(NamedTuple):
    """Row n of each array of token spans is one half of match n."""

    spans: tuple[np.ndarray, np.ndarray]
    weights: np.ndarray  # from 1 for a translation down to nearly 0 for a loose paraphrase


def matching_sentences(
    texts: tuple[AnalysedTexts, AnalysedTexts], pairs: Links, table: sparse.csr_array
) -> Matches:
    """`table` is terms by terms: the evidence that one translates the other."""
    sides = _Sentences(texts[0]), _Sentences(texts[1])
    batches = 1 + int(np.diff(texts[0].spans[pairs.left]).sum()) // _BATCH_WORDS
    found = []
    with progress("Matching sentences", pairs.size) as advance:
        for batch in np.array_split(np.arange(pairs.size), min(batches, pairs.size)):
            spans, bounds = sides[0].of(pairs.left[batch])
            other_spans, other_bounds = sides[1].of(pairs.right[batch])
            counts = texts[0].counts(spans).tocsr(), texts[1].counts(other_spans).tocsr()
            within = np.column_stack([other_bounds[:-1], other_bounds[1:]])[owners(bounds)]
            vectors = shared_vectors(counts, table)
            near = nearest(*vectors, CANDIDATES, ranges=within, exact=True, label="")
            links = _supported(Links.of(near))
            links = links.select(mutual_best(links) & (links.scores >= LEAST_SCORE))
            found.append((spans[links.left], other_spans[links.right], links.scores))
            advance(len(batch))
    first, second, scores = map(np.concatenate, zip(*found, strict=True))
    return Matches((first, second), np.minimum(scores / SURE_SCORE, 1) ** 3)


def given_sentences(texts: tuple[AnalysedTexts, AnalysedTexts]) -> Matches:
    """Each text with the other language's of the same number. Long ones are cut in step."""
    sizes = [np.diff(side.spans).ravel() for side in texts]
    pieces = -(-np.maximum(*sizes) // LONGEST) * (np.minimum(*sizes) > 0)
    text, piece = ranges(0 * pieces, pieces)
    first, second = (
        side.spans[text, :1] + size[text, None] * (piece[:, None] + [0, 1]) // pieces[text, None]
        for side, size in zip(texts, sizes, strict=True)
    )
    return Matches((first, second), np.ones(len(text), np.float32))


class _Sentences:
    def __init__(self, texts: AnalysedTexts):
        starts = texts.sentence_starts()
        pieces = -(-np.diff(starts, append=len(texts.tokens)) // LONGEST)
        sentences, piece = ranges(0 * pieces, pieces)
        starts = starts[sentences] + LONGEST * piece
        self._bounds = np.append(starts, len(texts.tokens))
        self._documents = np.searchsorted(self._bounds, texts.spans)

    def of(self, documents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The spans of these documents' sentences, and where each document's begin among them."""
        firsts, ends = self._documents[documents].T
        numbers = ranges(firsts, ends)[1]
        spans = np.column_stack([self._bounds[numbers], self._bounds[numbers + 1]])
        return spans, bounds_of(ends - firsts)


def _supported(links: Links) -> Links:
    """Favour runs of matches, which a translation has and an independent report lacks."""
    links = links.distinct()
    keys, scores = links.keys, links.scores.copy()
    step = (1 << 32) + 1  # from a link's key to that of the next sentences on both sides
    _, before, after = np.intersect1d(keys + step, keys, assume_unique=True, return_indices=True)
    scores[before] += SUPPORT * links.scores[after]
    scores[after] += SUPPORT * links.scores[before]
    return links._replace(scores=scores)
