"""How the files on disk differ from those that the ledger has marks for. None is opened."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path

from msgspec.structs import asdict, replace

from clir.formats.documents import File, ReadOptions, Reason, installed_readers, list_files
from clir.formats.documents.folders import legible
from clir.indexing.ledger import Ledger, Mark, Root
from clir.model import ClirError

NOT_READ = 0, 0, 0  # the stamp of what is left out, whose changes don't matter


def root_key(path: str) -> bytes:
    """A file that is a link goes by its own name, as its documents do."""
    given = Path(path)
    return os.fsencode(given.resolve() if given.is_dir() else given.parent.resolve() / given.name)


def real_path(file: File) -> str:
    return f"{file.scope.rstrip('/')}/{file.name}"


def stamp_of(file: File) -> tuple[int, int, int]:
    return NOT_READ if file.left_out else (file.size, file.mtime_ns, file.ctime_ns)


def may_lack_some(mark: Mark) -> bool:
    """Whether an unchanged file is worth reading again.

    One bad attachment is no reason: the rest of its mailbox may take hours of OCR.
    """
    is_faulty = any(reason == Reason.UNREADABLE for reason, _ in mark.skipped)
    return mark.lacks_documents or (is_faulty and not mark.documents)


class Survey:
    """Files go by their real paths. Those that differ are `pending`, each with a new mark."""

    def __init__(self, ledger: Ledger, location: str):
        """`location` is the index's."""
        self.ledger, self._location = ledger, legible(location)
        self.pending: dict[str, tuple[File, Mark]] = {}
        self.unchanged: dict[str, Mark] = {}
        self.renamed: dict[str, str] = {}  # for some of the pending, their former paths
        self.left_behind: set[str] = set()  # the sources in roots that gave way to their copies
        self.with_files: set[bytes] = set()  # the roots that have any to read
        self.unlisted: list[str] = []  # the folders that could not be listed
        self.workers: int | None = None  # the one reading option that is only for this change
        self._revised: set[bytes] = set()  # the roots that are to be read in another way

    @cached_property
    def readers(self) -> str:
        return installed_readers()

    def follow(
        self, paths: Iterable[str], language: str | None, options: ReadOptions | None, is_new: bool
    ) -> dict[bytes, str]:
        """Make these roots of the ledger. What is None stays as it was. `is_new` is the index."""
        given: dict[bytes, str] = {}
        for path in paths:
            if not Path(path).exists():
                raise ClirError("there is no such file or folder; check the path", path)
            given.setdefault(root_key(path), path)
        roots = self.ledger.roots
        for key in given.keys() & roots.keys():
            roots[key].index = self._location
        spellings = {root.spelling for root in roots.values()}
        # The roots from before the index was copied or moved. They may have been copied with it.
        earlier = [key for key, root in roots.items() if root.index != self._location]
        for key, path in given.items():
            if key not in roots:
                spelling = self.ledger.as_source(path)
                if spelling in spellings:  # a copy, or a link that now leads elsewhere
                    spelling = os.fsdecode(key)
                root = self._take_over(key, earlier) or Root("", has_unmarked=not is_new)
                roots[key] = replace(root, spelling=legible(spelling), index=self._location)
            self._revise(key, language, options)
        return given

    def look(self, paths: Mapping[bytes, str], is_stale: Callable[[Mark], bool]) -> None:
        """List some roots, each by a path that leads to it now. A file counts for the first."""
        marks = self.ledger.marks
        for key, top in paths.items():
            root, revised = self.ledger.roots[key], key in self._revised
            for file in list_files([top], ReadOptions(**root.options)):
                path = real_path(file)
                if not file.left_out:
                    self.with_files.add(key)
                elif file.left_out == Reason.UNREADABLE:
                    self.unlisted.append(path)
                if path in self.unchanged or (path in self.pending and self._is_taken(path, key)):
                    continue
                mark, stamp = marks.get(path), stamp_of(file)
                is_same = mark and mark.stamp == stamp and not revised
                if mark and is_same and not (is_stale(mark) or self._has_other_readers(mark)):
                    self.unchanged[path], mark.root = mark, key
                    continue
                within = legible(file.path[len(top) :].lstrip(os.sep))
                source = os.path.join(root.spelling, within) if within else root.spelling  # noqa: PTH118
                if path in self.pending:  # the same name in another Unicode form
                    path += "\0"
                self.pending[path] = file, Mark(key, source, file.name, stamp, file.inode)
        self._find_renames()

    def _revise(self, key: bytes, language: str | None, options: ReadOptions | None) -> None:
        root = self.ledger.roots[key]
        before = root.language, ReadOptions(**root.options)
        root.language = language or root.language
        if options:
            self.workers, root.options = options.workers, asdict(replace(options, workers=None))
        if (root.language, ReadOptions(**root.options)) != before:
            self._revised.add(key)

    def _take_over(self, copy: bytes, originals: list[bytes]) -> Root | None:
        """Remove the root that this is a copy of, if any. Its files then count as moved.

        A copy has most of its original's files, by their names and sizes.
        """
        roots = self.ledger.roots
        originals = list(filter(os.path.exists, sorted(roots.keys() & originals)))
        if not originals:
            return None
        found = {(f.name, f.size): real_path(f) for f in list_files([os.fsdecode(copy)])}
        for key in originals:
            marks = {path: mark for path, mark in self.ledger.marks.items() if mark.root == key}
            copied = [
                found.get((mark.name, mark.stamp[0]), path) != path
                for path, mark in marks.items()
                if mark.documents
            ]
            if 2 * sum(copied) > len(copied):
                for mark in marks.values():
                    mark.root = copy  # so that a sync removes what the copy lacks
                    self.left_behind.add(mark.source)
                return roots.pop(key)
        return None

    def _has_other_readers(self, mark: Mark) -> bool:
        return mark.wants_reader and mark.readers != self.readers

    def _is_taken(self, path: str, root: bytes) -> bool:
        """Within one root, two names that differ only in their Unicode form are two files."""
        return self.pending[path][1].root != root

    def _find_renames(self) -> None:
        """A renamed file keeps its inode, size and time of writing. It need not be read again."""
        new = {
            (mark.inode, *mark.stamp[:2]): path
            for path, (_, mark) in self.pending.items()
            if path not in self.ledger.marks and mark.inode
        }
        for former, old in self.ledger.marks.items():
            path = new.get((old.inode, *old.stamp[:2]))
            is_whole = old.documents and not (old.lacks_documents or old.has_leftovers)
            if path and is_whole and not os.path.lexists(former):
                self.renamed[path] = former
