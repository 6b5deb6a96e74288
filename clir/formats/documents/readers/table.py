"""Documents in CSV and TSV, and in the rows of a spreadsheet."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from msgspec.structs import replace

from clir.formats.documents.cells import cell_documents, is_collection
from clir.formats.documents.content import Content
from clir.formats.documents.fields import IDS, NUMBERED, Fields
from clir.formats.documents.records import Records, to_documents
from clir.formats.documents.source import Source
from clir.formats.io.dates import day_comes_first
from clir.formats.io.tab_rows import Row
from clir.formats.io.tables import Layout, check_order, find_layout, fitted, read_rows, trimmed
from clir.formats.io.text import Block, numbered_lines
from clir.formats.io.values import field_key, is_number, shown
from clir.model import ClirError, Document

_SAMPLE_ROWS = 1000  # that are looked at for the order of day and month
_NAME_WORDS = 3  # the most that a column's name is taken to have
_NAME_LENGTH = 80  # characters, which no column's name reaches
_HEADER_ROWS = 30  # how far down a header of unknown names is looked for


def read(content: Content, source: Source) -> Iterator[Document]:
    layout, options = table_layout(content.head, source), source.options
    rows = read_rows(content.blocks, layout, source.path)
    sample, header = list(islice(rows, _SAMPLE_ROWS)), layout.header
    if not sample:
        return iter(())
    top = layout.start - bool(header)  # the line under a title
    title = " ".join(line for number, line in numbered_lines([content.head]) if number < top)
    if is_plain := not header and _is_id_and_text(sample[0], source):
        header = [options.id_field or "id", "text"]
    elif not header:
        header, above, sample = _split_at_header(sample, source)
        title += above
    fields = Fields.among(header, options)
    rows, source = chain(sample, rows), _with_date_order(header, sample, source)
    is_list = is_plain and source.found and source.suffix == "csv"  # its "ids" may well repeat
    if is_list or not is_collection(fields, source):
        return cell_documents(_any_records(rows, header), source, title)
    if repeated := [n for n in (fields.id, *fields.texts) if n and header.count(n) > 1]:
        message = f"two columns are called {shown(repeated[0])}; rename one"
        raise ClirError(message, source.path, max(0, layout.start - 1))
    return _collection(_exact_records(rows, header, fields, source), fields, source)


def sheet_documents(rows: Iterator[Row], source: Source) -> Iterator[Document]:
    if not (sample := list(islice(rows, _SAMPLE_ROWS))):
        return iter(())
    header, title, sample = _split_at_header(sample, source)
    source = _with_date_order(header, sample, source)
    return cell_documents(_any_records(chain(sample, rows), header), source, title)


def table_layout(head: Block, source: Source) -> Layout:
    """A header is a row that names two of the id, text, title and date."""
    options = source.options

    def is_header(keys: list[str]) -> bool:
        fields = Fields.among(keys, options)
        found = [name for name in (fields.id, fields.title, fields.date, *fields.texts) if name]
        enough = 1 if options.id_field == NUMBERED else 2
        return len(found) >= enough and not found[0].isdigit()

    return find_layout(head, is_header, "\t;,|" if source.suffix in ("csv", "tsv") else "\t")


def _with_date_order(header: list[str], sample: list[Row], source: Source) -> Source:
    """One date such as 13/02/2019 settles how to read all of its column."""
    name = Fields.among(header, source.options).date
    if not name or source.options.day_first is not None:
        return source
    dates = [dict(zip(header, cells, strict=False)).get(name) for _, cells in sample]
    return replace(source, options=replace(source.options, day_first=day_comes_first(dates)))


def _is_id_and_text(first: Row, source: Source) -> bool:
    """Whether a table that starts so is a collection without a header."""
    line, cells = first
    if len(cells) < 2 or any(cells[2:]) or source.options.text_field:
        return False
    id, text = cells[:2]
    if field_key(id) in IDS.split() or f"{id}{text}".isalpha() or is_number(text):
        return False
    if source.found or source.suffix == "csv":  # there, "Name,Date of birth" is likelier
        return " " not in id and (any(map(str.isdigit, id)) or len(text.split()) > _NAME_WORDS)
    try:
        check_order(id, text)
    except ValueError as error:
        raise ClirError(str(error), source.path, line) from None
    return True


def _split_at_header(rows: list[Row], source: Source) -> tuple[list[str], str, list[Row]]:
    """The columns' names, the title above them, and the rows below.

    A header is the first row that is about as full as any, if it holds words and not numbers.
    Without one, the columns are numbered, as they are when the options name them by number.
    """
    filled = [[cell for cell in cells if cell] for _, cells in rows[:_HEADER_ROWS]]
    widest = max(map(len, filled))
    nearly_all = min(widest, max(2, 3 * widest // 4))
    place = next(n for n, cells in enumerate(filled) if len(cells) >= nearly_all)
    names = filled[place]
    are_names = (
        2 * sum(not name[0].isdigit() for name in names) > len(names)
        and not any(is_number(name) and len(name) != 4 for name in names)  # years will do
        and max(map(len, names)) < _NAME_LENGTH
        and place < len(rows) - 1
        and (widest > 1 or Fields.among(names, source.options).texts)
    )
    if not are_names or (source.options.text_field or "").replace(",", "").isdigit():
        return [str(number) for number in range(1, len(rows[0][1]) + 1)], "", rows
    return rows[place][1], "\n\n".join(map(" ".join, filled[:place])), rows[place + 1 :]


def _any_records(rows: Iterator[Row], header: list[str]) -> Records:
    """Every cell is kept, under its column's number if its name is missing or taken."""
    counts = Counter(header)
    names = [
        name if name and counts[name] == 1 else f"{name} {number}".strip()
        for number, name in enumerate(header, 1)
    ]
    for line, cells in rows:
        names += map(str, range(len(names) + 1, len(trimmed(cells)) + 1))
        yield line, dict(zip_longest(names, cells, fillvalue=""))


def _exact_records(
    rows: Iterator[Row], header: list[str], fields: Fields, source: Source
) -> Records:
    least = 1 + max((header.index(name) for name in fields.texts), default=0)
    for line, cells in rows:
        try:
            record = dict(zip(header, fitted(cells, least, len(header)), strict=True))
        except ValueError as error:
            source.report(ClirError(str(error), source.path, line))
        else:
            yield line, record


def _collection(records: Records, fields: Fields, source: Source) -> Iterator[Document]:
    """Ids that count from 0 or 1 are row numbers, which mean nothing outside their table."""
    others = [] if source.options.text_field else fields.unknown
    scope = None
    for document in to_documents(records, source):
        if scope is None:
            scope = source.place if document.id in ("0", "1") else ""
        if scope and document.id.isdigit():
            document = replace(document, scope=scope)
        if others:
            cells = filter(None, map(document.metadata.get, others))
            document = replace(document, keywords="\n\n".join(cells))
        yield document
