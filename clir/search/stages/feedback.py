"""Pseudo-relevance feedback: raises passages that share the words of the best ones.

The words come from a relevance model (Lavrenko and Croft 2001). With f a passage's score for them:

    gain = weight × √agreement × the leader's score × min(1, f / (ENOUGH × the leader's f))

Agreement is the share of the best passages that hold those words. No passage gains more than the
leader, which therefore stays first: that is why feedback costs little where there is one answer.
"""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from clir.engines.weighting import bm25_idf
from clir.model import Query, Ranking, Role, TermQueries
from clir.runtime.ragged import bounds_of
from clir.search.corrections import corrected
from clir.search.settings import Settings
from clir.search.stages.candidates import Batch, Candidates, Stage, at_places, by_topic
from clir.search.stages.feedback_kernel import telling_terms

DEPTH = 200  # passages that are rescored
DOCUMENTS = 10  # passages that are taken to be relevant
WORDS = 30  # that are added
WEIGHT = 1.0
ENOUGH = 0.7  # of the leader's score for the words, which is high since many are its own
SHARPNESS = 10.0  # a passage that scores a tenth less than the leader counts 1/e as much


def rescore(batch: Batch) -> None:
    if not (batch := batch.with_matches()).collections:
        return
    settings, leads = batch.settings, batch.best_scores()
    added, agreements = zip(*(_words(found, settings) for found in batch.collections), strict=True)
    # One factor for all collections, so that their scores can still be compared.
    agreement = np.array(agreements)[leads.argmax(axis=0), np.arange(len(batch.texts))]
    weight = WEIGHT if settings.feedback_weight is None else settings.feedback_weight
    factors = weight * np.sqrt(agreement)
    for found, queries, own_leads in zip(batch.collections, added, leads, strict=True):
        found.add("feedback", _gains(found, queries, (factors * own_leads).tolist(), settings))
        found.related = queries


STAGE = Stage(rescore, lambda batch: batch.settings.uses_feedback, DEPTH)


def _words(found: Candidates, settings: Settings) -> tuple[Sequence[Query], np.ndarray]:
    """For each topic, a query of the words that mark out its best passages, and their agreement."""
    engine, documents = found.engine, settings.feedback_documents or DOCUMENTS
    best = list(map(Ranking.take, found.rankings, found.best(documents)))
    terms = engine.term_counts(best)
    idf = bm25_idf(terms.frequencies, len(engine))
    scores = np.concatenate([ranking.scores for ranking in best])
    bounds, entries, weights, holders = telling_terms(
        *(bounds_of([len(ranking.scores) for ranking in best]), scores, SHARPNESS),
        *(terms.bounds, terms.terms, terms.counts, idf),
        settings.feedback_words or WORDS,
    )
    added: Sequence[Query] = TermQueries(terms, bounds, entries, weights)
    if corrections := settings.corrections:
        added = [Query(tuple(corrected(q.groups, engine.language, corrections))) for q in added]
    return added, holders / documents


def _gains(
    found: Candidates, added: Sequence[Query], most: list[float], settings: Settings
) -> list[np.ndarray]:
    heads, gains = found.heads(DEPTH), []
    likenesses = by_topic(found.engine.scores(added, heads, settings.scoring), heads)
    for topic, (head, likeness) in enumerate(zip(heads, likenesses, strict=True)):
        enough = ENOUGH * likeness[head.scores.argmax()] if len(likeness) else 0
        if enough and settings.feedback:
            likeness = _with_newcomers(found, topic, added[topic], likeness, settings)
        gains.append(np.minimum(likeness, enough) * (most[topic] / enough if enough else 0))
    return gains


def _with_newcomers(
    found: Candidates, topic: int, added: Query, likeness: np.ndarray, settings: Settings
) -> np.ndarray:
    """Search again for the added words, under the query's conditions, and take in what is found."""
    query, engine, scoring = found.queries[topic], found.engine, settings.scoring
    conditions = tuple(group for group in query.groups if group.role != Role.OPTIONAL)
    others = engine.search([Query(conditions + added.groups, query.filter)], DEPTH, scoring)[0]
    own, new = engine.scores([query, added], [others, others], scoring).reshape(2, -1)
    places = found.admit(topic, replace(others, scores=own))
    return at_places([*range(len(likeness)), *places], np.append(likeness, new))
