"""Tells a file's format: by its first bytes where they are sure, and else by its name or its text.

A format's name is that of its module in `readers`.
"""

import re

from clir.formats.documents.content import Content
from clir.formats.documents.fields import Fields
from clir.formats.documents.readers.sgml import looks_like_sgml
from clir.formats.documents.readers.table import table_layout
from clir.formats.documents.skipping import Reason, Unread
from clir.formats.documents.source import Source
from clir.formats.io import markup
from clir.formats.io.decoding import is_binary
from clir.formats.io.json_records import looks_like_json

_SIGNATURES = re.compile(
    rb"(?P<pdf>%PDF-)|(?P<zip>PK(?:\x03\x04|\x05\x06))|(?P<ole>\xd0\xcf\x11\xe0)|(?P<rtf>\{\\rtf)"
    rb"|(?P<image>\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a|RIFF....WEBP|BM....\0{4}|\0{3}\x0cjP)"
    rb"|(?P<tar>.{257}ustar[\0 ])",
    re.DOTALL,
)
BY_SUFFIX = {
    suffix: format
    for format, suffixes in {
        "json": "json jsonl ndjson",
        "table": "csv tsv",
        "markdown": "md markdown",
        "html": "html htm xhtml shtml",
        "xml": "xml",
        "mail": "eml emlx mbox mbx mht mhtml",
        "text": "txt",
        "sgml": "sgml",
    }.items()
    for suffix in suffixes.split()
}
_NO_PROSE = ("svg", "ps", "eps")  # written in ASCII, but as instructions for drawing
_PACKAGES = ("docx", "xlsx", "pptx", "odt", "ods", "odp", "epub", "zip")
_HTML = re.compile(rb"\s*+(<\?xml[^>]*+>\s*+)?<(!doctype html|html)\b", re.IGNORECASE)
_MAILBOX = re.compile(rb"(?:\xef\xbb\xbf)?\s*+From (\S+ .*\d:\d\d.*|.*)\r?\n(?=[\w-]+:)")
_MAIL_HEADERS = re.compile(rb"(?:[\w-]++:.*+\n(?:[ \t].*+\n)*)*")
_ID_AND_TEXT = re.compile(rb"(?:[^\s]++\t[^\t\n]*+\n++){2,}")


def format_of(content: Content, source: Source) -> str:
    suffix = source.suffix
    if format := format_by_bytes(content.start, suffix):
        return format
    named = BY_SUFFIX.get(suffix)
    if named in ("json", "table"):  # if these are binary, they are damaged
        return named
    if suffix in _NO_PROSE or is_binary(content.start):
        cause = f"clir does not read .{suffix} files" if suffix else "this is a binary file"
        raise Unread(Reason.FORMAT, f"{cause}; save it as text, PDF or an office file")
    return named if named == "markdown" else _format_of_text(content, source, named)


def format_by_bytes(start: bytes, suffix: str) -> str | None:
    """The formats that are not plain text in some encoding."""
    if signature := _SIGNATURES.match(start):
        return signature.lastgroup
    if suffix in ("pdf", "tar"):  # whose signatures may be late, or absent
        return suffix
    if suffix in _PACKAGES:
        return "zip"
    return "mail" if BY_SUFFIX.get(suffix) == "mail" or _looks_like_mail(start, suffix) else None


def _looks_like_mail(start: bytes, suffix: str) -> bool:
    """A .txt file may be a letter that quotes some headers, or else a mailing list's archive."""
    envelope = _MAILBOX.match(start)
    if suffix == "txt" and not (envelope and re.search(rb"\d:\d\d", envelope[1])):
        return False
    place = envelope.end() if envelope else 3 * start.startswith(b"\xef\xbb\xbf")
    headers = b"\n" + _MAIL_HEADERS.match(start, place)[0].lower()  # type: ignore[index]
    found = [name for name in (b"\nfrom:", b"\ndate:", b"\nsubject:") if name in headers]
    return bool(found) if envelope else found[:2] == [b"\nfrom:", b"\ndate:"]


def _format_of_text(content: Content, source: Source, named: str | None) -> str:
    if named == "text" and source.found and b"<" not in content.start and b"{" not in content.start:
        return "text"  # the commonest case, which needs none of the questions below
    head = content.head
    if head.data.lstrip().startswith(b"<"):
        markup.refuse_entities(head, source.path)
    if looks_like_sgml(head):
        return "sgml"
    if named == "html" or _HTML.match(head.data):
        return "html"
    if named == "xml" or head.data.startswith(b"<?xml"):
        return "xml"
    if looks_like_json(head):
        names = re.findall(r'[{,]\s*+"(\w{1,100})"\s*:', head.data[:4096].decode(errors="ignore"))
        fields = Fields.among(names, source.options)
        if (fields.id and fields.texts) or not source.found:
            return "json"
    if not source.found:  # a file that is named by itself may be a table, whatever it is called
        header = table_layout(head, source).header
        if Fields.among(header, source.options).texts or _ID_AND_TEXT.fullmatch(head.data):
            return "table"
    return "text"
