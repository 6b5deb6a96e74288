"""Makes an index again from its segments alone, when its manifest is lost, stale or damaged."""

import logging
from contextlib import suppress
from pathlib import Path

from clir.engines.builtin.folder.manifest import Manifest, SegmentEntry, read_manifest
from clir.engines.builtin.folder.transaction import data_files, transaction
from clir.engines.builtin.folder.writer import STATE, FolderWriter
from clir.engines.builtin.segments import version_1
from clir.engines.builtin.segments.segment import Segment, open_segment
from clir.model import ClirError
from clir.storage.arrays import ArrayFile


def recover(folder: Path) -> int:
    """Keep the latest version of each document. Returns how many there are.

    Only a manifest records deletions, so those that it doesn't know of are undone.
    """
    if not any(folder.glob("*.segment")):
        read_manifest(folder)  # which says what else is there
        raise ClirError("this index has no segments to recover documents from", folder)
    with transaction(folder) as change:
        old = Manifest()
        with suppress(ClirError):
            old = read_manifest(folder)
        known = {entry.file: entry for entry in old.segments}
        paths = [folder / name for name in data_files(folder)]
        segments = [open_segment(path) for path in paths if path.suffix == ".segment"]
        segments.sort(key=_written, reverse=True)

        manifest, seen = Manifest(), set[str]()
        for segment in segments:
            meta = segment.file.meta
            entry = known.get(meta["name"])
            language = entry.language if entry else meta.get("language")
            language = language or version_1.language_of(segment.file)
            deleted = sorted({*segment.numbers_of(seen), *(entry.deleted if entry else ())})
            manifest.segments.append(SegmentEntry(meta["name"], language, segment.size, deleted))
            manifest.stop_words.setdefault(language, meta.get("stop_words"))
            seen.update(segment.ids)
        manifest.embedding_model = _shared_model(segments, old.embedding_model)
        for path in sorted(folder.glob("*.state"), key=lambda path: path.stat().st_mtime_ns):
            with suppress(ClirError):  # the documents matter more
                ArrayFile(path, *STATE).verify()
                manifest.state = path.name

        stored = list(zip(manifest.segments, segments, strict=True))
        writer = FolderWriter(change, manifest, stored, threads=0)
        writer.rewrite("Recovering")
        writer.commit()
    if any(segment.file.meta["name"] not in known for segment in segments):
        logging.getLogger("clir").warning("Documents that had been deleted may have come back.")
    return sum(entry.documents for entry in manifest.segments)


def _written(segment: Segment) -> int:
    return segment.file.meta.get("written") or Path(segment.file.path).stat().st_mtime_ns


def _shared_model(segments: list[Segment], default: str | None) -> str | None:
    """The model behind every segment's vectors, if there is one and it is known."""
    models = {s.file.meta.get("embedding_model", default) for s in segments}
    embedded = ["vectors" in segment.file for segment in segments]
    model = models.pop() if len(models) == 1 and all(embedded) else None
    if any(embedded) and not model:
        logging.getLogger("clir").warning("The vectors' model is unknown, so they are left out.")
    return model
