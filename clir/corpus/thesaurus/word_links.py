"""Which word translates which, within matching sentences."""

import numpy as np
from scipy import sparse

from clir.analysis.matrix import AnalysedTexts
from clir.corpus.links import Links
from clir.corpus.matrices.neighbours import arrays, blocks, nearest
from clir.corpus.matrices.weights import scaled, unit_rows, with_weights
from clir.corpus.thesaurus.link_kernel import Side, link_words
from clir.corpus.thesaurus.sentences import Matches
from clir.runtime.progress import progress
from clir.runtime.ragged import ranges
from clir.runtime.threads import parallel_map

ROUNDS = 4  # of expectation and maximisation
CANDIDATES = 30  # terms of the other language that each term may be linked to
CANDIDATES_BACK = 4  # more, from the other side, so that each of its terms has some
LEAST_CHANCE = 0.02  # of a link that is kept
_PARTS = 4  # fixed, so that sums are added in the same order on every machine


def linked_words(
    texts: tuple[AnalysedTexts, AnalysedTexts], matches: Matches, prior: sparse.csr_array
) -> Links:
    """Links between tokens, by their place in `texts`, with the chance that each is right.

    This is IBM Model 1 with a preference for the diagonal, trained in both directions at once.
    `prior` counts as links already seen.
    """
    spans = matches.spans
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
    found = np.flatnonzero(chances > LEAST_CHANCE)
    chances *= matches.weights.repeat(np.diff(source[1]).ravel())
    return Links(places[found], other_places[links[found]], chances[found])


def _content(texts: AnalysedTexts, spans: np.ndarray) -> tuple[Side, np.ndarray]:
    """The sentences without their stop words, and the place of each word that is left."""
    sentences, places = ranges(*spans.T)
    terms = texts.word_terms[texts.token_words[places]]
    kept = np.flatnonzero(terms >= 0)
    bounds = np.searchsorted(sentences[kept], np.arange(len(spans))[:, None] + [0, 1])
    counts = np.bincount(terms[kept], minlength=len(texts.terms)).astype(np.float32)
    return (terms[kept], bounds, counts + np.float32(1)), places[kept]


def _first_guess(
    texts: tuple[AnalysedTexts, AnalysedTexts],
    spans: tuple[np.ndarray, np.ndarray],
    counts: np.ndarray,
    other_counts: np.ndarray,
) -> sparse.csr_array:
    """Candidate links: each term's closest by the cosine of their sentences."""
    first, second = (unit_rows(texts[n].counts(spans[n]).T) for n in (0, 1))
    cosines = nearest(first, second, CANDIDATES, exact=True).matrix(second.shape[0])
    back = nearest(second, first, CANDIDATES_BACK, exact=True).matrix(first.shape[0])
    cosines = cosines.maximum(back.T)
    squares = with_weights(cosines, cosines.data**2)
    return scaled(squares, np.sqrt(counts - 1), np.sqrt(other_counts - 1))
