"""What the ranking stages work on, and what a stage is."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from clir.model import Engine, Query, Ranking
from clir.search.settings import Settings
from clir.search.stages.order_kernel import highest


@dataclass
class Candidates:
    """The passages of one collection that may answer. Each list has an item for each topic.

    A passage keeps the place that retrieval gave it, and stages raise its score there. So nothing
    is sorted until someone asks for the best.
    """

    engine: Engine
    queries: list[Query]
    rankings: list[Ranking] = field(default_factory=list)
    gains: dict[str, list[np.ndarray]] = field(default_factory=dict)  # by stage
    related: Sequence[Query] = ()  # the words that feedback added
    dates: dict[int, dict[str, int]] = field(default_factory=dict)  # of topics listed by date

    @property
    def has_matches(self) -> bool:
        return any(len(ranking.scores) for ranking in self.rankings)

    def with_related(self, topic: int) -> Query:
        query = self.queries[topic]
        added = self.related[topic].groups if self.related else ()
        return Query(query.groups + added, query.filter)

    def moved(self, topic: int) -> int:
        """How many of the first places may be out of order. The others follow them, in order."""
        if topic in self.dates:
            return len(self.rankings[topic].scores)
        return max([len(gains[topic]) for gains in self.gains.values()], default=0)

    def heads(self, depth: int) -> list[Ranking]:
        """What retrieval found best."""
        return [ranking.top(depth) for ranking in self.rankings]

    def best(self, depth: int) -> list[np.ndarray]:
        """The places of the best so far."""
        return [best_places(r, depth, self.moved(topic)) for topic, r in enumerate(self.rankings)]

    def add(self, stage: str, gains: Sequence[np.ndarray]) -> None:
        """Add to the scores of the first places. No gain is negative, so these stay ahead."""
        for ranking, gain in zip(self.rankings, gains, strict=True):
            ranking.scores[: len(gain)] += gain
        earlier = self.gains.get(stage)
        self.gains[stage] = list(map(_summed, earlier, gains) if earlier else gains)

    def gains_at(self, topic: int, place: int) -> dict[str, float]:
        own = {stage: gains[topic] for stage, gains in self.gains.items()}
        return {stage: float(gains[place]) for stage, gains in own.items() if place < len(gains)}

    def passage_scores(self, topic: int, ids: set[str], most: int) -> dict[str, dict[int, float]]:
        """For each of these documents, the scores of its best passages."""
        ranking, found = self.rankings[topic], defaultdict[str, dict[int, float]](dict)
        ranking = ranking.take([n for n, id in enumerate(ranking.ids) if id in ids])
        hits = zip(ranking.scores.tolist(), hits_of(ranking), strict=True)
        for score, (id, passage) in sorted(hits, key=lambda hit: (-hit[0], hit[1][1])):
            if len(found[id]) < most:
                found[id][passage] = score
        return found

    def of_topic(
        self, topic: int
    ) -> tuple[list[Ranking], dict[str, list[np.ndarray]], list[Query]]:
        """One topic's rankings, gains and related words, without this engine's handles."""
        ranking = self.rankings[topic]
        portable = Ranking(ranking.ids, ranking.scores, None, ranking.passages)
        gains = {stage: [own[topic]] for stage, own in self.gains.items()}
        return [portable], gains, [self.related[topic]] if self.related else []

    def admit(self, topic: int, others: Ranking) -> list[int]:
        """Take in passages that retrieval may have missed, and give the place of each."""
        ranking = self.rankings[topic]
        places = {hit: place for place, hit in enumerate(hits_of(ranking))}
        new = [n for n, hit in enumerate(hits_of(others)) if hit not in places]
        self.rankings[topic] = joined(ranking, others.take(new))
        return [places.setdefault(hit, len(places)) for hit in hits_of(others)]


@dataclass
class Batch:
    """Topics as they were typed, and their candidates in each collection.

    `depth` is how many of the best passages the stages look at.
    """

    texts: list[str]
    collections: list[Candidates]
    settings: Settings
    depth: int = 0

    @property
    def is_plain(self) -> bool:
        """Whether the queries are still text, which only an engine's own search takes."""
        return isinstance(self.collections[0].queries[0], str)

    def with_matches(self) -> "Batch":
        """Only the collections that have candidates. An archive may hold many small ones."""
        matched = [found for found in self.collections if found.has_matches]
        return Batch(self.texts, matched, self.settings, self.depth)

    def part(self, topics: slice) -> "Batch":
        collections = [Candidates(one.engine, one.queries[topics]) for one in self.collections]
        return replace(self, texts=self.texts[topics], collections=collections)

    def best_scores(self) -> np.ndarray:
        """A row for each collection, with each topic's best score there."""
        return np.array([[r.scores.max(initial=0) for r in c.rankings] for c in self.collections])

    def run(self, stages: Sequence["Stage"]) -> "Batch":
        for stage in stages:
            stage.run(self)
        return self


class Stage(NamedTuple):
    """`run` changes a batch's queries or candidates, of which it needs the best `depth`."""

    run: Callable[[Batch], None]
    applies: Callable[[Batch], bool] = lambda batch: True
    depth: int = 0


def best_places(ranking: Ranking, count: int, moved: int) -> np.ndarray:
    """The first places of `ranking.order()`, where only the first `moved` are not yet in it."""
    places, tied = highest(ranking.scores[:moved], min(count, moved))
    if tied:  # only then are ids compared
        places = places[ranking.take(places).order()[:count]]
    if count <= moved:
        return places
    return np.concatenate([places, np.arange(moved, min(count, len(ranking.scores)))])


def hits_of(ranking: Ranking) -> list[tuple[str, int]]:
    """Each hit's id, and which passage of that document it is."""
    return list(zip(ranking.ids, _passages(ranking).tolist(), strict=True))


def joined(one: Ranking, other: Ranking) -> Ranking:
    if not (len(one.scores) and len(other.scores)):
        return one if len(one.scores) else other
    numbered = one.numbers is not None and other.numbers is not None
    return Ranking(
        one.ids + other.ids,
        np.concatenate([one.scores, other.scores]),
        np.concatenate([one.numbers, other.numbers]) if numbered else None,
        np.concatenate([_passages(one), _passages(other)]),
    )


def at_places(places: Sequence[int], gains: np.ndarray) -> np.ndarray:
    """Gains of some places, as `Candidates.add` takes them."""
    spread = np.zeros(max(places, default=-1) + 1)
    spread[places] = gains
    return spread


def by_topic(values: np.ndarray, rankings: Sequence[Ranking]) -> list[np.ndarray]:
    """A value for each hit of all the rankings, as an array for each ranking."""
    ends = list(accumulate(len(ranking.scores) for ranking in rankings))
    return [values[start:end] for start, end in pairwise([0, *ends])]


def _summed(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    longer, shorter = sorted([one, other], key=len, reverse=True)
    return longer + np.pad(shorter, (0, len(longer) - len(shorter)))


def _passages(ranking: Ranking) -> np.ndarray:
    return np.zeros(len(ranking.scores), np.int32) if ranking.passages is None else ranking.passages
