"""Feeds the files that a survey found to a change, and marks them in the ledger."""

import logging
import os
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from clir.formats.documents import File, ReadOptions, read_files, relocated
from clir.formats.documents.folders import legible
from clir.formats.io.files import suffix_of
from clir.indexing.changes import Change
from clir.indexing.ledger import Mark
from clir.indexing.survey import Survey
from clir.model import Document

# How long a file's times may stand still while it is written to, in nanoseconds.
CLOCK_TICK = 20_000_000
COARSE_CLOCK_TICK = 2_000_000_000  # on FAT and other systems that count in whole seconds


def index_files(change: Change, survey: Survey) -> None:
    ledger = change.ledger
    change.holdings.left_behind = survey.left_behind
    change.unread = {mark.source for mark in survey.unchanged.values()}
    change.report.unchanged += sum(mark.documents for mark in survey.unchanged.values())
    _let_the_clock_tick(mark for _, mark in survey.pending.values())
    alike = defaultdict(list)  # roots that are read alike share the readers, and one summary
    for path, (_, mark) in survey.pending.items():
        root = ledger.roots[mark.root]
        alike[root.language, ReadOptions(**root.options)].append(path)
    for (language, options), paths in alike.items():
        moved = {path for path in paths if _reads_the_same(survey, path, options)}
        files = [survey.pending[path] for path in paths if path not in moved]
        carried = (d for path in paths if path in moved for d in _carried(change, survey, path))
        reading = _read(files, replace(options, workers=survey.workers))
        change.add(chain(carried, reading), language)
    _update_marks(change, survey)
    ledger.mounts |= _mounts(survey)


def _update_marks(change: Change, survey: Survey) -> None:
    ledger = change.ledger
    ledger.note_losses(change.losses)
    for path, old in list(ledger.marks.items()):
        is_met = change.met[old.source] >= old.documents > 0
        if is_met and (old.source in survey.left_behind or not os.path.lexists(path)):
            del ledger.marks[path]  # all its documents are in other files now
    for path, (_, mark) in survey.pending.items():
        if earlier := ledger.marks.get(path):
            unmet = earlier.documents > change.met[earlier.source]
            mark.has_leftovers = unmet or earlier.has_leftovers
        else:
            mark.has_leftovers = mark.documents > 1 and change.met[mark.source] > 0
        if mark.wants_reader:
            mark.readers = survey.readers
        ledger.marks[path] = mark


def _read(files: Sequence[tuple[File, Mark]], options: ReadOptions) -> Iterator[Document]:
    marks = {legible(file.path): mark for file, mark in files}
    reading = read_files([file for file, _ in files], options)
    for document in reading:
        mark = marks[document.source]
        mark.documents += 1
        yield document if document.source == mark.source else replace(document, source=mark.source)
    for skip in reading.skipped:
        marks[skip.path].skipped.append((skip.reason, skip.detail))
        marks[skip.path].wants_reader |= skip.retry
    if reading.skipped:
        logging.getLogger("clir").info("`clir info INDEX --skipped` names each.")


def _reads_the_same(survey: Survey, path: str, options: ReadOptions) -> bool:
    """Whether a renamed file would give the documents that it gave before."""
    if not (old := survey.ledger.marks.get(survey.renamed.get(path, ""))):
        return False
    root = survey.ledger.roots.get(old.root)
    same_way = root is not None and ReadOptions(**root.options) == options
    return same_way and not old.skipped and suffix_of(old.name) == suffix_of(path)


def _carried(change: Change, survey: Survey, path: str) -> Iterator[Document]:
    """A renamed file's documents, from the index."""
    (file, mark), old = survey.pending[path], survey.ledger.marks[survey.renamed[path]]
    for document in chain.from_iterable(change.holdings.from_sources([old.source])):
        mark.documents += 1
        yield replace(relocated(document, old.name, file), source=mark.source)


def _let_the_clock_tick(marks: Iterable[Mark]) -> None:
    """Or a file that is written again just after it is read could keep its stamp."""
    latest = max((mark.stamp[2] for mark in marks), default=0)
    tick = CLOCK_TICK if latest % 1_000_000_000 else COARSE_CLOCK_TICK
    time.sleep(min(max(latest + tick - time.time_ns(), 0), tick) / 1e9)


def _mounts(survey: Survey) -> set[str]:
    """The other drives among the folders between each pending file and its root."""
    folders = set()
    for path, (file, _) in survey.pending.items():
        while len(path := path.rpartition("/")[0]) > len(file.scope) and path not in folders:
            folders.add(path)
    return set(filter(os.path.ismount, folders))
