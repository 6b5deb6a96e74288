"""What a reader is shown of each cluster."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from scipy import sparse

from clir.corpus.clustering.naming.phrases import opening_of
from clir.corpus.clustering.naming.voting import Ballot, labels_of
from clir.corpus.clustering.terms import Terms, rarity
from clir.corpus.matrices.neighbours import similarities
from clir.corpus.matrices.weights import one_hot, scaled, unit_rows, with_weights
from clir.corpus.translating import Translators
from clir.model import Document
from clir.runtime.ragged import bounds_of

HEADLINE = 12  # a document's first words, which count extra towards a label
UNTITLED = 80  # characters that stand in for a missing title
SAMPLE = 10  # a cluster's most central documents in each language, whose phrases may name it


class Cluster(Struct, frozen=True):
    """`members` are positions among the documents given. `title` is the most central one's.

    `label` is "" if the documents have no phrase that is fit for one.
    """

    label: str
    members: list[int]
    sizes: dict[str, int]  # by language
    title: str


class Head(NamedTuple):
    """All that is kept of a document's text."""

    title: str
    opening: str

    @classmethod
    def of(cls, document: Document) -> "Head":
        if not (title := " ".join(document.title.split())):
            title = " ".join(document.text[: 10 * UNTITLED].split())
            title = title if len(title) <= UNTITLED else title[:UNTITLED].rsplit(" ", 1)[0] + "…"
        return cls(title, opening_of(document))


def describe(
    parts: Sequence[Terms],
    heads: Sequence[Head],
    labels: np.ndarray,
    language: str,
    translators: Translators,
    query: str = "",
    most: int | None = None,
) -> list[Cluster]:
    """The first `most` clusters, named in `language` by words other than the query's."""
    count, starts = int(labels.max()) + 1, bounds_of(list(map(len, parts)))
    ballots, members, centralities = [], [], []
    for part, start, own in zip(parts, starts, np.split(labels, starts[1:-1]), strict=False):
        term_scores, centrality = _summary(part, own, count)
        order, ends = np.lexsort((-centrality, own)), np.bincount(own, minlength=count).cumsum()
        members.append([row.tolist() for row in np.split(start + order, ends[:-1])[:most]])
        openings = [[heads[n].opening for n in row[:SAMPLE]] for row in members[-1]]
        ballots.append(Ballot(part, openings, term_scores))
        if part.language == language:  # a title in the reader's language comes before any other
            centrality = centrality + len(labels) * (centrality > 0)
        centralities.append(centrality)
    centrality, clusters = np.concatenate(centralities), []
    names = labels_of(ballots, language, translators, query)
    for name, *rows in zip(names, *members, strict=True):
        everyone = sorted(chain(*rows))
        sizes = {part.language: len(row) for part, row in zip(parts, rows, strict=True) if row}
        title = heads[everyone[centrality[everyone].argmax()]].title
        clusters.append(Cluster(name, everyone, sizes, title))
    return clusters


def _summary(part: Terms, labels: np.ndarray, count: int) -> tuple[sparse.csr_array, np.ndarray]:
    """How well each term describes each cluster, and how typical of its own each document is.

    A term scores its summed weight in the cluster, times the root of the share of its documents
    that lie there. A document is typical by its cosine with the cluster's sum.
    """
    texts = part.texts
    headlines = texts.counts(np.minimum(texts.spans, texts.spans[:, :1] + HEADLINE))
    wordlike = np.array([len(term) > 1 and not term[0].isdigit() for term in texts.terms])
    factors = rarity(part.frequencies, len(part)) * wordlike
    rows = unit_rows(scaled(part.weights + headlines, columns=factors))
    members = one_hot(labels, count).T.tocsr()
    sums = members @ rows
    holders = members @ with_weights(rows, np.ones(rows.nnz, np.float32))
    shares = scaled(holders, columns=1 / (part.frequencies + 2))
    order = np.argsort(labels, kind="stable")
    centrality = np.empty(len(part), np.float32)
    centrality[order] = similarities(sums, rows, labels[order], order)
    return sums * shares.sqrt(), centrality
