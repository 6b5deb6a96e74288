"""Delimited text, as programs write it and as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from clir.formats.files import FilePath
from clir.formats.text import composed, read_blocks
from clir.formats.values import is_number
from clir.storage.atomic import replacing

Row = tuple[int, list[str]]  # the number of its first line, and its cells


def read_rows(path: FilePath, encoding: str | None = None) -> Iterator[Row]:
    for block in read_blocks(path, encoding):
        for number, line in enumerate(composed(block.data).split("\n"), block.line):
            if line.strip():
                yield number, [cell.strip() for cell in line.split("\t")]


def write_csv(path: FilePath, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in chain([header], rows))
    with replacing(path) as file:
        file.write(text.getvalue().encode())


def _inert(cell: object) -> object:
    if isinstance(cell, str) and re.match(r"\s*[-=+@]|[\t\r]", cell) and not is_number(cell):
        return f"'{cell}"
    return cell


def write_tsv(path: FilePath, rows: Iterable[Sequence[object]]) -> None:
    with replacing(path) as file:
        file.write("".join("\t".join(map(str, row)) + "\n" for row in rows).encode())
