"""How much each group of a query counts, for the stages that follow an engine's ranking."""

from collections.abc import Sequence
from itertools import chain, compress

import numpy as np

from clir.engines.weighting import bm25_idf, cosine_idf
from clir.model import Engine, Group, Query, Ranking, Role, Scoring, Vocabulary


def group_frequencies(queries: Sequence[Query], vocabulary: Vocabulary) -> np.ndarray:
    """The document frequency of each group, counted through all the queries."""
    groups = [group.alternatives for query in queries for group in query.groups]
    words = list(chain.from_iterable(groups))
    matches = [group.match for query in queries for group in query.groups]
    sizes, frequencies = list(map(len, groups)), np.zeros(len(words))
    for match in set(matches):
        own = np.repeat([other is match for other in matches], sizes)
        frequencies[own] = vocabulary.frequencies(list(compress(words, own.tolist())), match)
    probabilities = np.fromiter(chain.from_iterable(map(dict.values, groups)), np.float64)
    group_of = np.arange(len(groups)).repeat(sizes)
    return np.bincount(group_of, probabilities * frequencies, len(groups))


def importances(queries: Sequence[Query], vocabulary: Vocabulary) -> np.ndarray:
    """The most that each group can add to a BM25 score."""
    frequencies = group_frequencies(queries, vocabulary)
    weights = [(g.role != Role.EXCLUDED) * g.weight for query in queries for g in query.groups]
    return np.where(frequencies > 0, bm25_idf(frequencies, len(vocabulary)) * weights, 0)


def score_parts(
    groups: Sequence[Group], ranking: Ranking, engine: Engine, scoring: Scoring
) -> np.ndarray:
    """A row for each hit, with what each group gave to the engine's score."""
    alone = [Query((group,)) for group in groups]
    scores = engine.scores(alone, [ranking] * len(groups), scoring)
    parts = scores.reshape(-1, len(ranking.scores)).T
    if scoring.model != "tfidf":
        return parts
    # Alone, a group is a whole unit vector. In the query it has only its share of one.
    vector = cosine_idf(group_frequencies(alone, engine), len(engine)) * [g.weight for g in groups]
    return parts * vector / np.linalg.norm(vector)
