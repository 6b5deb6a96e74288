"""A zip of XML files, as Word, PowerPoint, Excel, OpenDocument and EPUB files are."""

import datetime
import posixpath
import re
from collections.abc import Iterator
from functools import partial
from zipfile import ZipFile

from lxml import etree

from clir.formats.documents.source import Part, Source
from clir.formats.documents.trees import local_name, parse_tree
from clir.formats.io import limits
from clir.formats.io.dates import date_or_none

_FILLER = re.compile("Word Document|PowerPoint Presentation|Presentación de PowerPoint")
_FEW_CHARACTERS = 100  # a file with less text than this may be a scan that was pasted in


class Package:
    def __init__(self, archive: ZipFile, source: Source):
        self.archive, self.source = archive, source
        self.names = set(archive.namelist())

    def read(self, name: str) -> bytes:
        size = self.archive.getinfo(name).file_size  # zipfile gives no more than this
        if size > limits.MAX_BYTES:
            raise limits.too_large("this file, unpacked,", self.source.path)
        self.source.allowance.spend(size, self.source.path)
        self.source.watch.progress()
        return self.archive.read(name)

    def tree(self, name: str) -> etree._Element:
        return parse_tree(self.read(name))

    def matching(self, pattern: str) -> list[str]:
        return sorted(name for name in self.names if re.fullmatch(pattern, name))

    def related(self, name: str) -> dict[str, str]:
        """In Office Open XML, the names of the files that this one refers to, by their keys."""
        folder, base = posixpath.split(name)
        listing = f"{folder}/_rels/{base}.rels"
        links = self.tree(listing) if listing in self.names else ()
        targets = {link.get("Id"): posixpath.join(folder, link.get("Target")) for link in links}
        return {key: posixpath.normpath(target).lstrip("/") for key, target in targets.items()}

    def properties(self, name: str) -> tuple[str, datetime.date | None, dict[str, str]]:
        """The title, date and author, which all three families write in Dublin Core."""
        found: dict[str, str] = {}
        for element in self.tree(name).iter() if name in self.names else ():
            if text := (element.text or "").strip():
                found.setdefault(local_name(element), text)
        dates = (date_or_none(found.get(key)) for key in ("created", "creation-date", "date"))
        author = found.get("initial-creator") or found.get("creator", "")
        title = "" if _FILLER.fullmatch(title := found.get("title", "")) else title
        return title, next(filter(None, dates), None), {"author": author}

    def parts(self, pattern: str) -> Iterator[Part]:
        for name in self.matching(pattern):
            yield Part(self.source.part(posixpath.basename(name)), partial(self.archive.open, name))

    def pictures(self, folder: str, text: str) -> Iterator[Part]:
        """Those of a file that has next to no text."""
        if len(text.strip()) < _FEW_CHARACTERS:
            yield from self.parts(f"{folder}/.+")
