"""From every collection's candidates to one list of documents, with ids that differ."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import ref

import numpy as np

from clir.model import Engine, Ranking
from clir.search.stages.candidates import Batch, Candidates, best_places


class Final(NamedTuple):
    """A topic's list, and for each hit its collection and its place among those candidates.

    No `origins` means the first collection, and no `places` the candidates' own order.
    """

    ids: list[str]
    scores: np.ndarray
    origins: Sequence[int]
    places: Sequence[int]


class IdPrefixes:
    """`es:`, `en:`, `en2:` and so on if any id is in two collections, and otherwise nothing."""

    def __init__(self, may_clash: bool):
        self._may_clash = may_clash
        self._last: tuple[list[ref[Engine]], list[str]] = [], []  # keeps no old snapshot open

    def __call__(self, engines: Sequence[Engine]) -> list[str]:
        seen, prefixes = self._last
        if seen != list(map(ref, engines)):
            ids = [id for engine in engines for id in engine.ids()] if self._may_clash else []
            languages, clash = [engine.language for engine in engines], len(set(ids)) < len(ids)
            repeats = [languages[: n + 1].count(code) for n, code in enumerate(languages)]
            named = zip(languages, repeats, strict=True)
            prefixes = [f"{code}{n if n > 1 else ''}:" * clash for code, n in named]
            self._last = list(map(ref, engines)), prefixes
        return prefixes


def merge(batch: Batch, prefixes: Sequence[str]) -> list[Final]:
    """Each topic's best k of all."""
    first, *others = batch.collections
    if not (others or first.gains or first.dates):
        return [Final(r.ids, r.scores, (), ()) for r in first.rankings]
    return [_merged(batch, topic, prefixes) for topic in range(len(batch.texts))]


def _merged(batch: Batch, topic: int, prefixes: Sequence[str]) -> Final:
    settings, ids, scores, origins, places, dates = batch.settings, [], [], [], [], []
    for origin, (found, prefix) in enumerate(zip(batch.collections, prefixes, strict=True)):
        ranking, listed = found.rankings[topic], found.dates.get(topic)
        own, own_ids = _best(found, topic, settings.k, settings.passages)
        ids += [prefix + id for id in own_ids] if prefix else own_ids
        scores.append(ranking.scores[own])
        origins += [origin] * len(own)
        places += own
        dates += [listed[id] for id in own_ids] if listed else []
    if dates:
        sign = -1 if settings.sort == "oldest" else 1
        order = sorted(range(len(ids)), key=lambda n: (dates[n] > 0, sign * dates[n], ids[n]))[::-1]
    elif len(scores) > 1:
        order = Ranking(ids, np.concatenate(scores)).order()
    else:
        return Final(ids, scores[0], (), places)
    order = order[: settings.k]
    ids, origins = [ids[n] for n in order], [origins[n] for n in order]
    return Final(ids, np.concatenate(scores)[order], origins, [places[n] for n in order])


def _best(found: Candidates, topic: int, k: int, by_passage: bool) -> tuple[list[int], list[str]]:
    """The places and ids of the best k passages, or of the best one of each of k documents."""
    ranking, moved = found.rankings[topic], found.moved(topic)
    scored = len(ranking.ids) if topic in found.dates else int(np.count_nonzero(ranking.scores))
    order = best_places(ranking, min(k, scored), moved)
    ids = list(map(ranking.ids.__getitem__, order))
    unique = by_passage or len(found.engine) == found.engine.document_count
    if unique or len(set(ids)) == len(ids):
        return order, ids
    firsts: dict[str, int] = {}
    for place in best_places(ranking, scored, moved):
        firsts.setdefault(ranking.ids[place], place)
        if len(firsts) == k:
            break
    return list(firsts.values()), list(firsts)
