"""Groups the hits of one search."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from clir.corpus.clustering.describing import Cluster, Head, describe
from clir.corpus.clustering.events import Events
from clir.corpus.clustering.terms import Terms
from clir.corpus.collection import Collection
from clir.corpus.translating import Translators
from clir.languages.codes import language_code
from clir.model import ClirError, Document

RELATED = 0.15  # hits are alike to begin with, and only what they don't all share is counted
MOST_CLUSTERS = 10  # more would be no easier to scan than the hits themselves
# The reader is waiting, so only the start of each hit is read, and only some terms are translated.
OPENING = 3000  # characters
LOOKUPS = 400  # terms a language

_translators = Translators(quiet=True)  # kept, since they remember the words of earlier searches


def organise(
    documents: Sequence[Document],
    languages: Sequence[str],
    label_language: str,
    *,
    query: str = "",
    k: int | None = None,
) -> list[Cluster]:
    """Clusters of ranked documents, in the order of their best hits.

    `languages` has one for each document. Labels avoid the words of `query`. There are at most
    k clusters or, by default, one for each event up to ten.
    """
    if k is not None and k < 1:
        raise ClirError("the number of clusters must be at least 1")
    if not documents:
        return []
    ranks: dict[str, list[int]] = {}
    hits = []
    for rank, (document, language) in enumerate(zip(documents, languages, strict=True)):
        ranks.setdefault(language_code(language), []).append(rank)
        hits.append(replace(document, id=str(rank), text=document.text[:OPENING]))
    parts = [
        Terms.of(Collection.of(language, [hits[rank] for rank in own]))
        for language, own in ranks.items()
    ]
    events = Events(parts, max(parts, key=len), _translators, LOOKUPS)
    if k is None and events.count(RELATED) > MOST_CLUSTERS:
        k = MOST_CLUSTERS
    labels = events.labels(k and min(k, len(hits)), least=RELATED)
    order = np.concatenate(list(ranks.values()))
    heads = [Head.of(hits[rank]) for rank in order]
    named = describe(parts, heads, labels, language_code(label_language), _translators, query)
    clusters = [replace(one, members=sorted(order[one.members].tolist())) for one in named]
    return sorted(clusters, key=lambda cluster: cluster.members[0])
