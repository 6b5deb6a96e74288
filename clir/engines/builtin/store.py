"""The Store protocol over an index folder."""

from collections.abc import Iterable
from pathlib import Path

from clir.engines.builtin.engine import BuiltinEngine
from clir.engines.builtin.snapshot import Snapshot
from clir.engines.loading import IndexReport, Intake, Mode
from clir.model import Document


class FolderStore:
    """The writing side is imported on demand: a search never needs it."""

    def __init__(self, folder: Path):
        self._folder = folder.absolute()
        self._snapshot: Snapshot | None = None

    def engines(self) -> list[BuiltinEngine]:
        if not (self._snapshot and self._snapshot.is_current()):
            self._snapshot = Snapshot(self._folder)
        return self._snapshot.engines

    def describe(self) -> dict[str, object]:
        manifest = Snapshot(self._folder).manifest
        return {
            "engine": "builtin",
            "format version": manifest.version,
            "analyser version": manifest.analyzer,
            "segments": len(manifest.segments),
            "deleted, until compacted": sum(len(entry.deleted) for entry in manifest.segments),
            "bytes": sum((self._folder / entry.file).stat().st_size for entry in manifest.segments),
            "embedding model": manifest.embedding_model,
        }

    def write(self, documents: Iterable[Document], mode: Mode, intake: Intake) -> IndexReport:
        from clir.engines.builtin.updates import write_documents

        return write_documents(self._folder, documents, mode, intake)

    def delete(self, ids: Iterable[str]) -> int:
        from clir.engines.builtin.updates import delete_documents

        return delete_documents(self._folder, ids)

    def compact(self) -> None:
        from clir.engines.builtin.updates import compact

        compact(self._folder)

    def check(self) -> None:
        for segment in Snapshot(self._folder).segments:
            segment.file.verify()
