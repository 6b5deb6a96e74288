"""Reads files and folders in a fixed order, and says what it left out."""

import logging
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from msgspec.structs import replace

from clir.formats.decoding import check_encoding
from clir.formats.documents.kinds import BinaryFile, read_file, suffix_of
from clir.formats.documents.source import DEFAULTS, ReadOptions, Source
from clir.formats.files import FilePath
from clir.formats.text import to_blocks, whole_text
from clir.formats.values import shown
from clir.model import ClirError, Document

_HIDDEN = re.compile(r"\.|~\$|(__MACOSX|desktop\.ini|Thumbs\.db|\$RECYCLE\.BIN)$")
_log = logging.getLogger("clir")


def read_documents(
    paths: FilePath | Iterable[FilePath], options: ReadOptions = DEFAULTS
) -> Iterator[Document]:
    """Stream the documents of files and folders. A folder is read recursively, in name order."""
    paths = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    check_encoding(options.encoding)
    for path in paths:  # before any long work
        if not Path(path).exists():
            raise ClirError("there is no such file or folder; check the path", path)
    return _Reading(options).documents([os.fspath(path) for path in paths])


def corpus_paths(specs: Sequence[str]) -> dict[str, list[str]]:
    """The paths of each language, from arguments such as `es:efe/`."""
    paths: dict[str, list[str]] = {}
    for spec in specs:
        if not (parts := re.fullmatch(r"([A-Za-z][\w-]+):(.+)", spec, re.DOTALL)):
            raise ClirError(
                f"write {spec!r} as LANG:FILE, as in es:{spec.removesuffix(':') or 'FILE'}"
            )
        # The shell leaves a ~ alone after a colon.
        paths.setdefault(parts[1].lower(), []).append(os.path.expanduser(parts[2]))  # noqa: PTH111
    return paths


def read_corpus(specs: Sequence[str], options: ReadOptions = DEFAULTS) -> dict[str, list[Document]]:
    """All the documents of each language, from arguments such as `es:efe/`."""
    corpus = {}
    for language, paths in corpus_paths(specs).items():
        by_id: dict[str, Document] = {}
        for document in read_documents(paths, options):
            if (first := by_id.setdefault(document.id, document)) is not document:
                place = f"{first.source}, line {first.line}" if first.line else first.source
                message = f"the id {shown(first.id)} is also in {place}; give each its own id"
                raise ClirError(message, document.source, document.line)
        corpus[language] = list(by_id.values())
    return corpus


class _Reading:
    """One pass over some paths, with the count of what it skips."""

    def __init__(self, options: ReadOptions):
        self.options = options
        self.hidden = self.faults = 0
        self.binary: Counter[str] = Counter()

    def documents(self, paths: list[str]) -> Iterator[Document]:
        document = None
        for source in (source for path in paths for source in self._sources(path)):
            legible = _legible(source.path)
            try:
                for document in read_file(source):
                    yield document if legible == source.path else replace(document, source=legible)
            except ClirError as error:
                if isinstance(error, BinaryFile) and source.in_folder:
                    self.binary[suffix_of(source.name)] += 1
                else:
                    self._report(
                        error if error.path else ClirError(error.message, source.path), True
                    )
        self._sum_up()
        if document is None:
            place = paths[0] if len(paths) == 1 else None
            raise ClirError("found no documents; give files or folders that hold some", place)

    def _sources(self, path: str) -> Iterator[Source]:
        if Path(path).is_dir():
            return self._walk(path, "", set())
        return iter([Source(path, _as_id(Path(path).name), False, self.options, self._report)])

    def _walk(self, top: str, prefix: str, seen: set[str]) -> Iterator[Source]:
        pending = [(top, prefix)]
        while pending:
            folder, prefix = pending.pop()
            if (real := os.path.realpath(folder)) in seen:  # a link leads back here
                continue
            seen.add(real)
            try:
                entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
            except OSError as error:
                self._report(ClirError(f"cannot open this folder ({error.strerror})", folder), True)
                continue
            folders = []
            for entry in entries:
                name = prefix + _as_id(entry.name)
                if _HIDDEN.match(entry.name):
                    self.hidden += 1
                elif os.path.isdir(entry) if entry.is_symlink() else entry.is_dir():  # noqa: PTH112
                    folders.append((entry.path, f"{name}/"))
                elif entry.is_file(follow_symlinks=False) or not _is_special(entry.path):
                    yield Source(entry.path, name, True, self.options, self._report)
                else:
                    self.binary[suffix_of(name)] += 1
            pending += reversed(folders)

    def _report(self, error: ClirError, whole_file: bool = False) -> None:
        if not self.options.skip_bad:
            hint = " (--skip-bad goes on past such faults)"
            raise ClirError(error.message + hint, error.path, error.line) from None
        self.faults += 1
        what = "Skipped the rest of" if whole_file and error.line else "Skipped"
        _log.warning("%s %s", what, error)

    def _sum_up(self) -> None:
        kinds = ", ".join(
            f"{n:,} .{s}" if s else f"{n:,} others" for s, n in self.binary.most_common(8)
        )
        counts = {
            "hidden": self.hidden,
            f"binary ({kinds})": self.binary.total(),
            "unreadable": self.faults,
        }
        if any(counts.values()):
            _log.info("Skipped: %s.", ", ".join(f"{n:,} {what}" for what, n in counts.items() if n))


def _is_special(path: str) -> bool:
    """A pipe or a device, whose reading might never end. A broken link is a fault instead."""
    return os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113


def _legible(name: str) -> str:
    """A file's name is bytes, in whatever encoding the machine that wrote it used."""
    if name.isprintable():
        return name
    escaped = re.sub(rb"[\x00-\x1f\x7f]", lambda c: quote(c[0]).encode(), os.fsencode(name))
    return whole_text(to_blocks([escaped], name, None), name).removesuffix("\n")


def _as_id(name: str) -> str:
    return unicodedata.normalize("NFC", _legible(name))
