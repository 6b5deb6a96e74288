"""A store is where an INDEX lives: it opens engines, and takes changes."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from clir.engines.writing import Mode, Writer
from clir.model import ClirError, Engine


class Store(Protocol):
    """Making one reads nothing. What a store cannot do, it refuses with a ClirError."""

    location: str  # its real path or its URL, which a copy of the index doesn't share

    def engines(self) -> Sequence[Engine]:
        """One engine a language, as of the latest commit: the same objects until the next."""

    def describe(self) -> dict[str, object]:
        """Facts for `clir info`."""

    def state(self) -> bytes:
        """The latest commit's `Writer.state`."""

    def changing(self, mode: Mode, threads: int = 0) -> AbstractContextManager[Writer]:
        """Commit what the writer is told, on leaving the block. After an error, commit nothing.

        A mode that adds starts from the latest commit, if any; the others start from nothing.
        """

    def compact(self) -> None: ...

    def check(self) -> None: ...

    def recover(self) -> int:
        """Make an index of the documents in files that no commit names. Returns how many."""


def store_at(
    location: str, engine: str | None = None, field: str | None = None, language: str | None = None
) -> Store:
    """`field` and `language` describe a Whoosh index that another application made."""
    if engine not in (None, "builtin", "whoosh", "opensearch"):
        raise ClirError(f"unknown engine {engine!r}. Use builtin, whoosh or opensearch")
    if engine != "whoosh" and (field or language):
        raise ClirError("a field and an index language are given only with --engine whoosh")
    if engine == "opensearch" or location.lower().startswith(("http://", "https://")):
        from clir.engines.opensearch.store import OpenSearchStore

        return OpenSearchStore(location)
    if engine == "whoosh":
        from clir.engines.whoosh.store import WhooshStore

        return WhooshStore(Path(location), field, language)
    from clir.engines.builtin.store import FolderStore

    return FolderStore(Path(location))
