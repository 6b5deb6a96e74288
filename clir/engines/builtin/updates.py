"""Building an index, and appending to, deleting from and compacting one."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from clir.engines.builtin import transaction as transactions
from clir.engines.builtin.manifest import NAME, SegmentEntry, read_manifest
from clir.engines.builtin.segment import Segment
from clir.engines.builtin.snapshot import Snapshot
from clir.engines.builtin.transaction import Transaction, transaction
from clir.engines.loading import IndexReport, Intake, Mode, batches, checked_batches, needs_writing
from clir.model import ClirError, Document
from clir.runtime.progress import progress

MAX_SMALL_SEGMENTS = 8  # appends beyond this many are merged, to keep searches quick


def write_documents(
    folder: Path, documents: Iterable[Document], mode: Mode, intake: Intake
) -> IndexReport:
    report = IndexReport()
    with transaction(folder, intake.threads) as change:
        exists = (folder / NAME).exists()
        mode.check(folder, exists)
        stored: list[tuple[SegmentEntry, Segment]] = []
        if exists and mode.adds:
            stored = _resume(change)
            if intake.embedding_model not in (None, change.manifest.embedding_model):
                raise ClirError("it was not embedded with that model. Use --replace", folder)
        else:
            change.manifest.embedding_model = intake.embedding_model
        model = change.manifest.embedding_model

        for batch in checked_batches(documents):
            if stored:
                batch = [document for document in batch if _admit(document, stored, mode, report)]
            by_language = defaultdict(list)
            for document, language in zip(batch, intake.languages(batch), strict=True):
                by_language[language].append(document)
            for language, some in by_language.items():
                change.add(language, some, intake.embed(model, some) if model else ())
                report.count(language, some)

        for language in change.manifest.stop_words.copy():
            small = [pair for pair in stored if pair[0].language == language and _small(pair[1])]
            if len(small) >= MAX_SMALL_SEGMENTS and language in report.languages:
                _rewrite(change, small)
    return report


def delete_documents(folder: Path, ids: Iterable[str]) -> int:
    read_manifest(folder)
    wanted = list(dict.fromkeys(ids))
    with transaction(folder) as change:
        stored = _resume(change)
        for id in wanted:
            if not (place := _locate(id, stored)):
                raise ClirError(f"no document has the id {id!r}, so nothing was deleted", folder)
            place[0].deleted.append(place[2])
    return len(wanted)


def compact(folder: Path, threads: int = 0) -> None:
    read_manifest(folder)
    with transaction(folder, threads) as change:
        _rewrite(change, sorted(_resume(change), key=lambda pair: pair[0].language))


def _resume(change: Transaction) -> list[tuple[SegmentEntry, Segment]]:
    snapshot = Snapshot(change.folder)
    change.manifest = snapshot.manifest
    return list(zip(snapshot.manifest.segments, snapshot.segments, strict=True))


def _locate(
    id: str, stored: list[tuple[SegmentEntry, Segment]]
) -> tuple[SegmentEntry, Segment, int] | None:
    for entry, segment in stored:
        if (number := segment.find(id)) >= 0:
            return entry, segment, number
    return None


def _admit(
    document: Document, stored: list[tuple[SegmentEntry, Segment]], mode: Mode, report: IndexReport
) -> bool:
    """Whether to write this document. An earlier version of it is marked as deleted."""
    if place := _locate(document.id, stored):
        entry, segment, number = place
        if not needs_writing(document, segment.document(number), mode, report):
            return False
        entry.deleted.append(number)
    return True


def _small(segment: Segment) -> bool:
    return int(segment.file["records"][:, 1].max()) < transactions.SEGMENT_BYTES // 8


def _rewrite(change: Transaction, stored: list[tuple[SegmentEntry, Segment]]) -> None:
    """Index these segments' live documents anew, from their stored text and vectors."""
    with progress("Compacting", sum(segment.live_count for _, segment in stored)) as advance:
        for entry, segment in stored:
            change.manifest.segments.remove(entry)
            live = np.setdiff1d(np.arange(segment.size), entry.deleted).tolist()
            numbers = iter(live)
            for batch in batches(map(segment.document, live)):
                embedded = batch if change.manifest.embedding_model else ()
                change.add(
                    entry.language, batch, [segment.vectors(next(numbers)) for _ in embedded]
                )
                advance(len(batch))
