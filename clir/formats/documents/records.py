"""Documents from records with named fields: JSON objects, a table's rows, and dicts."""

import logging
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from clir.formats.dates import as_date
from clir.formats.documents.source import DEFAULTS, ReadOptions, Source
from clir.formats.json_records import Record, read_objects
from clir.formats.tables import Layout, check_order, find_layout, fitted, read_rows
from clir.formats.text import Block, refuse
from clir.formats.values import DOCUMENT_IDS, clean_id, field_key, shown
from clir.model import ClirError, Document

# The field keys that other tools use, likeliest first.
_IDS = f"id {' '.join(DOCUMENT_IDS)} uid uuid articleid identificador url path filename"
_TEXTS = (
    "text contents content body fulltext pagecontent article passage document texto contenido "
    "cuerpo abstract summary description resumen"
)
_TITLES = "title headline subject titulo titular"
_DATES = "date published publishedat publisheddate pubdate publicationdate fecha"
_LINE_NUMBER = "#"


class Fields(NamedTuple):
    """Which of a record's fields play each part. `unknown` are those that play none."""

    id: str | None
    texts: list[str]
    title: str | None
    date: str | None
    unknown: list[str]

    @classmethod
    def among(cls, names: Iterable[Any], options: ReadOptions) -> "Fields":
        names = list(names)
        by_key = {field_key(str(name)): name for name in reversed(names)}

        def find(chosen: str | None, usual: str = "") -> Any:
            if chosen is None:
                return next((by_key[key] for key in usual.split() if key in by_key), None)
            if chosen and chosen in names:
                return chosen
            return by_key.get(field_key(chosen)) if field_key(chosen) else None

        chosen = options.text_field
        found = [find(name) for name in chosen.split(",")] if chosen else [find(None, _TEXTS)]
        texts = [name for name in found if name is not None]
        id = find(options.id_field, _IDS)
        title, date = find(options.title_field, _TITLES), find(options.date_field, _DATES)
        used = (id, title, date, *texts)
        unknown = [name for name in names if name not in used and name != ""]
        return cls(id, texts, None if title in texts else title, date, unknown)


def documents_from(
    records: Iterable[Mapping[str, Any]], options: ReadOptions = DEFAULTS
) -> Iterator[Document]:
    """Documents from dicts, whose fields are named as in JSON Lines."""

    def report(error: ClirError) -> None:
        refuse(ClirError(f"record {error.line}: {error.message}"))

    return _documents(enumerate(records, 1), Source("", "", False, options, report))


def read_json(blocks: Iterator[Block], source: Source) -> Iterator[Document]:
    options, records = source.options, read_objects(blocks, source.path, source.report)
    if "." in f"{options.id_field}{options.text_field}{options.title_field}{options.date_field}":
        records = ((line, _unnested(record)) for line, record in records)
    first = list(islice(records, 2))
    if len(first) == 1 and source.suffix == "json":
        first = _in_lone_object(*first[0], source)
    return _documents(chain(first, records), source)


def _unnested(record: dict[str, Any], depth: int = 4) -> dict[str, Any]:
    """With names such as `data.text` for the fields of inner objects."""
    inner = {
        f"{name}.{inner_name}": value
        for name, fields in record.items()
        if depth and isinstance(fields, dict)
        for inner_name, value in _unnested(fields, depth - 1).items()
    }
    return record | inner


def _in_lone_object(line: int, record: dict[str, Any], source: Source) -> list[Record]:
    """A file of one object is one document, or else wraps a list of them."""
    fields = Fields.among(record, source.options)
    if fields.texts:
        named = fields.id is not None or source.options.id_field
        return [(line, record if named else record | {"id": source.name})]
    lists = [v for v in record.values() if isinstance(v, list) and {*map(type, v)} == {dict}]
    return [(line, item) for item in (lists[0] if len(lists) == 1 else [record])]


def table_layout(head: Block, options: ReadOptions, delimiters: str = "\t;,|") -> Layout:
    def is_header(keys: list[str]) -> bool:
        fields = Fields.among(keys, options)
        found = [name for name in (fields.id, fields.title, fields.date, *fields.texts) if name]
        return len(found) >= 2 - (options.id_field == _LINE_NUMBER) and not found[0].isdigit()

    return find_layout(head, is_header, delimiters)


def read_table(blocks: Iterator[Block], layout: Layout, source: Source) -> Iterator[Document]:
    return _documents(_named_rows(blocks, layout, source), source)


def _named_rows(
    blocks: Iterator[Block], layout: Layout, source: Source
) -> Iterator[tuple[int, dict[str, str]]]:
    header, least = layout.header, 0
    for line, cells in read_rows(blocks, layout, source.path):
        if not least:
            try:
                header = header or _column_names(cells, source.options)
            except ValueError as error:
                raise ClirError(str(error), source.path, line) from None
            fields = Fields.among(header, source.options)
            least = 1 + max((header.index(name) for name in fields.texts), default=0)
            if repeated := [n for n in (fields.id, *fields.texts) if header.count(n or "?") > 1]:
                message = f"two columns are called {shown(repeated[0])}; rename one"
                raise ClirError(message, source.path, layout.start - 1)
        try:
            record = dict(zip(header, fitted(cells, least, len(header)), strict=True))
        except ValueError as error:
            source.report(ClirError(str(error), source.path, line))
        else:
            yield line, record


def _column_names(first: list[str], options: ReadOptions) -> list[str]:
    """For a table without a header: `id, text`, or numbers that the options can name."""
    if (options.text_field or "").replace(",", "").isdigit():
        return [str(number) for number in range(1, len(first) + 1)]
    unknown_header = field_key(first[0]) in _IDS.split() or "".join(first).isalpha()
    if len(first) < 2 or any(first[2:]) or unknown_header or options.text_field:
        raise ValueError(
            f"cannot tell which columns hold the id and the text in {shown(first)}; "
            "give their names or numbers with --id-field and --text-field"
        )
    check_order(*first[:2])
    return [options.id_field or "id", "text"]


def _documents(
    records: Iterable[tuple[int, Mapping[str, Any]]], source: Source
) -> Iterator[Document]:
    options, path = source.options, source.path
    known: dict[tuple[str, ...], Fields] = {}
    names: tuple[str, ...] | None = None
    # A record may be empty, but not because its text is under a name that we don't know.
    records, has_text = _look_for_text(iter(records), options)
    for line, record in records:
        if names != (names := tuple(record)):
            if names not in known:
                known = known if len(known) < 1000 else {}
                known[names] = Fields.among(names, options)
            id_field, texts, title_field, date_field, unknown = known[names]
            has_text = has_text or bool(texts)
        try:
            if id_field is not None:
                id = clean_id(record[id_field])
            elif options.id_field == _LINE_NUMBER:
                id = f"{source.name}:{line}".removeprefix(":")
            else:
                raise _lacking("id", names, "--id-field (or '#' to number the records)")
            if not has_text and any(
                isinstance(record[name], str | list | dict) for name in unknown
            ):
                raise _lacking("text", names, "--text-field")
            if len(texts) != 1 or type(text := record[texts[0]]) is not str:
                text = "\n\n".join(filter(None, (_as_text(record[name]) for name in texts)))
            title = "" if title_field is None else " ".join(_as_text(record[title_field]).split())
        except ValueError as error:
            source.report(ClirError(str(error), path, line))
            continue
        try:
            date = None if date_field is None else as_date(record[date_field], options.day_first)
        except ValueError as error:  # no reason to lose the document
            source.report(ClirError(str(error), path, line))
            date = None
        yield Document(id, text, title, date, path, line)
    if known:
        _check_chosen(known.values(), source)


def _look_for_text(
    records: Iterator[tuple[int, Mapping[str, Any]]], options: ReadOptions
) -> tuple[Iterator[tuple[int, Mapping[str, Any]]], bool]:
    """The same records, and whether one of the first has a text field."""
    seen, found = [], False
    while not found and len(seen) < 100 and (record := next(records, None)):
        seen.append(record)
        found = bool(Fields.among(record[1], options).texts)
    return chain(seen, records), found


def _lacking(part: str, names: Sequence[str], option: str) -> ValueError:
    return ValueError(
        f"found no {part} among the fields {shown(list(names))}; name it with {option}"
    )


def _check_chosen(seen: Collection[Fields], source: Source) -> None:
    """A misspelt option must not pass for a field that is merely empty."""
    options = source.options
    texts = len(options.text_field.split(",")) if options.text_field else 0
    for option, name, found in [
        ("--text-field", options.text_field, max(len(fields.texts) for fields in seen) >= texts),
        ("--title-field", options.title_field, any(fields.title for fields in seen)),
        ("--date-field", options.date_field, any(fields.date for fields in seen)),
    ]:
        if name and not found:
            note = f"{source.path or 'The records'}: no record has the {option} {name!r}."
            logging.getLogger("clir").warning("%s", note)


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple) and all(isinstance(part, str) for part in value):
        return "\n\n".join(value)
    if isinstance(value, list | tuple | dict | bytes):
        raise ValueError("a text or title must be a string, or a list of strings; flatten it")
    return "" if value is None or str(value) in ("nan", "<NA>") else str(value)
