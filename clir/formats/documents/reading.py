"""Reads files and folders in a fixed order, and keeps the list of what it left out."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from clir.formats.documents import ocr
from clir.formats.documents.dispatch import read_file
from clir.formats.documents.folders import File, legible, list_files
from clir.formats.documents.recognition import BY_SUFFIX, format_by_bytes
from clir.formats.documents.skipping import Skipped, announce
from clir.formats.documents.source import DEFAULTS, ReadOptions, Watch
from clir.formats.documents.workers import Workers
from clir.formats.io.decoding import check_encoding
from clir.formats.io.files import FilePath, read_chunks, suffix_of
from clir.formats.io.text import note_guess
from clir.model import ClirError, Document

_MANY_FILES = 50  # from here on, even light parsing repays the start of other processes


class Reading(Iterator[Document]):
    """A stream of documents. `skipped` grows as it goes, and is whole once the stream ends."""

    def __init__(self, files: Iterable[File], options: ReadOptions, paths: Sequence[str] | None):
        check_encoding(options.encoding)
        if options.ocr:
            ocr.check_languages(options.ocr)
        self.paths, self.options, self.started = list(paths or ()), options, False
        self.skipped: list[Skipped] = []
        self._documents = _documents(files, options, self.skipped, paths)

    def __next__(self) -> Document:
        self.started = True
        return next(self._documents)


def read_documents(
    paths: FilePath | Iterable[FilePath], options: ReadOptions = DEFAULTS
) -> Reading:
    """Stream the documents of files and folders. A folder is read recursively, in name order."""
    given = [os.fspath(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    for path in given:  # before any long work
        if not Path(path).exists():
            raise ClirError("there is no such file or folder; check the path", path)
    return Reading(list_files(given, options), options, given)


def read_files(files: Iterable[File], options: ReadOptions = DEFAULTS) -> Reading:
    """The documents of some of the files that `list_files` gave. There may be none."""
    return Reading(files, options, None)


def installed_readers() -> str:
    """A text that changes when more files become readable, or fewer."""
    extras = [module for module in ("pypdfium2", "python_calamine") if find_spec(module)]
    return " ".join([*extras, *ocr.installed_models()])


def _documents(
    listed: Iterable[File],
    options: ReadOptions,
    skipped: list[Skipped],
    paths: Sequence[str] | None,
) -> Iterator[Document]:
    files, document = list(listed), None
    guesses = defaultdict(list)  # the files of each encoding
    apart = [options.workers != 0 and _is_for_workers(file, len(files)) for file in files]
    with Workers([f for f, away in zip(files, apart, strict=True) if away], options) as workers:
        for file, away in zip(files, apart, strict=True):
            if file.left_out:
                skipped.append(Skipped(legible(file.path), file.left_out, file.detail))
                continue
            watch = Watch(skipped.append)
            for document in workers.next_file(watch) if away else read_file(file, options, watch):
                yield document
            for encoding in watch.encodings:
                guesses[encoding].append(legible(file.path))
    for encoding, (first, *others) in guesses.items():
        note_guess(encoding, f"{first} and {len(others):,} more" if others else first)
    announce(skipped, each=options.skip_bad)
    if document is None and paths is not None:
        place = paths[0] if len(paths) == 1 else None
        raise ClirError("found no documents; give files or folders that hold some", place)


def _is_for_workers(file: File, count: int) -> bool:
    """Whether its parser is slow or may crash. Plain text is read faster than it is sent."""
    if file.left_out or not file.size or file.path.startswith(("/dev/", "/proc/")):
        return False  # a pipe or a descriptor is this process's own
    suffix = suffix_of(file.name)
    if format := BY_SUFFIX.get(suffix):
        return format == "mail" or (format in ("html", "xml", "markdown") and count >= _MANY_FILES)
    try:
        return format_by_bytes(next(read_chunks(file.path), b""), suffix) is not None
    except ClirError:
        return False
