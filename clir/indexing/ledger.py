"""What an index remembers of how it was built. The engine stores it as the Writer's `state`."""

import os
import zlib
from collections.abc import Container
from pathlib import Path
from typing import Any

import msgspec


class Root(msgspec.Struct):
    """A file or folder that the index was given, and how to read it."""

    spelling: str  # what the sources of its documents start with
    language: str | None = None
    options: dict[str, Any] = {}  # of ReadOptions
    # Whether the index may hold documents from here that no mark accounts for.
    has_unmarked: bool = False
    index: str = ""  # where the index was when it was last given this root


class Mark(msgspec.Struct, array_like=True, gc=False):
    """A file as it was when it was read."""

    root: bytes
    source: str
    name: str  # within the folder that it was read through
    stamp: tuple[int, int, int]  # its size, and the times of its last write and last change
    inode: int
    documents: int = 0
    skipped: list[tuple[str, str]] = []  # the reason and detail of each thing left out
    wants_reader: bool = False  # whether installing something would let more of it be read
    lacks_documents: bool = False  # whether some of them were deleted or replaced since
    has_leftovers: bool = False  # whether the index may hold some that it no longer has
    readers: str = ""  # if it wants one, the optional readers that were installed


class Ledger(msgspec.Struct):
    base: str = ""  # the folder that a relative `Document.source` starts from
    detects_languages: bool = False
    numbered_tables: set[str] = set()  # the files whose id column only counts their rows
    roots: dict[bytes, Root] = {}  # by real path
    marks: dict[str, Mark] = {}  # by real path
    mounts: set[str] = set()  # the folders within roots that were other drives

    @classmethod
    def load(cls, state: bytes) -> "Ledger":
        return msgspec.msgpack.decode(zlib.decompress(state), type=cls) if state else cls()

    def dump(self) -> bytes:
        """The same bytes for the same ledger, so that a change of nothing commits nothing."""
        fields = msgspec.structs.asdict(self).items()
        ordered = {
            name: sorted(value) if isinstance(value, set) else value for name, value in fields
        }
        return zlib.compress(msgspec.msgpack.encode(ordered), 1)

    def as_source(self, path: str) -> str:
        """A file keeps the path that it was given by, unless that leads elsewhere from `base`."""
        if Path(path).is_absolute() or not os.path.lexists(path):
            return path
        here = str(Path.cwd()).encode(errors="replace").decode()
        self.base = self.base or here
        return path if here == self.base else str(Path(here, path))

    def file_of(self, source: str) -> str:
        """The one name of a source's file, however its path was spelled."""
        path = Path(self.base, source)
        return Path(os.path.realpath(path.parent), path.name).as_posix()

    def numbered_table(self, source: str, scope: str) -> str:
        """The scope of a file's numeric ids. It stays after the rows that showed it are deleted."""
        if scope:
            self.numbered_tables.add(scope)
            return scope
        file = self.file_of(source) if source and self.numbered_tables else ""
        return file if file in self.numbered_tables else ""

    def note_losses(self, sources: Container[str]) -> None:
        for mark in self.marks.values():
            mark.lacks_documents |= mark.source in sources
