"""Alignments and clusterings: `document id TAB group`, without a header."""

from collections.abc import Mapping

from clir.formats.files import FilePath
from clir.formats.tables import read_rows, write_tsv


def read_groups(path: FilePath, encoding: str | None = None) -> dict[str, str]:
    return {cells[0]: cells[1] for _, cells in read_rows(path, encoding)}


def write_groups(path: FilePath, groups: Mapping[str, object]) -> None:
    write_tsv(path, groups.items())
