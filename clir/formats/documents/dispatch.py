"""Hands a file to the reader of its format, and in turn each part that the reader finds in it."""

import io
import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from importlib import import_module
from types import ModuleType
from typing import IO, Any

from msgspec.structs import replace

from clir.formats.documents.content import Content
from clir.formats.documents.folders import File, legible
from clir.formats.documents.recognition import format_of
from clir.formats.documents.skipping import Reason, Unread
from clir.formats.documents.source import GO_ON, Part, ReadOptions, Source, Watch
from clir.formats.io import limits
from clir.formats.io.files import cannot_open
from clir.model import ClirError, Document

_PART_BYTES = 1024  # what a part counts for, so that a million empty ones are a bomb too
_TYPES = {"markdown": "md", "table": "tsv", "text": "txt"}  # for a file without a suffix
_SPELLINGS = {"htm": "html", "markdown": "md", "ndjson": "jsonl", "jpeg": "jpg", "tiff": "tif"}


def read_file(file: File, options: ReadOptions, watch: Watch) -> Iterator[Document]:
    source = source_of(file, options, watch)
    # Told the size of its buffer, `open` doesn't ask whether the file is a terminal.
    return _read(lambda: open(file.path, "rb", io.DEFAULT_BUFFER_SIZE), source)  # noqa: PTH123


def source_of(file: File, options: ReadOptions, watch: Watch) -> Source:
    folder = file.name.rpartition("/")[0]
    return Source(
        legible(file.path),
        file.name,
        file.scope,
        options,
        watch,
        limits.Allowance(file.size or limits.MAX_BYTES),  # a pipe has no size
        file.in_folder,
        {"folder": folder} if folder else {},
    )


def give_up(error: ClirError, source: Source) -> None:
    """Name what can't be read. Only if it was named outright does that end the reading."""
    message = error.message.removesuffix(GO_ON)
    if not (source.found or source.options.skip_bad):
        raise ClirError(message + GO_ON, source.path, error.line) from None
    missing = isinstance(error.__cause__, ImportError)
    reason = getattr(error, "reason", Reason.NEEDS_EXTRA if missing else Reason.UNREADABLE)
    source.skip(reason, message, error.line)


def _read(opener: Callable[[], IO[bytes]], source: Source) -> Iterator[Document]:
    try:
        if source.depth:
            _admit(source)
        with opener() as file:
            buffered: Any = file if hasattr(file, "peek") else io.BufferedReader(file)
            yield from _documents(Content(buffered, source), source)
    except ClirError as error:
        give_up(error, source)
    except Exception as error:  # each parser has errors of its own, and bad files find them all
        if isinstance(error, OSError) and error.filename:
            give_up(cannot_open(error, source.path), source)
            return
        cause = f"cannot read this file ({str(error)[:200] or type(error).__name__})"
        give_up(ClirError(f"{cause}; if it opens, save it again without a password"), source)


def _admit(part: Source) -> None:
    if part.depth > limits.MAX_CONTAINER_DEPTH:
        cause = f"this is nested more than {limits.MAX_CONTAINER_DEPTH} deep in other files"
        raise Unread(Reason.UNREADABLE, f"{cause}; unpack it first")
    part.allowance.spend(_PART_BYTES, part.path)
    part.watch.enter(part.within)


def _documents(content: Content, source: Source) -> Iterator[Document]:
    format = format_of(content, source)
    source = source.of_type(_type(format, source.suffix))
    names: dict[str, int] = {}
    for item in _reader(format).read(content, source):
        if type(item) is Part:
            yield from _read(item.open, _named_apart(item.source, names))
            source.watch.enter(source.within)
        elif source.depth and not item.scope:  # an archive may hold a copy of any collection
            yield replace(item, scope=source.place)
        else:
            yield item


@cache
def _reader(format: str) -> ModuleType:
    return import_module(f"clir.formats.documents.readers.{format}")


def _named_apart(part: Source, names: dict[str, int]) -> Source:
    """Two attachments may have one name. The second is then `2/report.pdf`."""
    count = names[part.name] = names.get(part.name, 0) + 1
    if count == 1:
        return part
    number = partial(re.sub, r"([^/]*)$", rf"{count}/\1", count=1)
    return _named_apart(replace(part, name=number(part.name), within=number(part.within)), names)


@lru_cache
def _type(format: str, suffix: str) -> str:
    """What people call such a file: its suffix, as a rule. A reader may know better."""
    if format in ("pdf", "mail", "rtf", "sgml") or not re.fullmatch(r"[a-z]\w{0,7}", suffix):
        return _TYPES.get(format, format)
    return _SPELLINGS.get(suffix, suffix)
