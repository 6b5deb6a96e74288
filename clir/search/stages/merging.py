"""From every collection's candidates to one list of documents, with ids that differ."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import ref

import numpy as np

from clir.model import Engine, Ranking
from clir.search.settings import Settings
from clir.search.stages.candidates import Batch, Candidates, best_places


class Final(NamedTuple):
    """A topic's list, and for each hit its collection and its place among those candidates.

    No `origins` means the first collection, and no `places` the candidates' own order.
    """

    ids: list[str]
    scores: np.ndarray
    origins: np.ndarray | None = None
    places: np.ndarray | None = None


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
    (first, *others), topics = batch.collections, range(len(batch.texts))
    if others or first.dates:
        return [_merged(batch, topic, prefixes) for topic in topics]
    if first.gains:
        return [_best(first, topic, batch.settings) for topic in topics]
    return [Final(ranking.ids, ranking.scores) for ranking in first.rankings]


def _merged(batch: Batch, topic: int, prefixes: Sequence[str]) -> Final:
    settings, ids, dates = batch.settings, [], list[int]()
    parts = [_best(found, topic, settings) for found in batch.collections]
    for found, part, prefix in zip(batch.collections, parts, prefixes, strict=True):
        ids += [prefix + id for id in part.ids] if prefix else part.ids
        dates += map(found.dates[topic].__getitem__, part.ids) if topic in found.dates else []
    scores = np.concatenate([part.scores for part in parts])
    if dates:
        sign = -1 if settings.sort == "oldest" else 1
        order = sorted(range(len(ids)), key=lambda n: (dates[n] > 0, sign * dates[n], ids[n]))[::-1]
    else:
        order = Ranking(ids, scores).order()
    order, places = order[: settings.k], np.concatenate([part.places for part in parts])
    origins = np.arange(len(parts)).repeat([len(part.ids) for part in parts])
    return Final([ids[n] for n in order], scores[order], origins[order], places[order])


def _best(found: Candidates, topic: int, settings: Settings) -> Final:
    """One collection's best k passages, or the best one of each of k documents."""
    ranking, moved, k = found.rankings[topic], found.moved(topic), settings.k
    scored = len(ranking.scores) if topic in found.dates else int(np.count_nonzero(ranking.scores))
    places = best_places(ranking, min(k, scored), moved)
    ids = ranking.ids_at(places)
    unique = settings.passages or len(found.engine) == found.engine.document_count
    if not unique and len(set(ids)) < len(ids):
        ids = ranking.ids_at(places := best_places(ranking, scored, moved))
        firsts = dict(zip(ids[::-1], places[::-1].tolist(), strict=True))  # the last given stays
        ids = list(dict.fromkeys(ids))[:k]
        places = np.fromiter(map(firsts.__getitem__, ids), np.int64)
    return Final(ids, ranking.scores[places], None, places)
