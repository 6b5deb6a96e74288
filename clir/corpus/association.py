"""Terms that occur in the same aligned units, beyond what chance explains."""

import numpy as np
from scipy import sparse

from clir.corpus.links import Links
from clir.corpus.matrices.neighbours import nearest_both_ways
from clir.corpus.matrices.weights import document_frequencies, scaled, unit_rows, with_weights
from clir.corpus.vectors import MatrixPair
from clir.runtime.ragged import owners

LEAST_PAIRS = 2  # that a term must occur in
MOST_PAIRS = 30_000  # that are learned from
CANDIDATES = 12  # terms of the other language that each term is tested against
CHANCE = 1.5  # units: any two rare terms may share this many by accident
SURE = 0.25  # the correlation that counts as much as a dictionary's entry


def associations(counts: MatrixPair, pairs: Links) -> sparse.csr_array:
    """Terms by terms: evidence from the correlation of their weights over paired documents.

    evidence = (max(r - CHANCE / sqrt(df1 * df2), 0) / SURE) ^ 3, where r is Pearson's correlation.
    """
    units = counts[0][pairs.left[:MOST_PAIRS]], counts[1][pairs.right[:MOST_PAIRS]]
    sizes = [document_frequencies(side) for side in units]
    rows = [unit_rows(with_weights(side, np.log1p(side.data))) for side in units]
    first, second = (
        unit_rows(scaled(side, columns=size >= LEAST_PAIRS).T)
        for side, size in zip(rows, sizes, strict=True)
    )
    found = nearest_both_ways(first, second, CANDIDATES, "Relating terms")
    left, right = owners(found.indptr), found.indices
    # Of unit vectors x and y over n units, r = (x.y - ab) / sqrt((1 - a²)(1 - b²)), where a and b
    # are their sums over sqrt(n).
    a, b = (side.sum(axis=1) / np.sqrt(side.shape[1] + 1) for side in (first, second))
    a, b = a[left], b[right]
    correlations = (found.data - a * b) / np.sqrt((1 - a**2) * (1 - b**2))
    discounted = correlations - CHANCE / np.sqrt(sizes[0][left] * sizes[1][right])
    return scaled(with_weights(found, (discounted.clip(0) / SURE) ** 3))
