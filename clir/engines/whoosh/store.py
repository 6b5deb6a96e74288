"""The Store protocol over a Whoosh folder. Opening one runs the pickles that it holds."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from clir.engines.loading import IndexReport, Intake, Mode
from clir.engines.whoosh import own, updates
from clir.engines.whoosh.engine import WhooshEngine
from clir.engines.whoosh.foreign import ForeignEngine
from clir.engines.whoosh.snapshot import Snapshot, commits, no_index
from clir.model import ClirError, Document


class WhooshStore:
    """`field` and `language` are for another application's index: clir's own record theirs."""

    def __init__(self, folder: Path, field: str | None = None, language: str | None = None):
        self._folder, self._field, self._language = folder.absolute(), field, language
        self._opened: tuple[object, Sequence[WhooshEngine]] | None = None

    def engines(self) -> Sequence[WhooshEngine]:
        stamp, opened = commits(self._folder), self._opened
        if not opened or opened[0] != stamp:
            snapshot = Snapshot(self._folder)
            if not own.is_own(snapshot.schema):
                opened = stamp, [ForeignEngine(snapshot, self._field, self._language)]
            elif engines := own.engines_of(snapshot):
                opened = stamp, engines
            else:
                raise no_index(self._folder)
            self._opened = opened
        return opened[1]

    def describe(self) -> dict[str, object]:
        snapshot = Snapshot(self._folder)
        made: dict[str, object] = {"made by": "another application", "field": self._field}
        with snapshot.reading() as reader:
            deleted = snapshot.size - reader.doc_count()
        return {
            "engine": "whoosh",
            **(own.profile_of(snapshot).describe() if own.is_own(snapshot.schema) else made),
            "segments": len(snapshot.segments),
            "deleted, until compacted": deleted,
            "bytes": sum(path.stat().st_size for path in self._folder.iterdir() if path.is_file()),
        }

    def write(self, documents: Iterable[Document], mode: Mode, intake: Intake) -> IndexReport:
        return updates.write_documents(self._folder, documents, mode, intake)

    def delete(self, ids: Iterable[str]) -> int:
        return updates.delete_documents(self._folder, ids)

    def compact(self) -> None:
        updates.compact(self._folder)

    def check(self) -> None:
        raise ClirError("Whoosh stores no checksums, so clir cannot check this index", self._folder)
