"""Topics, qrels and runs as Python programs hold them: frames, dicts, tuples and records.

Each passes the checks that a file does. An error counts the entries as it would a file's lines.
"""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from typing import Any, TypeAlias

import numpy as np

from clir.formats.io.json_records import Record
from clir.formats.io.values import clean_id, field_key, shown
from clir.formats.trec.columns import QRELS, RUN, Columns, Shape, field_names, record_columns
from clir.formats.trec.qrels_and_runs import Run, qrels_of, read_qrels, read_run, run_of
from clir.model import ClirError, Topic

# Too many forms to spell out as types; docs/python.md lists them.
GivenTopics: TypeAlias = Any
GivenQrels: TypeAlias = Any
GivenRun: TypeAlias = Any


def as_topics(given: GivenTopics, language: str | None = None) -> list[Topic]:
    """Topics with distinct ids. Bare texts are numbered from 1. `language` is `read_topics`'s."""
    from clir.formats.trec.topics import USUAL_FIELDS, checked_topics, read_topics

    if isinstance(given, str | PathLike):
        return read_topics(given, language=language)
    place = "the topics"
    entries: list[Any] = list(
        given.items() if isinstance(given, Mapping) else _entries(given, place)
    )
    if all(isinstance(entry, str | Topic) for entry in entries):
        topics = [Topic.of(entry) if isinstance(entry, str) else entry for entry in entries]
        if all(topic.id is None for topic in topics):
            return [Topic(topic.fields, str(n)) for n, topic in enumerate(topics, 1)]
        if len({topic.id for topic in topics} - {None}) < len(topics):
            raise ClirError("every topic needs an id of its own")
        return topics
    records = _records(entries, ("qid", "query"), place)
    return checked_topics(
        ((n, _topic_values(record)) for n, record in records), USUAL_FIELDS, place
    )


def as_qrels(given: GivenQrels) -> dict[str, dict[str, int]]:
    if isinstance(given, str | PathLike):
        return read_qrels(given)
    place, given = "the qrels", _unwrapped(given)
    if not isinstance(given, Mapping):
        return qrels_of(_columns(given, QRELS, place), place)
    if all(type(row) is dict and {*map(type, row.values())} <= {int} for row in given.values()):
        return {_id(topic, place): row for topic, row in given.items()}  # as `read_qrels` gives
    empty: dict[str, dict[str, int]] = {_id(topic, place): {} for topic in given}
    return empty | qrels_of(_nested(given, place), place)


def as_run(given: GivenRun) -> Run:
    if isinstance(given, str | PathLike):
        return read_run(given)
    if isinstance(given, Run):
        return given
    place, given = "the run", _unwrapped(given)
    if not isinstance(given, Mapping):
        return run_of(_columns(given, RUN, place), place)
    run = run_of(_nested({t: row for t, row in given.items() if _is_scored(row)}, place), place)
    for topic, row in given.items():
        if (topic := _id(topic, place)) not in run:
            run[topic] = _listed_ids(topic, getattr(row, "ids", row), place)
            if hasattr(row, "scores"):  # the results of a search
                run.scores[topic] = row.scores
    return run


def _unwrapped(given: Any) -> Any:
    """ranx's runs and qrels as dicts, and a list of search results by their topics' ids."""
    if hasattr(given, "to_dict") and not hasattr(given, "columns"):
        return given.to_dict()
    listed = [given] if hasattr(given, "own_translation") else given
    if isinstance(listed, list) and listed and all(hasattr(r, "own_translation") for r in listed):
        return {r.own_translation.topic.id or n: r for n, r in enumerate(listed, 1)}
    return given


def _entries(given: Any, place: str) -> Iterable[Any]:
    if hasattr(given, "columns"):
        names = list(given.columns)
        rows = zip(*(given[name].to_list() for name in names), strict=True)
        return (dict(zip(names, row, strict=True)) for row in rows)
    if not isinstance(given, Iterable) or isinstance(given, bytes):
        forms = "a file, a data frame, a dict, or a list of tuples or records"
        raise ClirError(f"cannot read the type {type(given).__name__}. Give {forms}", place)
    return given


def _records(entries: Iterable[Any], names: tuple[str, ...], place: str) -> Iterator[Record]:
    """A plain tuple has the fields `names`."""
    for number, entry in enumerate(entries, 1):
        if hasattr(entry, "_asdict") or isinstance(entry, Mapping):
            yield number, dict(entry) if isinstance(entry, Mapping) else entry._asdict()
        elif isinstance(entry, tuple | list) and len(entry) == len(names):
            yield number, dict(zip(names, entry, strict=True))
        else:
            message = f"cannot read {shown(entry)}. Give a record, or ({', '.join(names)})"
            raise ClirError(message, place, number)


def _topic_values(record: dict[str, Any]) -> dict[str, Any]:
    if isinstance(text := record.get("query"), Topic | Mapping):  # as in {"41": {"title": ...}}
        record = {**(text.fields if isinstance(text, Topic) else text), "qid": record.get("qid")}
    values = {field_key(str(name)): value for name, value in record.items()}
    # PyTerrier searches for `query`, whichever fields stand beside it.
    return (
        values | {"title": values["query"], "desc": None, "description": None}
        if "query" in values
        else values
    )


def _columns(given: Any, shape: Shape, place: str) -> Iterable[Columns]:
    if not hasattr(given, "columns"):
        names = "query_id", "doc_id", shape.keys[0]
        return record_columns(_records(_entries(given, place), names, place), shape, place)
    try:
        topics, documents, numbers = (given[n].to_list() for n in field_names(given.columns, shape))
    except ValueError as error:
        raise ClirError(str(error), place) from None
    return [_batch(topics, 1, documents, numbers, place)]


def _nested(given: Mapping[Any, Any], place: str) -> Iterator[Columns]:
    """From {topic: {document: number}}, or {topic: [(document, number), ...]}."""
    for topic, row in given.items():
        try:
            pairs = list(row.items() if isinstance(row, Mapping) else row)
            documents, numbers = [d for d, _ in pairs], [n for _, n in pairs]
        except (TypeError, ValueError):
            raise ClirError(f"give topic {topic} as {{document: number}}", place) from None
        yield _batch([topic], len(pairs), documents, numbers, f"{place} of topic {topic}")


def _batch(
    topics: list[Any], count: int, documents: list[Any], numbers: list[Any], place: str
) -> Columns:
    try:
        values = np.array(numbers, float)
    except (TypeError, ValueError):
        values = np.array([np.nan])
    if values.ndim > 1 or np.isnan(values).any():
        raise ClirError("a score or grade is not a number; correct or remove it", place)
    lines = range(1, len(values) + 1)
    return Columns(lines, _ids(topics, place), count, _ids(documents, place), values.tolist(), "")


def _is_scored(row: Any) -> bool:
    return isinstance(row, Mapping) or (
        isinstance(row, list | tuple) and any(isinstance(x, tuple | list) for x in row[:1])
    )


def _listed_ids(topic: str, row: Any, place: str) -> list[str]:
    if isinstance(row, str | bytes | set) or not isinstance(row, Iterable):
        raise ClirError(f"give topic {topic} as a list of ids, or as {{id: score}}", place)
    if len(set(ids := _ids(list(row), place))) < len(ids):
        raise ClirError(f"topic {topic} has a document twice; keep its first place", place)
    return ids


def _ids(values: list[Any], place: str) -> list[str]:
    return values if {*map(type, values)} <= {str} else [_id(value, place) for value in values]


def _id(value: Any, place: str) -> str:
    try:
        return clean_id(value)
    except ValueError as error:
        raise ClirError(str(error), place) from None
