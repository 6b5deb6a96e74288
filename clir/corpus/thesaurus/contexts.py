"""Terms that keep the same company in their own languages (Rapp 1999).

This is the best evidence where documents tell the same stories but translate no sentence.
"""

import numpy as np
from scipy import sparse

from clir.analysis.matrix import AnalysedTexts
from clir.corpus.links import Links, mutual_best
from clir.corpus.matrices.neighbours import nearest_both_ways, similarities
from clir.corpus.matrices.weights import scaled, unit_rows, with_weights
from clir.runtime.ragged import owners

WINDOW = 6  # content words on either side
LEAST_COUNT = 5  # occurrences, for a term's company to say anything
MOST_WORDS = 8_000_000  # of each language: a larger collection is sampled
CANDIDATES = 15  # terms of the other language that each term is compared with
FEW_CONTEXTS = 60  # a term with this many has its squared length halved
ANCHOR = 0.3  # the evidence that makes two terms one context in both languages
SEED_BONUS = 0.3  # what a seed adds to the cosine of two terms' contexts
RELATED_BONUS = 0.075  # and what their correlation over documents adds
TEMPERATURE = 0.04  # a score that is higher by this much is e times as likely
UNMATCHED = 0.12  # the score of having no translation


def translations_by_context(
    texts: tuple[AnalysedTexts, AnalysedTexts], seeds: sparse.csr_array, related: sparse.csr_array
) -> sparse.csr_array:
    """Terms by terms: the chance that one translates the other."""
    known = (seeds + related).tocoo()
    links = Links(known.row, known.col, known.data)
    anchors = links.select(mutual_best(links) & (links.scores >= ANCHOR))
    first = _shrunk(_company(texts[0])[:, anchors.left])
    second = _shrunk(_company(texts[1])[:, anchors.right])
    candidates = nearest_both_ways(first, second, CANDIDATES, "Comparing contexts") + known.tocsr()
    candidates.data = similarities(first, second, owners(candidates.indptr), candidates.indices)
    scores = candidates + SEED_BONUS * seeds.minimum(2) + RELATED_BONUS * related.power(1 / 3)
    return _competed(scores)


def _company(texts: AnalysedTexts) -> sparse.csr_array:
    """Terms by terms: positive pointwise mutual information of being close together.

    PPMI = max(log(met / expected), 0). Words that are g apart meet with the weight 1 / sqrt(g).
    """
    spans = texts.spans[:: 1 + len(texts.tokens) // MOST_WORDS]
    terms = texts.word_terms[np.concatenate([texts.token_words[a:b] for a, b in spans.tolist()])]
    terms, shape = terms[terms >= 0], (len(texts.terms),) * 2
    terms = terms[np.bincount(terms)[terms] >= LEAST_COUNT]
    met = sparse.csr_array(shape, dtype=np.float32)
    for gap in range(1, WINDOW + 1):
        weights = np.full(len(terms[gap:]), gap**-0.5, np.float32)
        met += sparse.csr_array((weights, (terms[:-gap], terms[gap:])), shape)
    met += met.T
    totals = met.sum(axis=1)
    shares = totals**0.75 / max((totals**0.75).sum(), 1)  # smoothed, or rare contexts would win
    expected = totals[owners(met.indptr)] * shares[met.indices]
    return scaled(with_weights(met, np.log(met.data / (expected + 0.5)).clip(0)))


def _shrunk(contexts: sparse.csr_array) -> sparse.csr_array:
    """Unit rows, but shorter for a term with few contexts, which may agree by accident."""
    sizes = np.diff(contexts.indptr)
    return scaled(unit_rows(contexts), np.sqrt(sizes / (sizes + FEW_CONTEXTS)))


def _competed(scores: sparse.csr_array) -> sparse.csr_array:
    """Sinkhorn's balancing: no term, however close to many, can be the translation of them all."""
    odds = with_weights(scores, np.exp((scores.data.astype(float) - UNMATCHED) / TEMPERATURE))
    columns = np.ones(odds.shape[1])
    for _ in range(3):
        rows = 1 / (1 + odds @ columns)
        columns = 1 / (1 + rows @ odds)
    chances = odds.data * rows[owners(odds.indptr)] * columns[odds.indices]
    return scaled(with_weights(odds, chances * (chances > 0.01)))
