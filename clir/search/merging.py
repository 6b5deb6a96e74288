"""One list from several collections."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from clir.engines.weighting import bm25_idf
from clir.model import Engine, Query, Ranking
from clir.search.importance import group_frequencies


def share_statistics(engines: Sequence[Engine], queries: list[list[Query]]) -> list[list[Query]]:
    """Make BM25 scores comparable: a source word gets one idf, from all its translations.

    `queries[e][t]` is topic t for engine e. Groups correspond where they translate the same span.
    """
    total = sum(map(len, engines))
    frequencies = [group_frequencies(q, engine) for engine, q in zip(engines, queries, strict=True)]
    concepts = [
        [(t, group.span or (e, g)) for t, q in enumerate(own) for g, group in enumerate(q.groups)]
        for e, own in enumerate(queries)
    ]
    held: dict[object, float] = defaultdict(float)
    searched: dict[object, int] = defaultdict(int)
    for engine, names, values in zip(engines, concepts, frequencies, strict=True):
        for name, value in dict(zip(names, values.tolist(), strict=True)).items():
            held[name] += value
            searched[name] += len(engine)

    shared = []
    for engine, own, names, values in zip(engines, queries, concepts, frequencies, strict=True):
        pooled = np.array([held[name] * total / max(searched[name], 1) for name in names])
        factors = iter((bm25_idf(pooled, total) / bm25_idf(values, len(engine))).tolist())
        shared.append(
            [
                replace(
                    q, groups=tuple(replace(g, weight=g.weight * next(factors)) for g in q.groups)
                )
                for q in own
            ]
        )
    return shared


def id_prefixes(engines: Sequence[Engine]) -> list[str]:
    """ "es:", "en:", "en2:" and so on if any id is in two collections, and otherwise nothing."""
    seen: set[str] = set()
    for engine in engines:
        ids = set(engine.ids())
        if not seen.isdisjoint(ids):
            break
        seen |= ids
    else:
        return [""] * len(engines)
    prefixes, uses = [], Counter[str]()
    for engine in engines:
        uses[engine.language] += 1
        repeat = uses[engine.language]
        prefixes.append(f"{engine.language}{repeat if repeat > 1 else ''}:")
    return prefixes


def merge(rankings: Sequence[Ranking], prefixes: Sequence[str], k: int) -> Ranking:
    """The best k of all. In the result, `numbers` says which ranking each document came from."""
    ids = [prefix + id for r, prefix in zip(rankings, prefixes, strict=True) for id in r.ids]
    scores = np.concatenate([ranking.scores for ranking in rankings])
    origins = np.arange(len(rankings)).repeat([len(ranking.ids) for ranking in rankings])
    return Ranking(ids, scores, origins).sorted().top(k)
