"""Average-link clustering of a graph of similarities, in which a missing edge counts as 0."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from clir.corpus.clustering.linkage_kernel import END, agglomerate


class Dendrogram(NamedTuple):
    """Merges, the most similar first. Parts of the graph that no edge joins are never merged."""

    size: int
    pairs: np.ndarray  # a member of each of the two clusters
    heights: np.ndarray  # their mean similarity

    def cut(self, merges: int) -> np.ndarray:
        """Each member's cluster after the first so many merges."""
        pairs = self.pairs[:merges].T
        forest = sparse.csr_array((np.ones(pairs.shape[1]), pairs), shape=(self.size, self.size))
        return connected_components(forest, directed=False)[1]


def average_link(graph: sparse.csr_array) -> Dendrogram:
    """The graph must be symmetric, with positive weights."""
    size = graph.shape[0]
    ends = np.column_stack([graph.indptr[:-1], graph.indptr[1:] - 1]).astype(np.int64)
    linked = np.diff(graph.indptr) > 0
    following = np.arange(1, graph.nnz + 1, dtype=np.int32)
    following[ends[linked, 1]], ends[~linked] = END, END
    edges = following, graph.indices.astype(np.int32), graph.data.astype(np.float64)
    pairs, heights = np.empty((size, 2), np.int32), np.empty(size)
    merges = agglomerate(edges, ends, pairs, heights)
    order = np.argsort(-heights[:merges], kind="stable")
    return Dendrogram(size, pairs[order], heights[order])
