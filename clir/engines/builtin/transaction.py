"""One change to an index folder: it is committed whole, or leaves nothing behind."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout

from clir.analysis.analyzer import Analyzer
from clir.engines.builtin import segment
from clir.engines.builtin.manifest import FORMAT, NAME, Manifest, SegmentEntry, read_manifest
from clir.engines.builtin.segment_builder import SegmentBuilder
from clir.model import ClirError, Document
from clir.storage.arrays import write_arrays

SEGMENT_BYTES = 160_000_000  # of text held in open segments; this is what bounds memory
LOCK = ".writing"
_DISPOSABLE = re.compile(
    r"[0-9a-f]{16}\.segment|\.(manifest\.json|[0-9a-f]{16}\.segment)\.\w+\.partial"
)


class Transaction:
    """Collects new segments and deletions in `manifest`."""

    def __init__(self, folder: Path, threads: int, cleanup: ExitStack):
        self.folder, self.manifest = folder, Manifest()
        self._threads, self._cleanup = threads, cleanup
        self._open: dict[str, tuple[SegmentBuilder, str, ExitStack]] = {}

    def analyzer(self, language: str) -> Analyzer:
        analyzer = Analyzer(language, self.manifest.stop_words.get(language))
        self.manifest.stop_words[language] = sorted(analyzer.stop_words)
        return analyzer

    def add(self, language: str, batch: Sequence[Document], vectors: Sequence[np.ndarray]) -> None:
        if language not in self._open:
            name = f"{os.urandom(8).hex()}.segment"
            closing = self._cleanup.enter_context(ExitStack())
            file = closing.enter_context(
                write_arrays(self.folder / name, segment.KIND, segment.VERSION)
            )
            file.meta["name"] = name
            self._open[language] = (
                SegmentBuilder(file, self.analyzer(language), self._threads),
                name,
                closing,
            )
        self._open[language][0].add(batch, vectors)
        sizes = {language: builder.size for language, (builder, _, _) in self._open.items()}
        if sum(sizes.values()) > SEGMENT_BYTES:
            self._finish(max(sizes, key=sizes.__getitem__))

    def commit(self) -> None:
        for language in list(self._open):
            self._finish(language)
        manifest = self.manifest
        manifest.segments = [e for e in manifest.segments if len(e.deleted) < e.documents]
        if languages := {entry.language for entry in manifest.segments}:
            manifest.stop_words = {code: manifest.stop_words[code] for code in sorted(languages)}
        manifest.write(self.folder)

    def _finish(self, language: str) -> None:
        builder, name, closing = self._open.pop(language)
        builder.finish()
        closing.close()
        self.manifest.segments.append(SegmentEntry(name, language, len(builder.ids)))


@contextmanager
def transaction(folder: Path, threads: int = 0) -> Iterator[Transaction]:
    """Hold the folder's lock, which the system drops if this process dies."""
    _refuse_foreign(folder)
    created = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / LOCK, timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise ClirError(
            "another process is writing to this index. Try again when it ends", folder
        ) from None
    try:
        _sweep(folder)
        with ExitStack() as cleanup:
            change = Transaction(folder, threads, cleanup)
            yield change
            change.commit()
    finally:
        _sweep(folder)
        lock.release()
        if created and not (folder / NAME).exists():
            with suppress(OSError):
                (folder / LOCK).unlink(missing_ok=True)
                folder.rmdir()


def _refuse_foreign(folder: Path) -> None:
    if not folder.exists():
        return
    if folder.is_dir():
        names = {path.name for path in folder.iterdir()} - {LOCK}
        others = {name for name in names if not _DISPOSABLE.fullmatch(name)}
        if not others - {".gitkeep", ".DS_Store"}:
            return
        if NAME in names and (others != names or FORMAT.encode() in (folder / NAME).read_bytes()):
            return
    raise ClirError("this exists and is not a clir index. Give a new or empty folder", folder)


def _sweep(folder: Path) -> None:
    """Remove those files of ours that the committed manifest doesn't name."""
    with suppress(ClirError, OSError):  # with a damaged manifest, nothing is known to be litter
        kept = {e.file for e in read_manifest(folder).segments} if (folder / NAME).exists() else ()
        for path in folder.iterdir():
            if _DISPOSABLE.fullmatch(path.name) and path.name not in kept:
                path.unlink()
