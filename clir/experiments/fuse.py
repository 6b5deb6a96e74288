"""Several runs as one. A document scores the weighted sum of what each run gives it.

rrf  1 / (60 + rank): reciprocal rank fusion (Cormack, Clarke and Büttcher 2009)
sum  its score, scaled from 0 to 1 within the topic: CombSUM (Fox and Shaw 1994; Lee 1997)
mnz  the same, and the sum is multiplied by the number of runs that found it: CombMNZ
"""

import logging
import math
from collections.abc import Sequence
from itertools import chain

import numpy as np

from clir.experiments.batch import BatchRun
from clir.experiments.recipe import Recipe
from clir.formats.io.values import escape_ids
from clir.formats.trec.given import GivenRun, as_run
from clir.formats.trec.qrels_and_runs import Run
from clir.formats.trec.topic_ids import match_ids
from clir.model import ClirError, Ranking

METHODS = ("rrf", "sum", "mnz")
RRF_K = 60  # how slowly a rank's worth falls, as its authors set it

log = logging.getLogger("clir")


def fuse(
    runs: Sequence[GivenRun],
    method: str = "rrf",
    *,
    weights: Sequence[float] | None = None,
    rrf_k: float | None = None,
    k: int | None = None,
) -> BatchRun:
    """Every topic of any run, with its best k documents: by default, all."""
    if not isinstance(runs, list | tuple) or len(runs) < 2:
        raise ClirError("give a list of two runs or more to fuse")
    if method not in METHODS:
        raise ClirError(f"unknown method {method!r}; choose from {', '.join(METHODS)}")
    weights = [1.0] * len(runs) if weights is None else list(map(float, weights))
    if len(weights) != len(runs) or not all(0 < weight <= 1e6 for weight in weights):
        raise ClirError(f"give {len(runs)} weights, one for each run, above 0 and up to a million")
    if rrf_k is not None and not (method == "rrf" and 0 <= rrf_k < math.inf):
        raise ClirError("--rrf-k must be 0 or more, and goes only with the method rrf")
    if k is not None and k < 1:
        raise ClirError(f"k is {k}, and must be at least 1")
    given = list(map(as_run, runs))
    parts: dict[str, list[Ranking]] = {}
    for run, weight in zip(given, weights, strict=True):
        if not (known := match_ids(run, parts)) and run and parts:
            log.warning(f"{run.path or 'A run'} shares no topic with the runs before it.")
        for topic, ids in run.items():
            worth = weight * _worth(run, topic, method, RRF_K if rrf_k is None else rrf_k)
            parts.setdefault(known.get(topic, topic), []).append(Ranking(ids, worth))
    rankings = {topic: _summed(own, method == "mnz", k) for topic, own in parts.items()}
    paths = [run.path for run in given]
    recipe = Recipe.of("fuse", paths, method=method, weights=weights, rrf_k=rrf_k, k=k)
    return BatchRun(rankings, recipe, {})


def _worth(run: Run, topic: str, method: str, rrf_k: float) -> np.ndarray:
    if method == "rrf" or not run[topic]:
        return 1 / (rrf_k + np.arange(1, len(run[topic]) + 1))
    if topic not in run.scores or not np.isfinite(scores := run.scores[topic].astype(float)).all():
        raise ClirError(f"topic {topic} lacks finite scores to add up. Fuse by rrf", run.path)
    span = np.ptp(scores)
    return (scores - scores.min()) / span if span else np.ones(len(scores))


def _summed(parts: list[Ranking], times_count: bool, k: int | None) -> Ranking:
    ids = list(chain.from_iterable(part.ids for part in parts))
    written = escape_ids(ids)  # a file's "a%20b" is a program's "a b"
    numbers = {id: n for n, id in enumerate(sorted(set(written), reverse=True))}  # as ties go
    documents = np.fromiter(map(numbers.__getitem__, written), np.int64, len(ids))
    totals = np.bincount(documents, np.concatenate([part.scores for part in parts]))
    scores = (totals * np.bincount(documents) if times_count else totals).astype(np.float32)
    order = np.argsort(-scores, kind="stable")[:k]
    firsts = np.unique(documents, return_index=True)[1]
    return Ranking([ids[n] for n in firsts[order].tolist()], scores[order])
