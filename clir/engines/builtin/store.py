"""The Store protocol over an index folder."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from clir.engines.builtin.engine import BuiltinEngine
from clir.engines.builtin.folder.manifest import NAME, read_manifest
from clir.engines.builtin.folder.snapshot import Snapshot
from clir.engines.builtin.folder.transaction import refuse_strays
from clir.engines.writing import Mode
from clir.model import ClirError
from clir.storage.permissions import is_read_only

if TYPE_CHECKING:
    from clir.engines.builtin.folder.writer import FolderWriter


class FolderStore:
    """The writing side is imported on demand: a search never needs it."""

    def __init__(self, folder: Path):
        self._folder, self.location = folder.absolute(), os.path.realpath(folder)
        self._snapshot: Snapshot | None = None
        self._opening = threading.RLock()  # so that threads share one snapshot, and one upgrade

    def engines(self) -> list[BuiltinEngine]:
        with self._opening:
            snapshot = self._snapshot
            if not (snapshot and snapshot.is_current()):
                self._snapshot = snapshot = self._open(first=not snapshot)
            return snapshot.engines

    def describe(self) -> dict[str, object]:
        manifest = Snapshot(self._folder).manifest
        return {
            "engine": "builtin",
            "format version": manifest.version,
            "commit": manifest.checksum,
            "segments": len(manifest.segments),
            "deleted, until compacted": sum(len(entry.deleted) for entry in manifest.segments),
            "bytes": sum((self._folder / name).stat().st_size for name in manifest.files),
            "embedding model": manifest.embedding_model,
        }

    @contextmanager
    def changing(self, mode: Mode, threads: int = 0) -> Iterator["FolderWriter"]:
        from clir.engines.builtin.folder.writer import changing

        with changing(self._folder, mode, threads) as writer:
            yield writer
        if (snapshot := self._snapshot) and not snapshot.is_current():
            self._snapshot = None  # or deleted text would stay on the disk until the next search

    def state(self) -> bytes:
        from clir.engines.builtin.folder.writer import read_state

        while True:
            snapshot = Snapshot(self._folder)
            with _unless_superseded(snapshot):
                return read_state(self._folder, snapshot.manifest)

    def compact(self) -> None:
        read_manifest(self._folder)  # a missing index is an error, and is not created
        with self.changing(Mode.UPDATE) as writer:
            writer.rewrite("Compacting")

    def check(self) -> None:
        self.state()
        snapshot = Snapshot(self._folder)
        for _, segment in snapshot.segments:
            segment.file.verify()
        with _unless_superseded(snapshot):
            refuse_strays(self._folder, snapshot.manifest)

    def recover(self) -> int:
        from clir.engines.builtin.folder.recovery import recover

        return recover(self._folder)

    def _open(self, first: bool) -> Snapshot:
        """An outdated index is upgraded. If it can't be, its snapshot still answers rightly."""
        snapshot, warn = Snapshot(self._folder), logging.getLogger("clir").warning
        if snapshot.is_outdated():
            try:
                if not first:  # or two running versions would keep undoing each other's work
                    raise ClirError("another version of clir has changed it", self._folder)
                self._upgrade()
            except ClirError as error:
                warn(f"Indexing again in memory, since this index can't be upgraded now: {error}")
            return Snapshot(self._folder)
        try:
            with _unless_superseded(snapshot):
                refuse_strays(self._folder, snapshot.manifest)
        except ClirError as error:
            warn(f"Some documents may be missing. {error}")
        return snapshot

    def _upgrade(self) -> None:
        if is_read_only([self._folder, self._folder / NAME]):
            raise ClirError("it is read-only", self._folder)
        with self.changing(Mode.UPDATE):
            pass  # every commit brings the index up to date


@contextmanager
def _unless_superseded(snapshot: Snapshot) -> Iterator[None]:
    """Once a writer has committed, the folder is not expected to match the snapshot."""
    try:
        yield
    except ClirError:
        if snapshot.is_current():
            raise
