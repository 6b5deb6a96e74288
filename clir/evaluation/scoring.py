"""Scoring a run: matching its topics and documents to the judgements, and applying measures."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from os import PathLike

import numpy as np
from msgspec import Struct

from clir.evaluation.judged import JudgedRun
from clir.evaluation.measures import parse_measures
from clir.formats.files import FilePath
from clir.formats.topic_ids import match_ids
from clir.formats.trec import escape_id, read_qrels, read_run
from clir.model import ClirError, Topic

Qrels = Mapping[str, Mapping[str, int]]
Rankings = Mapping[str, Sequence[str] | Mapping[str, float]]
Topics = FilePath | Iterable[str | Topic]


class Evaluation(Struct, frozen=True):
    """`summary` holds each measure over all `topics`, and `values` holds it topic by topic.

    `missing` are the judged topics that the run lacks: they count as 0. `unjudged` are the run's
    topics that have no judgements: they are left out.
    """

    summary: dict[str, float]
    values: dict[str, np.ndarray]
    topics: list[str]
    missing: list[str]
    unjudged: list[str]

    def __getitem__(self, measure: str) -> float:
        return self.summary[measure if measure in self.summary else str(parse_measures(measure)[0])]


def evaluate(
    qrels: FilePath | Qrels,
    run: FilePath | Rankings,
    measures: str | Iterable[str] = "official",
    *,
    topics: Topics | None = None,
    level: int = 1,
    depth: int | None = None,
) -> Evaluation:
    """Score a run as `trec_eval -c` does.

    A run maps each topic to its ranked ids, or to a score for each id. Only `topics` are scored,
    if given. Grades from `level` up are relevant, and each ranking is cut at `depth`.
    """
    chosen = parse_measures(measures)
    if level < 0 or (depth is not None and depth < 1):
        raise ClirError("the relevance level must be 0 or more, and the depth 1 or more")
    path = run if isinstance(run, str | PathLike) else None
    every = qrels if isinstance(qrels, Mapping) else read_qrels(qrels)
    rankings = run if isinstance(run, Mapping) else read_run(run)
    judgements = judgements_of(every, topics)

    in_run = match_ids(every, rankings)
    scored = sorted(judgements)
    missing = [topic for topic in scored if topic not in in_run]
    if len(missing) == len(scored):
        raise ClirError(
            f"the run and the qrels share no topic: the run has {_some(rankings)} and the qrels "
            f"have {_some(scored)}. Check that the files belong together",
            path,
        )
    judged = JudgedRun(
        [_respelled(judgements[topic]) for topic in scored],
        [_ranked(rankings[in_run[topic]])[:depth] if topic in in_run else [] for topic in scored],
        level,
    )
    values = {measure: measure.values(judged) for measure in chosen}
    return Evaluation(
        {str(measure): measure.summarise(column) for measure, column in values.items()},
        {str(measure): column for measure, column in values.items()},
        scored,
        missing,
        sorted(rankings.keys() - in_run.values()),
    )


def judgements_of(qrels: FilePath | Qrels, topics: Topics | None = None) -> Qrels:
    """The judgements of some topics: those in a file, or those given by id."""
    qrels = qrels if isinstance(qrels, Mapping) else read_qrels(qrels)
    if topics is None:
        return qrels
    path = None
    if isinstance(topics, str | PathLike):
        from clir.formats.topics import read_topics

        path, topics = topics, read_topics(topics)
    ids = [str(topic.id if isinstance(topic, Topic) else topic) for topic in topics]
    if not (kept := match_ids(qrels, ids)):
        raise ClirError(
            f"none of these topics is judged: they are {_some(ids)} and the qrels have "
            f"{_some(qrels)}. Check that the files belong together",
            path,
        )
    return {topic: qrels[topic] for topic in kept}


def _ranked(ranking: Sequence[str] | Mapping[str, float]) -> Sequence[str]:
    if isinstance(ranking, Mapping):
        return sorted(ranking, key=lambda id: (ranking[id], escape_id(id)), reverse=True)
    return ranking


def _respelled(grades: Mapping[str, int]) -> Mapping[str, int]:
    return grades


def _some(ids: Collection[str]) -> str:
    return ", ".join(list(ids)[:3]) + (", ..." if len(ids) > 3 else "") or "none"
