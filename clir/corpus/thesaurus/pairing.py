"""From groups of any size to pairs of documents."""

import numpy as np
from scipy import sparse

from clir.corpus.collection import grouped
from clir.corpus.links import Links, greedy
from clir.corpus.matrices.neighbours import nearest
from clir.corpus.vectors import MatrixPair, shared_vectors

CANDIDATES = 5  # partners that are scored for each document


def pairs_within(labels: list[np.ndarray], counts: MatrixPair, seeds: sparse.csr_array) -> Links:
    """Pair each group's closest documents, so that a broad or chained group blurs nothing."""
    left, right = map(grouped, labels)
    groups, other_groups = labels[0][left], labels[1][right]
    if len(left) == len(right) == groups[-1] + 1:  # they are pairs already
        return Links(left, right, np.ones(len(left)))
    ranges = np.searchsorted(other_groups, np.column_stack([groups, groups + 1]))
    vectors = shared_vectors((counts[0][left], counts[1][right]), seeds)
    near = nearest(*vectors, CANDIDATES, ranges=ranges, label="Pairing documents")
    near.numbers[:, 0] = np.maximum(near.numbers[:, 0], ranges[:, 0])  # even with no word in common
    pairs = greedy(Links.of(near))
    return Links(left[pairs.left], right[pairs.right], pairs.scores)
