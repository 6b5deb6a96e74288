"""Alignments and clusterings: `document id TAB group`, without a header."""

from collections.abc import Mapping

from clir.formats.files import FilePath
from clir.formats.tables import find_layout, fitted, read_rows, write_tsv
from clir.formats.text import peek, read_blocks
from clir.formats.values import DOCUMENT_IDS, clean_id, shown
from clir.model import ClirError

_IDS = (*DOCUMENT_IDS, "document", "doc", "documento")
_GROUPS = ("group", "groupid", "cluster", "clusterid", "label", "class", "event", "topic", "grupo")


def read_groups(path: FilePath, encoding: str | None = None) -> dict[str, str]:
    """Each document's group. A document whose group is empty is left out."""
    head, blocks = peek(read_blocks(path, encoding))
    layout = find_layout(head, lambda keys: bool({*keys} & {*_IDS} and {*keys} & {*_GROUPS}))
    columns = [layout.column(_IDS) or 0, layout.column(_GROUPS) or 0] if layout.header else [0, 1]
    groups: dict[str, str] = {}
    for line, cells in read_rows(blocks, layout, path):
        try:
            if not layout.header and (len(cells) < 2 or any(cells[2:])):
                raise ValueError("write each line as `document id TAB group`")
            cells = fitted(cells, max(columns) + 1, len(layout.header) or 2)
            id, group = clean_id(cells[columns[0]]), cells[columns[1]]
            if group and groups.setdefault(id, group) != group:
                raise ValueError(f"{shown(id)} is already in group {shown(groups[id])}; keep one")
        except ValueError as error:
            raise ClirError(str(error), path, line) from None
    if not groups:
        raise ClirError("there are no groups here; write lines of `document id TAB group`", path)
    return groups


def write_groups(path: FilePath, groups: Mapping[str, object]) -> None:
    write_tsv(path, groups.items())
