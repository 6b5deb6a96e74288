"""Finds the messages in a mail file, and gives each one of a mailbox a lasting key.

Python's `mailbox` needs a file on disk, and starts a message at every line that begins "From ".
Here such a line counts only if a message's headers follow it.
"""

import re
from collections.abc import Iterator
from itertools import chain

from xxhash import xxh3_64_hexdigest

from clir.formats.documents.content import Content
from clir.formats.documents.source import Source
from clir.formats.io import limits
from clir.formats.io.files import join_chunks
from clir.formats.io.text import whole_lines, with_line_feeds

_PREAMBLE = re.compile(rb"(?:\xef\xbb\xbf)?\s*+")
_APPLE_LENGTH = re.compile(rb"(\d{1,10}) *\n")  # an .emlx file's first line
_FROM_LINE = re.compile(rb"\n(?:\xef\xbb\xbf)?(?=From )")
_ENVELOPE = re.compile(rb"From (.*)\n((?:[!-9;-~]++:.*+\n(?:[ \t].*+\n)*+)++)")
_USUAL_HEADER = re.compile(
    rb"(?im)^(?:from|to|date|subject|message-id|received|content-type|x-\S+):"
)
_IDENTIFYING = re.compile(rb"(?im)^(?:message-id|from|to|date|subject):.*(?:\n[ \t].*)*")
_QUOTED_FROM = re.compile(rb"\n>(>*From )")
_KEY_DIGITS = 12


def messages_in(content: Content, source: Source) -> Iterator[tuple[str, bytes]]:
    """Each with its key. A message that has a file to itself has none."""
    chunks = content.chunks
    if content.start.startswith((b"\xff\xfe", b"\xfe\xff")):  # saved from a Windows editor
        chunks = (block.data for block in source.blocks(chunks))
    if b"\n" not in content.start:  # a line ends with a bare return
        chunks = with_line_feeds(chunks)
    start = next(chunks, b"")
    start = start[_PREAMBLE.match(start).end() :]  # type: ignore[union-attr]
    chunks = chain([start], chunks)
    if start.startswith(b"From ") and source.suffix != "eml":
        taken = set()
        for message in _split(chunks, source):
            key = _key(message)
            while key in taken:  # a copy of an earlier message
                key = xxh3_64_hexdigest(key.encode())[:_KEY_DIGITS]
            taken.add(key)
            yield key, _QUOTED_FROM.sub(rb"\n\1", message)
        return
    data = join_chunks(chunks, source.path)
    length = _APPLE_LENGTH.match(data)
    yield "", data[length.end() :][: int(length[1])] if length else data


def _split(chunks: Iterator[bytes], source: Source) -> Iterator[bytes]:
    """The messages, without their From lines."""
    message = bytearray()
    for stretch in _stretches(chunks, source):
        envelope = _ENVELOPE.match(stretch)
        usual = len(_USUAL_HEADER.findall(envelope[2])) if envelope else 0
        is_dated = envelope and re.search(rb"\d:\d\d", envelope[1])
        if message and (usual >= 2 or (usual and is_dated)):
            yield bytes(message).partition(b"\n")[2]
            message.clear()
        message += stretch
        if len(message) > limits.MAX_BYTES:
            raise limits.too_large("a message", source.path)
    yield bytes(message).partition(b"\n")[2]


def _stretches(chunks: Iterator[bytes], source: Source) -> Iterator[bytes]:
    """The text from each line that begins "From " to the next."""
    stretch = bytearray()
    try:
        for lines in whole_lines(chunks):
            first, *others = _FROM_LINE.split(b"\n" + lines)
            stretch += first[1:] + b"\n" * bool(first and others)  # the split took that line end
            for number, piece in enumerate(others, 1):
                yield bytes(stretch)
                stretch = bytearray(piece + b"\n" * (number < len(others)))
            if len(stretch) > limits.MAX_BYTES:
                raise OverflowError
    except OverflowError:
        raise limits.too_large("a message", source.path) from None
    yield bytes(stretch)


def _key(message: bytes) -> str:
    """A digest of what stays the same when a mail program moves a message, or marks it as read."""
    head, *body = re.split(rb"\r?\n\r?\n", message, maxsplit=1)
    headers = sorted(b"".join(header.split()).lower() for header in _IDENTIFYING.findall(head))
    if not any(header.startswith(b"message-id:") for header in headers):
        headers += b"".join(body).split()
    return xxh3_64_hexdigest(b" ".join(headers))[:_KEY_DIGITS]
