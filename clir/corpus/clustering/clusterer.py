"""Clusters a whole corpus, by the default method or the paper's."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from clir.corpus.clustering.classic.method import Classic, TaggedCorpus
from clir.corpus.clustering.describing import Cluster, Head, describe
from clir.corpus.clustering.events import Events
from clir.corpus.clustering.labels import by_size
from clir.corpus.clustering.terms import Terms
from clir.corpus.collection import UNGROUPED, Corpus, Documents
from clir.corpus.translating import Specs, Translators
from clir.evaluation.clusters import ClusterScores, score_clusters
from clir.formats.io.files import FilePath
from clir.formats.trec.groups import read_groups
from clir.languages.codes import language_code
from clir.model import ClirError, Document, as_specs

Gold = Mapping[str, str] | FilePath | np.ndarray  # ids' groups, their file, or `gold_labels`

TOPICS_ALONE = "the default method chooses the topics. Leave out --topics, or -k and --classic"

log = logging.getLogger("clir")


class Clusterer:
    """A corpus, analysed once, that can be clustered in many ways.

    Words are translated into `pivot`, by default the first language. Only with a `tagger` are the
    texts kept and tagged, which the classic method needs.
    """

    def __init__(
        self,
        documents: Documents,
        pivot: str | None = None,
        translator: Specs = (),
        tagger: str | None = None,
    ):
        if not (languages := list(map(language_code, documents))):
            raise ClirError("there are no documents to cluster")
        self.pivot = language_code(pivot) if pivot else languages[0]
        if self.pivot not in languages:
            raise ClirError(f"the pivot must be a language of the corpus: {', '.join(languages)}")
        self.translators = Translators(translator or (["wordnet"] if tagger else []))
        for language in languages:  # so that a missing resource is found before the long read
            self.translators.between(language, self.pivot)
        kept = {language: list(own) for language, own in documents.items()} if tagger else {}
        self.heads: list[Head] = []
        streams = {code: self._noting_heads(own) for code, own in (kept or documents).items()}
        self.corpus = Corpus.of(streams)
        if not len(self.corpus):
            raise ClirError("there are no documents to cluster")
        if tagger:
            texts = dict(zip(languages, kept.values(), strict=True))
            self.tagged = TaggedCorpus(texts, self.pivot, self.translators, tagger)

    def _noting_heads(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            self.heads.append(Head.of(document))
            yield document

    @cached_property
    def parts(self) -> list[Terms]:
        return list(map(Terms.of, self.corpus.collections))

    @cached_property
    def events(self) -> Events:
        pivot = self.parts[self.corpus.languages.index(self.pivot)]
        return Events(self.parts, pivot, self.translators)

    def cluster(
        self, k: int | None = None, classic: Classic | None = None, seed: int = 0
    ) -> "Clustering":
        if k is not None and not 1 <= k <= len(self.corpus):
            raise ClirError(
                f"cannot make {k:,} clusters of {len(self.corpus):,} documents. "
                f"Give -k from 1 to {len(self.corpus):,}, or leave it out"
            )
        if classic is None:
            return Clustering(self, by_size(self.events.labels(k, seed)), self.events.filled)
        if k is None:
            k = self.events.count()
            log.info(f"The classic method needs -k. Taking the default method's choice, {k:,}.")
        labels, filled = self.tagged.labels(classic, k, seed)
        return Clustering(self, by_size(labels), filled)

    def topics(self, seed: int = 0) -> "Clustering":
        return Clustering(self, by_size(self.events.topics(seed)), self.events.filled)

    def gold_labels(self, gold: Gold, path: FilePath | None = None) -> np.ndarray:
        """Each document's gold group, or UNGROUPED. `path` is where a mapping was read."""
        if isinstance(gold, np.ndarray):
            return gold
        groups, path = (gold, path) if isinstance(gold, Mapping) else (read_groups(gold), gold)
        labels = self.corpus.labels(groups, path)
        if len(missing := np.flatnonzero(labels == UNGROUPED)):
            log.warning(
                f"{path or 'Gold'}: {len(missing):,} of {len(labels):,} documents have no group, "
                f"such as {self.corpus.names[missing[0]]!r}. They are clustered but not scored."
            )
        return labels


@dataclass
class Clustering:
    """`labels` has a cluster for each document, language by language. Cluster 0 is the largest."""

    clusterer: Clusterer
    labels: np.ndarray
    filled: np.ndarray  # whether the document had anything to be compared by

    @property
    def count(self) -> int:
        return int(self.labels.max()) + 1

    @property
    def ids(self) -> list[str]:
        """Each document's id, or its `lang:id` if ids clash across languages."""
        return self.clusterer.corpus.names

    @property
    def groups(self) -> dict[str, str]:
        """Each id's group, as a GROUPS file holds them."""
        return self.clusterer.corpus.groups(self.labels)

    def clusters(self, language: str | None = None, most: int | None = None) -> list[Cluster]:
        """The `most` largest, or all, with labels in `language`: by default, the pivot.

        Members are positions in `ids`.
        """
        own = self.clusterer
        language = language_code(language or own.pivot)
        # The user's translators lead into the pivot, and may lead nowhere else.
        translators = own.translators if language == own.pivot else Translators()
        return describe(own.parts, own.heads, self.labels, language, translators, most=most)

    def scores(self, gold: Gold) -> ClusterScores:
        """Agreement with the gold, over the documents that it names."""
        corpus = self.clusterer.corpus
        truth = self.clusterer.gold_labels(gold)
        languages = np.repeat(corpus.languages, list(map(len, corpus.collections)))
        judged = truth != UNGROUPED
        return score_clusters(*(row[judged].tolist() for row in (self.labels, truth, languages)))

    def report_empty(self) -> None:
        if len(empty := np.flatnonzero(~self.filled)):
            log.warning(
                f"{len(empty):,} of {len(self.labels):,} documents have no features to compare, "
                f"such as {self.ids[empty[0]]!r}. They are kept, but their group means nothing."
            )


def cluster(
    documents: Documents,
    k: int | None = None,
    *,
    topics: bool = False,
    classic: Classic | bool = False,
    pivot: str | None = None,
    translator: str | Specs = (),
    seed: int = 0,
) -> Clustering:
    """Cluster each language's documents together: into k clusters, events or broad topics."""
    if topics and (k or classic):
        raise ClirError(TOPICS_ALONE)
    method = Classic() if classic is True else classic or None
    clusterer = Clusterer(documents, pivot, as_specs(translator), method.tagger if method else None)
    found = clusterer.topics(seed) if topics else clusterer.cluster(k, method, seed)
    found.report_empty()
    return found
