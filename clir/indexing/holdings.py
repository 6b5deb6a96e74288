"""What an index holds as a change begins, looked up by id or by file."""

import os
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path, PurePath

from xxhash import xxh3_128_digest

from clir.engines.writing import Held, Writer
from clir.indexing.languages import is_companion
from clir.indexing.ledger import Ledger
from clir.model import Document

LOOKED_UP = 500  # documents in memory at a time, when a whole file's are read


def path_of(document: Document) -> str:
    return f"{document.scope.rstrip('/')}/{document.id}"


def text_digest(document: Document) -> bytes:
    """Equal for two documents that read the same, whatever their ids and files."""
    text = f"{len(document.title)} {str(document.date)[:10]} {document.content}"
    return xxh3_128_digest(text.encode(errors="replace"))


def share_kept(old: Document, new: Document) -> float:
    """How many of the old text's words the new one has, from 0 to 1."""
    words = set(old.content.split())
    return len(words.intersection(new.content.split())) / len(words) if words else 1.0


class Holdings:
    def __init__(self, writer: Writer, ledger: Ledger):
        self._writer, self.is_empty = writer, not any(writer.languages().values())
        self._base = ledger.base
        self.left_behind: Container[str] = ()  # sources that count as gone, for a copy's sake
        self.file_of = lru_cache(LOOKED_UP)(ledger.file_of)

    def by_id(self, ids: Sequence[str]) -> dict[str, Held]:
        found = [] if self.is_empty else self._writer.held(ids)
        return {held.document.id: held for held in found if held}

    @cached_property
    def sources(self) -> Mapping[str, Sequence[str]]:
        return self._writer.sources()

    @cached_property
    def missing_sources(self) -> list[str]:
        return list(filter(self.is_gone, self.sources))

    def in_chunks(self, ids: Iterable[str]) -> Iterator[tuple[list[str], dict[str, Held]]]:
        remaining = iter(ids)
        while some := list(islice(remaining, LOOKED_UP)):
            yield some, self.by_id(some)

    def from_sources(
        self, sources: Iterable[str], unless: Container[str] = ()
    ) -> Iterator[list[Document]]:
        """In chunks, and without companions, which follow their main documents."""
        ids = (id for source in sources for id in self.sources.get(source, ()) if id not in unless)
        for _, found in self.in_chunks(ids):
            yield [held.document for held in found.values() if not is_companion(held)]

    def is_gone(self, source: str) -> bool:
        if source in self.left_behind:
            return True
        return bool(source) and not os.path.lexists(Path(self._base, source))

    def same_file(self, stored: str, given: str) -> bool:
        if not (stored and given):
            return False
        if stored == given or self.file_of(stored) == self.file_of(given):
            return True
        # An index of format 1 doesn't say which folder its relative paths start from.
        path = PurePath(stored)
        is_ending = len(path.parts) > 1 and self.file_of(given).endswith(f"/{path.as_posix()}")
        return is_ending and self.is_gone(stored)
