"""Makes the scores of several collections comparable, as if they were one.

A source word gets one weight, and one idf from the passages that hold any of its translations in
any collection. Its best translation counts nearly as much as the word itself, or else the
documents in the query's own language would crowd out the others.
"""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from clir.engines.weighting import bm25_idf
from clir.model import Group, Query
from clir.search.stages.candidates import Batch, Stage
from clir.search.stages.importance import group_frequencies

PARITY = 0.6  # p is divided by this power of the best p. At 1, translations would be favoured


class _Use(NamedTuple):
    """A source word's group in one collection."""

    weight: float
    frequency: float
    passages: int


def balance(batch: Batch) -> None:
    uses: dict[object, dict[int, _Use]] = defaultdict(dict)  # by topic and word, then collection
    for c, found in enumerate(batch.collections):
        found.queries = [replace(q, groups=tuple(map(_at_par, q.groups))) for q in found.queries]
        frequencies = iter(group_frequencies(found.queries, found.engine).tolist())
        for topic, query in enumerate(found.queries):
            for word, group in zip(_words(query, c), query.groups, strict=True):
                uses[topic, word][c] = _Use(group.weight, next(frequencies), len(found.engine))

    everything = sum(len(found.engine) for found in batch.collections)
    for c, found in enumerate(batch.collections):
        for topic, query in enumerate(found.queries):
            weights = [_weight(uses[topic, word], c, everything) for word in _words(query, c)]
            groups = [replace(g, weight=w) for g, w in zip(query.groups, weights, strict=True)]
            found.queries[topic] = replace(query, groups=tuple(groups))


STAGE = Stage(balance, lambda batch: len(batch.collections) > 1 and batch.settings.model == "bm25")


def _at_par(group: Group) -> Group:
    best = (max(group.alternatives.values(), default=0) or 1) ** PARITY
    return replace(group, alternatives={text: p / best for text, p in group.alternatives.items()})


def _words(query: Query, collection: int) -> list[object]:
    """A name for each group. The first for a span of the topic has the same in every collection."""
    spans = [group.span for group in query.groups]
    return [
        span if span and span not in spans[:n] else (collection, n, None)
        for n, span in enumerate(spans)
    ]


def _weight(uses: dict[int, _Use], collection: int, everything: int) -> float:
    weights, frequencies, sizes = zip(*uses.values(), strict=True)
    share, own = sum(frequencies) / max(sum(sizes), 1), uses[collection]
    wanted = fmean(weights) * bm25_idf(share * everything, everything)
    return float(wanted / bm25_idf(own.frequency, own.passages))  # the engine multiplies by that
