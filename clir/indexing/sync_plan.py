"""What one sync has to do: the files to read, and those whose documents are to go."""

import os
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from pathlib import Path, PurePath

from clir.formats.documents import ReadOptions, Reason
from clir.formats.documents.folders import as_id
from clir.indexing.changes import Change
from clir.indexing.files import index_files
from clir.indexing.holdings import Holdings
from clir.indexing.ledger import Ledger
from clir.indexing.report import SyncReport
from clir.indexing.survey import NOT_READ, Survey, root_key
from clir.model import ClirError

FAULTS = {Reason.UNREADABLE, Reason.RECORD, Reason.NEEDS_OCR, Reason.NEEDS_EXTRA}


class SyncPlan:
    def __init__(
        self,
        ledger: Ledger,
        location: str,
        paths: Sequence[str],
        language: str | None,
        options: ReadOptions | None,
        forget: Sequence[str],
    ):
        self.ledger, self._survey = ledger, Survey(ledger, location)
        self._survey.follow(paths, language, options, is_new=False)
        if not ledger.roots:
            cause = "this index doesn't know where its files are"
            raise ClirError(f"{cause}. Name them once: clir sync INDEX PATH...")
        self._forgotten = {root_key(path) for path in forget}
        for path in forget:
            if root_key(path) in ledger.roots:
                del ledger.roots[root_key(path)]
            elif _name(root_key(path)) in ledger.mounts:
                ledger.mounts.remove(_name(root_key(path)))
            else:
                raise ClirError("the index doesn't follow this path. See `clir info`", path)
        self._look()
        self.unmarked_roots = [k for k in self._survey.with_files if ledger.roots[k].has_unmarked]
        self._outdated_sources = {ledger.marks[path].source for path in self._gone_files}
        # For each file that is to be read, the sources that its stored documents may have.
        self._sources: dict[str, set[str]] = defaultdict(set)
        for path in self._survey.pending.keys() & ledger.marks.keys():
            self._sources[path].add(ledger.marks[path].source)
        self.report = self._report()

    @property
    def is_needed(self) -> bool:
        return bool(self._survey.pending or self._gone_files or self.unmarked_roots)

    def adopt(self, holdings: Holdings) -> None:
        """Account for the documents that came from a root before the ledger knew it."""
        if not (tops := list(map(_name, self.unmarked_roots))):
            return  # listing the sources would read the whole index
        marked = {mark.source for mark in self.ledger.marks.values()} | {""}
        for source in (source for source in holdings.sources if source not in marked):
            path = _path_within(tops, source, holdings)
            if path in self._survey.pending:
                self._sources[path].add(source)
            elif path and self._is_gone(path):
                self._outdated_sources.add(source)
                self.report.removed.append(source)
        known = {self._survey.pending[path][1].source for path in self._sources}
        self.report.updated += [source for source in self.report.added if source in known]
        self.report.added = [source for source in self.report.added if source not in known]

    def carry_out(self, change: Change) -> None:
        ledger, holdings, pending = self.ledger, change.holdings, self._survey.pending
        self.adopt(holdings)
        ledger.detects_languages |= any(root.language is None for root in ledger.roots.values())
        index_files(change, self._survey)
        for path, sources in self._sources.items():
            mark = pending[path][1]
            mark.has_leftovers = False
            # What can't be read today may only be locked or half written, so its documents stay.
            if mark.documents or FAULTS.isdisjoint(reason for reason, _ in mark.skipped):
                self._outdated_sources |= sources
        used, leaving = change.matcher.used, sorted(self._outdated_sources)
        for documents in holdings.from_sources(leaving, unless=used):
            change.remove(documents)
        for path in self._gone_files:
            ledger.marks.pop(path, None)
        for key in self.unmarked_roots:
            ledger.roots[key].has_unmarked = False
        holding = {mark.root for mark in ledger.marks.values() if mark.documents}
        for key in self._missing_roots - holding:  # all its documents have moved elsewhere
            self.report.unavailable.remove(_name(key))
            del ledger.roots[key]
        self.report.documents = change.report

    def _look(self) -> None:
        ledger, survey = self.ledger, self._survey
        roots = sorted(filter(os.path.exists, ledger.roots), key=len, reverse=True)  # inner first
        survey.look({key: os.fsdecode(key) for key in roots}, lambda mark: mark.has_leftovers)

        # Nothing is removed from a root that is missing or emptied, a drive that is unplugged, or a
        # folder that can't be listed.
        holding = {mark.root for mark in ledger.marks.values() if mark.documents}
        self._missing_roots = (holding & ledger.roots.keys()) - survey.with_files
        self._unplugged = [folder for folder in ledger.mounts if not _has_files(folder)]
        unseen = self._unplugged + survey.unlisted
        self._unseen_folders = tuple(f"{path.rstrip('/')}/" for path in unseen)
        absent = ledger.marks.keys() - survey.unchanged.keys() - survey.pending.keys()
        self._gone_files = [
            path
            for path in sorted(absent)
            if (root := ledger.marks[path].root) in self._forgotten
            or (root not in self._missing_roots and not path.startswith(self._unseen_folders))
        ]

    def _is_gone(self, path: str) -> bool:
        return not (os.path.lexists(path) or path.startswith(self._unseen_folders))

    def _report(self) -> SyncReport:
        marks, survey = self.ledger.marks, self._survey
        report = SyncReport()
        report.unavailable = sorted([*map(_name, self._missing_roots), *self._unplugged])
        report.unchanged = sum(mark.stamp != NOT_READ for mark in survey.unchanged.values())
        for path, (_, mark) in survey.pending.items():
            if path in survey.renamed:
                report.renamed.append((marks[survey.renamed[path]].source, mark.source))
            elif path in marks:
                report.updated.append(mark.source)
            elif mark.stamp != NOT_READ:
                report.added.append(mark.source)
        formers = set(survey.renamed.values())
        gone = (marks[path] for path in self._gone_files if path not in formers)
        report.removed = [mark.source for mark in gone if mark.stamp != NOT_READ]
        return report


def _name(root: bytes) -> str:
    return as_id(Path(os.fsdecode(root)).as_posix())


def _has_files(folder: str) -> bool:
    return any(any(names) for _, _, names in os.walk(folder))


def _path_within(tops: Sequence[str], source: str, holdings: Holdings) -> str | None:
    """The real path of a stored source, if it lies in one of these roots."""
    path = as_id(holdings.file_of(source))
    found = [path for top in tops if f"{path}/".startswith(f"{top}/")]
    if not PurePath(source).is_absolute() and holdings.is_gone(source):
        # An index of format 1 doesn't say which folder its relative paths start from.
        parts = [part for part in PurePath(as_id(source)).parts if part != ".."]
        for top, length in product(tops, range(len(parts), 0, -1)):
            if top.endswith("/".join(["", *parts[:length]])):
                found.append("/".join([top, *parts[length:]]))
    return max(found, key=os.path.lexists, default=None)
