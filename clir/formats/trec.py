"""Relevance judgements and runs."""

import operator
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from pathlib import PurePath

from clir.formats.files import FilePath
from clir.formats.trec_columns import QRELS, RUN, read_columns
from clir.formats.values import escape_id, escape_ids, shown
from clir.model import ClirError

__all__ = ["Run", "escape_id", "rank", "read_qrels", "read_run"]


class Run(dict[str, list[str]]):
    """Each topic's document ids, best first, with the run's name and file."""

    name = ""
    path: FilePath | None = None


def read_qrels(path: FilePath, encoding: str | None = None) -> dict[str, dict[str, int]]:
    """Each topic's documents and their grades. A negative grade means unjudged."""
    qrels: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for *columns, _ in read_columns(path, encoding, QRELS):
        for line, topic, document, grade in zip(*columns, strict=True):
            if not (-1e9 < grade < 1e9 and grade.is_integer()):
                message = f"the grade {grade:g} must be a whole number, of nine digits at most"
                raise ClirError(message, path, line)
            if (earlier := qrels[topic].setdefault(document, int(grade))) != grade:
                message = f"{shown(document)} already has the grade {earlier} for topic {topic}"
                raise ClirError(f"{message}; keep one of the two", path, line)
    if not qrels:
        message = "there are no judgements here; write lines of `topic 0 document grade`"
        raise ClirError(message, path)
    return dict(qrels)


def read_run(path: FilePath, encoding: str | None = None) -> Run:
    """Ranked by score, as trec_eval does. The rank column and the order of lines don't count."""
    documents: defaultdict[str, list[str]] = defaultdict(list)
    scores: defaultdict[str, array[float]] = defaultdict(lambda: array("d"))
    lines: defaultdict[str, list[Sequence[int]]] = defaultdict(list)
    run = Run()
    run.path = path
    for columns in read_columns(path, encoding, RUN):
        for topic, rows in _stretches(columns.topics):
            documents[topic] += columns.documents[rows]
            scores[topic].extend(columns.numbers[rows])
            lines[topic].append(columns.lines[rows])
        run.name = columns.name or PurePath(path).stem
    for topic, ids in documents.items():
        if len(set(ids)) < len(ids):
            raise _duplicate(topic, ids, lines[topic], path)
        run[topic] = rank(ids, scores[topic])
    if not run:
        message = "there are no results here; write lines of `topic Q0 document rank score name`"
        raise ClirError(message, path)
    return run


def rank(ids: list[str], scores: Sequence[float]) -> list[str]:
    """By falling score. A tie goes to the id that is larger as a run file spells it."""
    if all(map(operator.gt, scores, scores[1:])):
        return ids
    ranked = sorted(zip(scores, escape_ids(ids), ids, strict=True), reverse=True)
    return [id for _, _, id in ranked]


def _stretches(topics: Sequence[str]) -> Iterator[tuple[str, slice]]:
    end = 0
    for topic, rows in groupby(topics):
        start, end = end, end + len(list(rows))
        yield topic, slice(start, end)


def _duplicate(topic: str, ids: list[str], lines: list[Sequence[int]], path: FilePath) -> ClirError:
    first: dict[str, int] = {}
    rows = zip(ids, chain.from_iterable(lines), strict=True)
    id, line = next(
        (id, line) for id, line in rows if id in first or not first.setdefault(id, line)
    )
    message = f"topic {topic} already has {shown(id)}, on line {first[id]}; keep one of the two"
    return ClirError(message, path, line)
