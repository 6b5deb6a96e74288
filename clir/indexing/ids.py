"""The ids that one change has used. Each must be usable, and be used once."""

import re
from array import array
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from clir.model import ClirError, Document

_UNUSABLE = re.compile("[\0-\x1f\ud800-\udfff]")


class UsedIds:
    """Remembers where each was read, in flat lists, since there may be millions."""

    def __init__(self) -> None:
        self._used: set[str] = set()
        self._order: list[str] = []
        self._sources: list[str] = []
        self._lines = array("q")

    def __contains__(self, id: object) -> bool:
        return id in self._used

    def __len__(self) -> int:
        return len(self._used)

    def add(self, documents: Sequence[Document]) -> None:
        ids = [document.id for document in documents]
        self._order += ids
        self._sources += [document.source for document in documents]
        self._lines.extend([document.line for document in documents])
        is_new = self._used.isdisjoint(ids) and len(set(ids)) == len(ids)
        if not (is_new and all(ids) and "".join(ids).isprintable()):
            for document in documents:
                self._check(document)
                self._used.add(document.id)
        self._used.update(ids)

    def add_one(self, document: Document) -> None:
        self._order.append(document.id)
        self._sources.append(document.source)
        self._lines.append(document.line)
        self._check(document)
        self._used.add(document.id)

    def _check(self, document: Document) -> None:
        id, place = document.id, (document.source, document.line)
        if id in self._used:
            first = self._order.index(id)
            source = self._sources[first]
            line = self._lines[first] if source else 0
            raise duplicate(document, source or f"document {first + 1} of the input", line)
        if not id or _UNUSABLE.search(id):
            message = f"the id {id!r} is empty or holds a control character. Change it"
            raise ClirError(message, *place)


def duplicate(document: Document, source: str, line: int) -> ClirError:
    other = f"{source}, line {line}" if line else source
    message = f"duplicate document id {document.id!r}, also in {other}. Give each its own id"
    return ClirError(message, document.source, document.line)


def with_parent(document: Document, renamed: Mapping[str, str]) -> Document:
    """A part of another document names that one by the id that it was given."""
    parent = document.metadata.get("parent")
    if not isinstance(parent, str) or renamed.get(parent, parent) == parent:
        return document
    return replace(document, metadata=document.metadata | {"parent": renamed[parent]})
