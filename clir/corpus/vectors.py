"""Texts of two languages as rows in one space, so that their cosine compares them."""

import numpy as np
from scipy import sparse

from clir.corpus.matrices.neighbours import blocks, heaviest
from clir.corpus.matrices.weights import (
    document_frequencies,
    inverse,
    scaled,
    unit_rows,
    with_weights,
)
from clir.runtime.threads import parallel_map

MatrixPair = tuple[sparse.csr_array, sparse.csr_array]  # one matrix a language

TRANSLATIONS = 3  # the most for a term: fainter ones add memory, and no accuracy
LEAST_SHARE = 0.15  # of a term's weight, for a translation to be kept
UNMATCHED = 0.4  # the weight of a term that the other side never shows
MOST_ENTRIES = 80_000_000  # in all: the texts of a larger corpus keep only their heaviest terms
LEAST_TERMS = 128  # a text keeps this many, however large the corpus
_BLOCK_ENTRIES = 300_000  # that a thread takes at a time


def shared_vectors(counts: MatrixPair, table: sparse.csr_array) -> MatrixPair:
    """Unit rows over the terms of both languages: a text's own, and their translations.

    `table` holds the evidence that a term of the first language translates one of the second.
    A term weighs log(1 + tf) * sqrt(idf), where tf counts its translations too.
    """
    tables = _shares(table), _shares(table.T)
    own = [document_frequencies(side) for side in counts]
    translated = [own[1] @ tables[1], own[0] @ tables[0]]
    frequencies = np.concatenate(own), np.concatenate(translated)
    texts = counts[0].shape[0] + counts[1].shape[0]
    idf = np.log((texts + 2) / (2 * np.maximum(*frequencies) + 0.5)).clip(0.01)
    # Both vectors carry the root, so a shared term counts by its idf.
    weights = np.sqrt(idf) * np.where(np.minimum(*frequencies) > 0, 1, UNMATCHED)
    same = [sparse.eye_array(side.shape[1], dtype=np.float32, format="csr") for side in counts]
    terms = max(MOST_ENTRIES // max(texts, 1), LEAST_TERMS)
    return (
        _project(counts[0], sparse.hstack([same[0], tables[0]], format="csr"), weights, terms),
        _project(counts[1], sparse.hstack([tables[1], same[1]], format="csr"), weights, terms),
    )


def _shares(table: sparse.sparray) -> sparse.csr_array:
    """Each term's best translations, with weights that sum to at most 1."""
    best = heaviest(table, TRANSLATIONS)
    shares = scaled(best, rows=inverse(np.maximum(best.sum(axis=1), 1)))
    return scaled(with_weights(shares, shares.data * (shares.data >= LEAST_SHARE)))


def _project(
    counts: sparse.csr_array, projection: sparse.csr_array, weights: np.ndarray, terms: int
) -> sparse.csr_array:
    def project(part: slice) -> sparse.csr_array:
        block = counts[part] @ projection
        block = unit_rows(with_weights(block, np.log1p(block.data) * weights[block.indices]))
        return heaviest(block, terms) if block.nnz > terms * block.shape[0] else block

    weights = weights.astype(np.float32)
    size = 1 + counts.shape[0] * _BLOCK_ENTRIES // (counts.nnz + 1)
    parts = blocks(counts.shape[0], size) or [slice(0)]
    return sparse.vstack(parallel_map(project, parts), format="csr")
