"""The Store protocol over a Whoosh folder. Opening one runs the pickles that it holds."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from clir.engines.external.store import ExternalStore
from clir.engines.whoosh import folder, own, recovery
from clir.engines.whoosh.foreign import ForeignEngine
from clir.engines.whoosh.snapshot import Snapshot, commits, no_index
from clir.engines.whoosh.writer import WhooshWriter, writing
from clir.engines.writing import Mode
from clir.model import ClirError, Engine
from clir.storage.permissions import is_read_only


class WhooshStore(ExternalStore[own.OwnCommit]):
    """`field` and `language` are for another application's index: clir's own record theirs."""

    def __init__(self, place: Path, field: str | None = None, language: str | None = None):
        self._folder, self._field, self._language = place.absolute(), field, language
        super().__init__(os.path.realpath(place))
        self._known: Snapshot | None = None

    def engines(self) -> Sequence[Engine]:
        snapshot = self._snapshot()
        if own.is_own(snapshot.schema):
            return super().engines()
        with self._opening:
            if not self._opened or self._opened[0] != snapshot.stamp:
                engine = ForeignEngine(snapshot, self._field, self._language)
                self._opened = snapshot.stamp, [engine]
            return self._opened[1]

    def describe(self) -> dict[str, object]:
        snapshot = self._snapshot()
        made: dict[str, object] = {"made by": "another application", "field": self._field}
        if own.is_own(snapshot.schema):
            made = {"format version": self._existing().recipe.version}
        with snapshot.reading() as reader:
            deleted = snapshot.size - reader.doc_count()
        return {
            "engine": "whoosh",
            **made,
            "segments": len(snapshot.segments),
            "deleted, until compacted": deleted,
            "bytes": sum(path.stat().st_size for path in self._folder.iterdir() if path.is_file()),
        }

    def state(self) -> bytes:
        return super().state() if own.is_own(self._snapshot().schema) else b""

    def check(self) -> None:
        raise ClirError("Whoosh stores no checksums, so clir cannot check this index", self._folder)

    def recover(self) -> int:
        return recovery.recover(self._folder)

    def _snapshot(self) -> Snapshot:
        snapshot = self._known
        if not snapshot or snapshot.stamp != commits(self._folder):
            snapshot = self._known = Snapshot(self._folder)
        return snapshot

    def _latest(self) -> own.OwnCommit | None:
        """Until its first commit a new index has no language, and counts as missing."""
        if not commits(self._folder):
            return None
        if not own.is_own((snapshot := self._snapshot()).schema):
            raise ClirError(own.FOREIGN, self._folder)
        commit = own.OwnCommit(snapshot)
        return commit if commit.recipe.fingerprints else None

    def _missing(self) -> ClirError:
        return no_index(self._folder)

    def _engines(self, commit: own.OwnCommit) -> list[own.OwnEngine]:
        return [
            own.OwnEngine(commit, rules) for rules in commit.recipe.analyzers(commit.languages())
        ]

    @contextmanager
    def _writing(
        self, mode: Mode | None, threads: int = 0
    ) -> Iterator[tuple[own.OwnCommit | None, WhooshWriter]]:
        if self._latest() and is_read_only([self._folder, *self._folder.glob("*.toc")]):
            raise ClirError("this index is read-only", self._folder)
        with folder.locked(self._folder) as storage:
            old = self._latest()
            folder.refuse_strays(self._folder, old.known_segments if old else set())
            if mode:
                mode.check(self._folder, old is not None)
            with writing(storage, old if mode and mode.adds else None) as writer:
                yield old, writer
        if self._known and self._known.stamp != commits(self._folder):
            self._known = self._opened = None  # or they would keep deleted text on the disk
