"""Adds the judgement of a sentence model, from the vectors that an index stores.

gain = the best lexical score × the passage's similarity to the query as it was typed
"""

from functools import cache
from typing import cast

import numpy as np

from clir.model import ClirError, Ranking, Scoring, Vectors
from clir.neural.encoder import encoder_for, similarity
from clir.search.stages.candidates import Batch, Candidates, Stage, at_places, hits_of

DEPTH = 50  # passages that are rescored
NEIGHBOURS = 20  # passages that the vectors add, even if they share no word with the query


def applies(batch: Batch) -> bool:
    if batch.settings.rerank or not (batch.settings.vectors and batch.settings.refined):
        return False
    stored = [found.engine.vectors for found in batch.collections]
    if any(stored) and not all(stored):
        raise ClirError("only some of these indexes have vectors. Use --no-vectors, or --rerank")
    return any(stored)


def rescore(batch: Batch) -> None:
    scales = batch.best_scores().max(axis=0, initial=1) * [bool(t.strip()) for t in batch.texts]
    for found in batch.collections:
        stored = cast(Vectors, found.engine.vectors)
        directions, gains = encoder_for(stored.model).queries(batch.texts), []
        for topic, best in enumerate(found.best(DEPTH)):
            query, direction, places = found.queries[topic], directions[topic], best.tolist()
            if scales[topic] and query.groups and not query.restricts:
                nearest = stored.nearest(direction, NEIGHBOURS)
                places += _admitted(found, topic, nearest, batch.settings.scoring)
            hits, sentences = hits_of(found.rankings[topic].take(places)), cache(stored.sentences)
            likeness = [similarity(sentences(id)[passage], direction) for id, passage in hits]
            gains.append(at_places(places, scales[topic] * np.array(likeness)))
        found.add("neural", gains)


STAGE = Stage(rescore, applies, DEPTH)


def _admitted(
    found: Candidates, topic: int, hits: list[tuple[str, int]], scoring: Scoring
) -> list[int]:
    """The places of these passages, which start from their lexical scores, if any."""
    new = sorted(set(hits).difference(hits_of(found.rankings[topic].top(DEPTH))))
    passages = np.array([passage for _, passage in new], np.int64)
    neighbours = Ranking([id for id, _ in new], np.zeros(len(new), np.float32), None, passages)
    neighbours.scores[:] = found.engine.scores([found.queries[topic]], [neighbours], scoring)
    return found.admit(topic, neighbours)
