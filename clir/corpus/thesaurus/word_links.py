"""Which word translates which, within matching passages."""

import numpy as np
from scipy import sparse

from clir.analysis.matrix import AnalysedTexts
from clir.corpus.matching import Links
from clir.corpus.neighbours import arrays, blocks, nearest
from clir.corpus.thesaurus.link_kernel import Side, link_words
from clir.corpus.thesaurus.passages import Passages
from clir.corpus.weights import scaled, unit_rows, with_weights
from clir.runtime.progress import progress
from clir.runtime.threads import parallel_map

ROUNDS = 4
CANDIDATES = 30
_PARTS = 4  # fixed, so that sums are added in the same order on every machine


def linked_words(
    texts: tuple[AnalysedTexts, AnalysedTexts],
    passages: Passages,
    prior: sparse.csr_array,
) -> Links:
    """Links between tokens, by their place in `texts`, with the chance that each is right.

    This is IBM Model 1 with a preference for the diagonal, trained in both directions at once.
    `prior` counts as links already seen.
    """
    spans = passages.spans
    (source, places), (target, other_places) = map(_content, texts, spans)
    table = _first_guess(texts, spans, source[2], target[2]) + prior
    links, chances = np.zeros(len(places), np.int64), np.zeros(len(places), np.float32)

    def expect(part: slice) -> np.ndarray:
        expected = np.zeros(table.nnz, np.float32)
        sides = [(terms, bounds[part], counts) for terms, bounds, counts in (source, target)]
        link_words(sides[0], sides[1], arrays(table), expected, links, chances)
        return expected

    parts = blocks(len(spans[0]), 1 + len(spans[0]) // _PARTS)
    with progress("Linking words", ROUNDS) as advance:
        for _ in range(ROUNDS if parts else 0):
            chances[:] = 0
            expected = np.sum(parallel_map(expect, parts), axis=0)
            table = with_weights(table, expected * (expected > 1e-3)) + prior
            advance(1)
    found = np.flatnonzero(chances > 0.02)
    chances *= passages.weights.repeat(np.diff(source[1]).ravel())
    return Links(places[found], other_places[links[found]], chances[found])


def _content(texts: AnalysedTexts, spans: np.ndarray) -> tuple[Side, np.ndarray]:
    """The passages without their stop words, and the place of each word that is left."""
    sizes = spans[:, 1] - spans[:, 0]
    ends = np.cumsum(sizes)
    places = np.arange(sizes.sum()) + (spans[:, 1] - ends).repeat(sizes)
    terms = texts.word_terms[texts.token_words[places]]
    kept = np.flatnonzero(terms >= 0)
    bounds = np.searchsorted(kept, np.column_stack([ends - sizes, ends]))
    counts = np.bincount(terms[kept], minlength=len(texts.terms)).astype(np.float32)
    return (terms[kept], bounds, counts + np.float32(1)), places[kept]


def _first_guess(
    texts: tuple[AnalysedTexts, AnalysedTexts],
    spans: tuple[np.ndarray, np.ndarray],
    counts: np.ndarray,
    other_counts: np.ndarray,
) -> sparse.csr_array:
    """Candidate links: each term's closest by the cosine of their passages."""
    first, second = (
        unit_rows(side.counts(part).T) for side, part in zip(texts, spans, strict=True)
    )
    cosines = nearest(first, second, CANDIDATES, exact=True).matrix(second.shape[0])
    cosines = cosines.maximum(nearest(second, first, 4, exact=True).matrix(first.shape[0]).T)
    squares = with_weights(cosines, cosines.data**2)
    return scaled(squares, np.sqrt(counts - 1), np.sqrt(other_counts - 1))
