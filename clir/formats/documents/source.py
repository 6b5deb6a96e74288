"""What a reader is told about the file before it, and how it answers."""

import datetime
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import IO, Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from clir.formats.documents.skipping import Reason, Skipped
from clir.formats.io import limits
from clir.formats.io.files import suffix_of
from clir.formats.io.text import Block, to_blocks
from clir.model import ClirError, Document

GO_ON = ". Or go on past it, with --skip-bad"
_PEOPLE = ("author", "from", "to", "cc", "bcc")  # the metadata that a search finds by its words
_NAME_GAP = re.compile(r"#m[0-9a-f]{12}|[/_.]")  # a message's key is no word
_FAULTS_LISTED = 100  # of one file's records; the rest are only said to exist


class ReadOptions(Struct, frozen=True, kw_only=True):
    """What the user can say about files of documents. Whatever is None is detected.

    `text_field` may join several names with commas. An `id_field` of "#" numbers each file's
    records, and an empty `title_field` or `date_field` leaves that out. `day_first` settles dates
    such as 01/02/2024. `skip_bad` goes on past faults even in files that were named outright.
    `follow_links` reads what a folder links to outside itself. `ocr` names Tesseract's languages,
    as in "eng+spa", or is "none". With 0 `workers`, every parser runs in this process.
    """

    encoding: str | None = None
    id_field: str | None = None
    text_field: str | None = None
    title_field: str | None = None
    date_field: str | None = None
    day_first: bool | None = None
    skip_bad: bool = False
    follow_links: bool = False
    ocr: str | None = None
    workers: int | None = None


DEFAULTS = ReadOptions()


class Watch:
    """Is told how the reading of one file goes. A worker process passes it on to its parent."""

    def __init__(self, skip: Callable[[Skipped], None]):
        self.skip, self.faults = skip, 0
        self.encodings: set[str] = set()
        self.pictures: dict[int, str] = {}  # the text of each, by its digest: logos repeat

    def guessed(self, encoding: str) -> None:
        self.encodings.add(encoding)

    def progress(self, patience: float = 0) -> None:
        """The parser is alive, and its next step may take this many seconds more than usual."""

    def enter(self, name: str) -> None:
        """The parser turns to this part of the file. A ClirError says that it must not."""


class Source(Struct, frozen=True):
    """A file, or a part of one, such as an attachment. `path` is always that of the file on disk.

    `name` is its path within `scope`, and the id of what it holds, or their start. It is `found`
    if it lay in a folder or a container, and was not named outright. `metadata` is shared by all
    its documents.
    """

    path: str
    name: str
    scope: str
    options: ReadOptions
    watch: Watch
    allowance: limits.Allowance
    found: bool = False
    metadata: dict[str, Any] = {}
    date: datetime.date | None = None  # of what holds it
    depth: int = 0
    within: str = ""  # its name within the file on disk

    @property
    def suffix(self) -> str:
        return suffix_of(self.name)

    @property
    def place(self) -> str:
        """The scope of ids that are unique only within this file."""
        return f"{self.scope}/{self.name}"

    def blocks(self, chunks: Iterable[bytes]) -> Iterator[Block]:
        return to_blocks(chunks, self.path, self.options.encoding, self.report, self.watch.guessed)

    def of_type(self, type: str) -> "Source":
        return replace(self, metadata=self.metadata | {"type": type})

    def document(
        self,
        text: str,
        title: str = "",
        date: datetime.date | None = None,
        about: Mapping[str, Any] = {},
    ) -> Document:
        """The whole file as one document. Form feeds stay, since they number its pages."""
        title = "" if self.options.title_field == "" else " ".join(title.split())
        date = None if self.options.date_field == "" else date or self.date
        metadata, keywords = self._with(about), words_of_name(self.name)
        for role in filter(metadata.__contains__, _PEOPLE):
            names = metadata[role]
            keywords += f"\n\n{'; '.join(names) if isinstance(names, list) else names}"
        text = text.strip(" \t\n\r")
        return Document(self.name, text, title, date, self.path, 0, metadata, self.scope, keywords)

    def part(
        self, name: str, date: datetime.date | None = None, about: Mapping[str, Any] = {}
    ) -> "Source":
        """Something that this one holds. It has `date` and `about` unless it knows better."""
        return replace(
            self,
            name=f"{self.name}/{name}",
            within=f"{self.within}/{name}".removeprefix("/"),
            found=True,
            metadata=self._with(about) | {"parent": self.name},
            date=date or self.date,
            depth=self.depth + 1,
        )

    def skip(self, reason: Reason, message: str, line: int = 0) -> None:
        place = ", ".join(filter(None, [self.within, f"line {line}" if line else ""]))
        self.watch.skip(Skipped(self.path, reason.value, f"{place}: {message}".removeprefix(": ")))

    def report(self, error: ClirError) -> None:
        """Of a bad record. Only in a file that was named outright does it end the reading."""
        if not self.path:
            raise ClirError(f"record {error.line}: {error.message}") from None
        if not (self.found or self.options.skip_bad):
            raise ClirError(error.message + GO_ON, self.path, error.line) from None
        self.watch.faults += 1
        if self.watch.faults <= _FAULTS_LISTED or self.options.skip_bad:
            self.skip(Reason.RECORD, error.message, error.line)
        elif self.watch.faults == _FAULTS_LISTED + 1:
            self.skip(Reason.RECORD, "more are bad from here on; --skip-bad lists all", error.line)

    def _with(self, about: Mapping[str, Any]) -> dict[str, Any]:
        if not about:
            return self.metadata
        return self.metadata | {key: value for key, value in about.items() if value}


class Part(NamedTuple):
    """A file within a file. A reader yields it, to have it read in whatever format it has."""

    source: Source
    open: Callable[[], IO[bytes]]


def words_of_name(name: str) -> str:
    """What a path is found by: `2024/AnnualReport_v2.pdf` by "Annual Report", among others."""
    name = _NAME_GAP.sub(" ", name)
    return name if name.islower() else re.sub(r"\b\w*[a-z][A-Z]\w*", _with_its_parts, name)


def _with_its_parts(word: re.Match[str]) -> str:
    return f"{word[0]} {re.sub('(?<=[a-z])(?=[A-Z])', ' ', word[0])}"
