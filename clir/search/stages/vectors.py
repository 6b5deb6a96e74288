"""Adds the judgement of a sentence model, from the vectors that an index stores.

gain = the best lexical score × the document's similarity to the query as it was typed
"""

from typing import cast

import numpy as np

from clir.model import ClirError, Ranking, Scoring, Vectors
from clir.neural.encoder import encoder_for, similarity
from clir.search.stages.candidates import Batch, Candidates, Stage, at_places

DEPTH = 50  # passages that are rescored
NEIGHBOURS = 20  # documents that the vectors add, even if they share no word with the query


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
            ids = found.rankings[topic].take(places).ids
            likeness = [similarity(stored.passages(id), direction) for id in ids]
            gains.append(at_places(places, scales[topic] * np.array(likeness)))
        found.add("neural", gains)


STAGE = Stage(rescore, applies, DEPTH)


def _admitted(found: Candidates, topic: int, ids: list[str], scoring: Scoring) -> list[int]:
    """The places of these documents, which start from their lexical scores, if any."""
    new = sorted(set(ids).difference(found.rankings[topic].top(DEPTH).ids))
    neighbours = Ranking(new, np.zeros(len(new), np.float32))
    neighbours.scores[:] = found.engine.scores([found.queries[topic]], [neighbours], scoring)
    return found.admit(topic, neighbours)
