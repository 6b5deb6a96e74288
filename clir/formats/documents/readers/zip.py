"""Zip files: an office file or a book if they hold its parts, and else an archive."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import IO
from zipfile import ZipFile, ZipInfo

from clir.formats.documents.content import Content
from clir.formats.documents.members import member, too_many
from clir.formats.documents.packages import Package
from clir.formats.documents.readers import epub, ooxml, opendocument
from clir.formats.documents.readers.sheets import read_sheets
from clir.formats.documents.skipping import Reason, Unread, has_password
from clir.formats.documents.source import Part, Source
from clir.formats.io import limits
from clir.model import Document

_ARCHIVES = re.compile(r"zip|cbz|bak|\d*")  # other suffixes are programs' own formats
_OPENDOCUMENT = b"application/vnd.oasis.opendocument."
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800  # among a member's flags


def read(content: Content, source: Source) -> Iterator[Document | Part]:
    with ZipFile(file := content.seekable()) as archive:
        if len(archive.infolist()) > limits.MAX_MEMBERS:
            raise too_many()
        package = Package(archive, source)
        kind = _kind(package)
        package.source = source.of_type(kind)
        if kind == "docx":
            yield from ooxml.read_word(package)
        elif kind == "pptx":
            yield from ooxml.read_slides(package)
        elif kind in ("odt", "odp", "odg"):
            yield from opendocument.read_text(package)
        elif kind in ("xlsx", "ods"):
            yield from _workbook(file, package, kind)
        elif kind == "epub":
            yield from epub.read_book(package)
        else:
            yield from _members(archive, source)


def _kind(package: Package) -> str:
    declared = package.read("mimetype") if "mimetype" in package.names else b""
    if declared.startswith(_OPENDOCUMENT):
        if b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise has_password()
        letter = declared.removeprefix(_OPENDOCUMENT)[:1].decode()  # text, spreadsheet and so on
        return f"od{letter}" if letter in "spg" else "odt"
    for kind, main in [
        ("docx", r"word/document\d*\.xml"),
        ("pptx", r"ppt/presentation\.xml"),
        ("xlsx", r"xl/workbook\.(xml|bin)"),
        ("epub", epub.CONTAINER),
    ]:
        if package.matching(main):
            return kind
    if not _ARCHIVES.fullmatch(suffix := package.source.suffix):
        cause = f"clir does not read this .{suffix} file; if it is an archive, call it .zip"
        raise Unread(Reason.FORMAT, cause)
    return "zip"


def _workbook(file: IO[bytes], package: Package, kind: str) -> Iterator[Document]:
    """Its rows, and then its comments and text boxes as one more document."""
    source = package.source
    for name in package.names:  # calamine unpacks them itself
        source.allowance.spend(package.archive.getinfo(name).file_size, source.path)
    if kind == "ods":
        title, date, about = package.properties(opendocument.PROPERTIES)
        remarks = opendocument.remarks(package)
    else:
        title, date, about = package.properties(ooxml.PROPERTIES)
        boxes = package.matching(r"xl/(comments|comments/comment|drawings/drawing)\d*\.xml")
        remarks = ooxml.text_of(package, boxes)
    yield from read_sheets(file, source, date, about)
    if remarks.strip():
        yield source.document(remarks, title, date, about)


def _members(archive: ZipFile, source: Source) -> Iterator[Part]:
    for info in archive.infolist():
        if not info.is_dir() and (part := member(_name(info), source)):
            if info.flag_bits & _ENCRYPTED:
                part.skip(Reason.UNREADABLE, "this has a password; unpack it first")
            else:
                yield Part(part, partial(archive.open, info))


def _name(info: ZipInfo) -> str:
    """macOS and Linux write names in UTF-8 without saying so."""
    if not info.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename
