"""Documents from records that were not made to be searched, such as the rows of a ledger.

Such a record need have no id and no text: it is numbered, and found by any of its values.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from clir.formats.documents.fields import NUMBERED, SUMMARIES, Fields
from clir.formats.documents.records import Records
from clir.formats.documents.skipping import Reason
from clir.formats.documents.source import Source, words_of_name
from clir.formats.io.dates import AmbiguousDate, as_date
from clir.formats.io.values import field_key
from clir.model import Document

# Values are in the text already, so only those that one might filter by are metadata too.
_MAX_LABELS = 200  # of one record
_MAX_LABEL = 500  # characters


def is_collection(fields: Fields, source: Source) -> bool:
    """Whether records with these fields say what their id and text are, or the user has."""
    id_field, text_field = source.options.id_field, source.options.text_field
    has_id = bool(fields.id) or id_field == NUMBERED
    if (id_field and not has_id) or (text_field and not fields.texts):
        return True  # so that a wrong name is an error
    if not (has_id and fields.texts):
        return False
    # In a folder, a "description" does not make a ledger a collection, whose ids must differ.
    is_summary = field_key(fields.texts[0]) in SUMMARIES.split()
    return bool(id_field or text_field) or not (source.found and is_summary)


def cell_documents(records: Records, source: Source, heading: str = "") -> Iterator[Document]:
    """An id that a record has is kept while it is unique, but means nothing outside this file.

    The first record is also found by `heading`, which stands above them all.
    """
    options, file_words = source.options, words_of_name(source.name)
    taken: set[str] = set()
    names, warned = None, False
    for number, (line, record) in enumerate(records, 1):
        if tuple(record) != names:
            names = tuple(record)
            fields = Fields.among(names, options)
        cells: dict[Any, str] = {
            name: text for name, value in record.items() if (text := _flat(value))
        }
        id, scope = cells.get(fields.id, ""), source.place
        if not id or id in taken or not id.isprintable():
            id, scope = f"{source.name}:{number}", source.scope
        if fields.id:
            taken.add(id)
        try:
            date = as_date(cells.get(fields.date), options.day_first)
        except ValueError as error:
            if isinstance(error, AmbiguousDate) and not warned:
                source.skip(Reason.RECORD, f"left undated, since {error}", line)
                warned = True
            date = None
        title = " ".join(cells.pop(fields.title, "").split())
        texts = [cells.pop(name) for name in fields.texts if name in cells]
        if not options.text_field:
            texts.append(labelled_values(cells))
        labels = (
            n for n in fields.unknown[:_MAX_LABELS] if 0 < len(cells.get(n, "")) <= _MAX_LABEL
        )
        metadata = source.metadata | {name: cells[name] for name in labels}
        text, date = "\n\n".join(texts).strip(), date or source.date
        keywords = f"{file_words}\n\n{heading}" if heading and number == 1 else file_words
        yield Document(id, text, title, date, source.path, line, metadata, scope, keywords)


def labelled_values(cells: Mapping[Any, str]) -> str:
    """A line a cell. A column that has only a number for a name is not labelled."""
    return "\n".join(text if name.isdigit() else f"{name}: {text}" for name, text in cells.items())


def _flat(value: object) -> str:
    if isinstance(value, dict):
        return labelled_values({name: _flat(inner) for name, inner in value.items()})
    if isinstance(value, list):
        return "\n".join(map(_flat, value))
    return "" if value is None else str(value).strip()
