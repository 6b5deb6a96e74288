"""E-mail: one message a file, or many in a mailbox. Attachments and forwarded mail are parts."""

import datetime
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from email import errors, header, message_from_string, policy, utils
from email.message import Message
from functools import partial

from msgspec.structs import replace

from clir.formats.documents.content import Content
from clir.formats.documents.mailboxes import messages_in
from clir.formats.documents.members import tidy_name
from clir.formats.documents.readers.html import parse_page
from clir.formats.documents.source import GO_ON, Part, Source
from clir.formats.io import limits
from clir.formats.io.dates import date_or_none
from clir.formats.io.decoding import labelled
from clir.formats.io.text import as_text, whole_text
from clir.model import ClirError, Document

_MAX_HEADER = 2000  # characters: the library parses parameters in quadratic time
_MAX_ADDRESSES = 50_000  # characters, in each of To and Cc
_SUFFIXES = {  # for an attachment without one, in a format that its first bytes may not show
    "message/rfc822": ".eml",
    "text/html": ".html",
    "text/csv": ".csv",
}
_WORD = re.compile(r"\w+")
_FLOWED_BREAK = re.compile(r"(?<!\n--) \n(?!\n)>* ?")  # RFC 3676; "-- " starts a signature


class _Policy(policy.Compat32):
    def header_fetch_parse(self, name: str, value: str) -> str:
        return value[: _MAX_ADDRESSES if name.lower() in ("to", "cc", "bcc") else _MAX_HEADER]


class _Entity(Message):
    def get_content_maintype(self) -> str:
        """Keeps the parser out of a forwarded message, which is read as any attachment is."""
        return super().get_content_maintype().replace("message", "application")


def read(content: Content, source: Source) -> Iterator[Document | Part]:
    for number, (key, data) in enumerate(messages_in(content, source), 1):
        own = source
        if key:
            within = f"{source.within}/message {number}".removeprefix("/")
            own = replace(source, name=f"{source.name}#m{key}", within=within)
            if not source.depth:  # or one bomb would cost a mailbox all its later attachments
                own = replace(own, allowance=limits.Allowance(len(data)))
        try:
            items = _message(data, own)
        except ClirError as error:
            if not key:
                raise
            source.report(ClirError(f"message {number}: {error.message.removesuffix(GO_ON)}"))
        else:
            yield from items


def person(name: str, address: str) -> str:
    return f"{name} <{address}>" if name and address and name != address else name or address


def decoded(data: bytes, label: str | None, source: Source) -> str:
    """Mailers often declare a charset that they don't keep to; then it is detected."""
    if not source.options.encoding and (encoding := labelled(label)):
        with suppress(ClirError):
            return as_text(data, source.path, encoding)
    return whole_text(source.blocks([data]), source.path)


def _message(data: bytes, source: Source) -> list[Document | Part]:
    try:  # Latin-1 carries any byte through the parser; each part is decoded afterwards
        message = message_from_string(data.decode("latin-1"), _Entity, policy=_Policy())
        charset = next(filter(None, message.get_charsets()), None)
        readable = partial(_header_text, charset=charset, source=source)
        date, attached = _date(message), list[Message]()
        people = {
            role: _people(", ".join(message.get_all(role, [])), readable)
            for role in ("from", "to", "cc", "bcc")
        }
        text = _body(message, attached, source)
        items: list[Document | Part] = [
            source.document(text, readable(message.get("subject", "")), date, people)
        ]
        for number, entity in enumerate(attached, 1):
            part = source.part(_file_name(entity, number, readable), date, {"from": people["from"]})
            items.append(Part(part, partial(_opened, entity, part)))
        return items
    except RecursionError:
        cause = "this e-mail's parts are nested too deeply"
    except (TypeError, ValueError) as error:  # what the library makes of some malformed headers
        cause = f"this e-mail has a malformed header ({error})"
    raise ClirError(f"{cause}; save its text instead", source.path)


def _body(entity: Message, attached: list[Message], source: Source) -> str:
    """The text that a mail program shows. What it would offer as a file joins `attached`."""
    kind = entity.get_content_type()
    if entity.is_multipart():
        inner = [part for part in entity.get_payload() if isinstance(part, Message)]
        texts = [text for part in inner if (text := _body(part, attached, source).strip())]
        return _merged(texts) if kind == "multipart/alternative" else "\n\n".join(texts)
    # "multipart" here means that its boundary is missing.
    is_text = kind in ("text/plain", "text/html") or kind.startswith("multipart/")
    if not is_text or entity.get_content_disposition() == "attachment":
        if not kind.endswith("-signature") and kind != "text/css":
            attached.append(entity)
        return ""
    text = decoded(_payload(entity), entity.get_content_charset(), source)
    if kind == "text/html":
        return parse_page(text, source.path).text
    if str(entity.get_param("format")).lower() == "flowed":
        joint = "" if str(entity.get_param("delsp")).lower() == "yes" else " "
        return _FLOWED_BREAK.sub(joint, text)
    return text


def _merged(alternatives: list[str]) -> str:
    """The first, and those paragraphs of the others that add a word: one may be only a stub."""
    kept, known = alternatives[:1], None
    for text in alternatives[1:]:
        known = known or set(_WORD.findall(kept[0].lower()))
        kept += [p for p in text.split("\n\n") if not known.issuperset(_WORD.findall(p.lower()))]
    return "\n\n".join(kept)


def _payload(entity: Message) -> bytes:
    data = entity.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _opened(entity: Message, part: Source) -> io.BytesIO:
    """A text file's label would be lost on the way to its reader, so it is decoded here."""
    data, encoding = _payload(entity), labelled(entity.get_content_charset())
    if encoding and entity.get_content_maintype() == "text" and not part.options.encoding:
        with suppress(ClirError):
            data = as_text(data, part.path, encoding).encode()
    return io.BytesIO(data)


def _file_name(entity: Message, number: int, readable: partial[str]) -> str:
    name = entity.get_param("filename", header="content-disposition") or entity.get_param("name")
    if isinstance(name, tuple):  # RFC 2231's charset, language and bytes
        name = readable(name[2], charset=name[0])
    elif name:
        name = readable(name)
    name = tidy_name(name.replace("/", "-")) if name else f"part {number}"
    suffix = _SUFFIXES.get(entity.get_content_type(), "")
    return name if re.search(r"\.\w{2,4}$", name) else name + suffix


def _header_text(value: str, charset: str | None, source: Source) -> str:
    """Encoded words name their charsets. Raw bytes are in UTF-8, or else in the body's."""
    value, pieces = " ".join(re.split("[ \t\r\n]+", value)), []
    if value.isascii() and "=?" not in value and "\x1b" not in value:
        return value.strip()
    try:
        runs = header.decode_header(value)
    except errors.HeaderParseError:
        runs = [(value, None)]
    for run, label in runs:
        data = run.encode("latin-1", "replace") if isinstance(run, str) else run
        with suppress(UnicodeError):
            if not label and "\x1b" not in data.decode():  # ISO-2022 is valid UTF-8 too
                label = "utf-8"
        pieces.append(decoded(data, (label or charset or "").partition("*")[0], source))
    return " ".join("".join(piece.removesuffix("\n") for piece in pieces).split())


def _people(value: str, readable: partial[str]) -> list[str]:
    """Each as `Name <address>`, or the whole header if it is not a list of addresses."""
    listed = [(name, address) for name, address in utils.getaddresses([value]) if name or address]
    if all("@" in address for _, address in listed) and listed:
        return [person(readable(name), readable(address)) for name, address in listed]
    return list(filter(None, [readable(value[:_MAX_HEADER])]))


def _date(message: Message) -> datetime.date | None:
    with suppress(ValueError, OverflowError):
        return utils.parsedate_to_datetime(message.get("date", "")).date()
    return date_or_none(message.get("date", ""))
