"""The default method: average link over the similarities of translated documents."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

import numpy as np
from scipy import sparse

from clir.corpus.clustering.direct import MOST_CELLS, refine
from clir.corpus.clustering.graph import modularity, profiles, similarity_graph
from clir.corpus.clustering.labels import by_size, with_empty
from clir.corpus.clustering.linkage import average_link
from clir.corpus.clustering.space import shared_space
from clir.corpus.clustering.terms import Terms
from clir.corpus.matrices.weights import one_hot, scaled
from clir.corpus.translating import Translators

LOOKUPS = 30_000  # terms of a language that are put to the translator
SAME_EVENT = 0.22  # the least mean similarity between two halves of one event
MOST_TOPICS = 30  # more would be no overview
BROAD = 10  # documents a cluster, from which clusters are topics and no longer events
STRAY = 0.1  # a broad cluster under this share of the mean size holds only strays
CUTS = 60  # of the tree that are tried, at sizes evenly spaced in their logarithm
WIDEST_PROFILE = 200  # neighbours, by which a document is placed among broad clusters


class Events:
    """The hierarchy of a corpus's documents, which can be cut into any number of clusters."""

    def __init__(
        self, parts: Sequence[Terms], pivot: Terms, translators: Translators, lookups: int = LOOKUPS
    ):
        self.filled = np.concatenate([np.diff(part.weights.indptr) > 0 for part in parts])
        vectors = shared_space([part for part in parts if len(part)], pivot, translators, lookups)
        graph = similarity_graph(vectors, np.concatenate([part.days for part in parts]))
        self._graph = graph[self.filled][:, self.filled]
        self._dendrogram = average_link(self._graph)

    def count(self, least: float = SAME_EVENT) -> int:
        """How many clusters are less alike than `least`. A document without words is one."""
        return len(self.filled) - int(np.count_nonzero(self._dendrogram.heights >= least))

    def labels(self, k: int | None = None, seed: int = 0, least: float = SAME_EVENT) -> np.ndarray:
        """A label for each document: k clusters or, by default, one for each event."""
        size, empty = self._dendrogram.size, np.count_nonzero(~self.filled)
        wanted = min(k, size) if k else self.count(least) - int(empty)
        labels = self._dendrogram.cut(size - wanted)
        # Where nothing joins the graph's parts, the smallest ones share the last cluster.
        labels = np.minimum(by_size(labels), wanted - 1)
        if k and size >= BROAD * wanted and 0 < size * wanted <= MOST_CELLS:
            labels = self._broadened(labels, wanted, seed)
        return with_empty(labels, self.filled, k or self.count(least))

    def topics(self, seed: int = 0) -> np.ndarray:
        """A label for each document, from higher up the tree. A topic is made of whole events.

        There are as many as the cut with the highest modularity has clusters of some size.
        """
        events, size = self.labels(), self._dendrogram.size
        if not self._graph.nnz:
            return events
        cuts = (cut for cut in self._cuts(1) if cut.max() <= events.max())
        sizes = np.bincount(max(cuts, key=partial(modularity, self._capped), default=events))
        count = int(np.count_nonzero(sizes >= STRAY * size / len(sizes)))
        topics = self.labels(min(count, MOST_TOPICS), seed)
        members = one_hot(events, events.max() + 1).T @ one_hot(topics, topics.max() + 1)
        return members.tocsr().argmax(axis=1)[events]

    def _broadened(self, labels: np.ndarray, k: int, seed: int) -> np.ndarray:
        """Average link spends clusters on strays, so cut lower, until k have some size.

        The strays join the closest of those, and then single documents move to raise I2.
        """
        size, graph = len(labels), self._capped
        for lower in self._cuts(k):
            if (sizes := np.bincount(lower)[:k])[-1] >= STRAY * size / k:
                members = one_hot(np.where(lower < k, lower, -1), k)
                closeness = scaled(graph @ members, columns=1 / sizes)
                labels = np.where(lower < k, lower, closeness.argmax(axis=1))
                break
        rows = profiles(graph, min(size // k, WIDEST_PROFILE))
        return refine(rows, labels, np.random.default_rng(seed))[1]

    def _cuts(self, fewest: int) -> Iterator[np.ndarray]:
        """Ever more clusters, numbered from the largest."""
        size = self._dendrogram.size
        for count in np.unique(np.geomspace(fewest, size, CUTS).round().astype(int)).tolist():
            yield by_size(self._dendrogram.cut(size - count))

    @cached_property
    def _capped(self) -> sparse.csr_array:
        """Without the great weights that hold copies together, which would outweigh all else."""
        return self._graph.minimum(1)
