"""Raises documents in which the query's groups meet."""

from collections.abc import Sequence

import numpy as np

from clir.model import Engine, Query, Ranking
from clir.search.importance import importances
from clir.search.proximity_kernel import best_sentences

DEPTH = 50
SENTENCE_WEIGHT = 0.3


def bonuses(engine: Engine, queries: Sequence[Query], heads: Sequence[Ranking]) -> list[np.ndarray]:
    """What to add to the score of each document in `heads`. Never negative."""
    found, importance = engine.occurrences(queries, heads), importances(queries, engine)
    strengths = importance[found.groups] * np.sqrt(np.minimum(found.weights, 1))
    best = best_sentences(found.bounds, found.sentences, found.groups, strengths, len(importance))
    return np.split(SENTENCE_WEIGHT * best, np.cumsum([len(head.ids) for head in heads])[:-1])
