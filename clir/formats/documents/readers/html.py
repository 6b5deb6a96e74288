"""HTML, as the text that a reader sees."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from clir.formats.documents.content import Content
from clir.formats.documents.source import Source
from clir.formats.io import limits
from clir.formats.io.dates import date_or_none
from clir.formats.io.values import single_spaced
from clir.model import ClirError, Document

_UNSEEN = frozenset({"script", "style", "template", "rp"})
_INLINE = re.compile(
    "a|abbr|b|bdi|bdo|big|cite|code|data|del|dfn|em|font|i|ins|kbd|mark|nobr|q|s|samp|small|"
    "span|strike|strong|sub|time|tt|u|var|wbr|acronym|ruby|rb|rp|rt|tspan"
)
_SPACED = frozenset({"br", "img", "sup", "td", "th"})
_EMPTY_RAW = re.compile(r"<(?:title|script|style|textarea|iframe)\b[^<>]*+(?<=/)>")  # in XHTML
_DATE_NAMES = frozenset({"date", "dc.date", "dcterms.date", "article:published_time"})


class Page(NamedTuple):
    title: str
    text: str
    date: str
    author: str


def read(content: Content, source: Source) -> Iterator[Document]:
    page = parse_page(content.text(), source.path)
    date = date_or_none(page.date, source.options.day_first)
    yield source.document(page.text, page.title, date, {"author": page.author})


def parse_page(html: str, path: str) -> Page:
    from lxml import etree

    html, collector = _EMPTY_RAW.sub("", html), _Collector(path)  # HTML would leave them open
    parser = etree.HTMLParser(target=collector, encoding="utf-8", huge_tree=True)
    for start in range(0, len(html) or 1, 1 << 16):
        parser.feed(html[start : start + (1 << 16)].encode(errors="replace"))
    return parser.close()


class _Collector:
    """Receives the parser's events, so that no tree is built."""

    def __init__(self, path: str):
        self.path, self.depth, self.unseen = path, 0, 0
        self.title = self.date = self.author = ""
        self.paragraphs: list[str] = []
        self.pieces: list[str] = []
        self.readings: list[str] = []  # those written over kanji, which follow their paragraph
        self.in_reading = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.depth += 1
        if self.depth > limits.MAX_TAG_DEPTH:
            message = f"tags are nested more than {limits.MAX_TAG_DEPTH:,} deep; close them"
            raise ClirError(message, self.path)
        if tag in _UNSEEN:
            self.unseen += 1
        elif tag == "meta":
            name = attributes.get("name") or attributes.get("property") or ""
            if name.lower() in _DATE_NAMES:
                self.date = self.date or attributes.get("content", "")
            elif name.lower() in ("author", "dc.creator"):
                self.author = self.author or attributes.get("content", "")
        self.in_reading = tag == "rt" or (self.in_reading and tag not in ("rb", "rp"))
        self._break_at(tag)

    def end(self, tag: str) -> None:
        self.depth -= 1
        self.in_reading = self.in_reading and tag not in ("rt", "ruby")
        if tag in _UNSEEN:
            self.unseen -= 1
        elif tag == "title" and not (self.title or self.paragraphs):
            self.title, self.pieces = "".join(self.pieces), []
        self._break_at(tag)

    def data(self, text: str) -> None:
        if not self.unseen:
            (self.readings if self.in_reading else self.pieces).append(text)

    def close(self) -> Page:
        self._break_at("html")
        return Page(self.title, "\n\n".join(self.paragraphs), self.date, self.author)

    def _break_at(self, tag: str) -> None:
        if tag in _SPACED:
            self.pieces.append(" ")
        elif self.pieces and not _INLINE.fullmatch(tag):
            if paragraph := single_spaced("".join(self.pieces)):
                self.paragraphs.append(paragraph)
            if self.readings:
                self.paragraphs.append("".join(self.readings))
            self.pieces, self.readings = [], []
