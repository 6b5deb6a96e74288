"""The one place where bytes become text. Readers get it in UTF-8, which their parsers prefer."""

import codecs
import contextlib
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from clir.model import ClirError

# Bytes that make no character are passed on as FF, which no UTF-8 holds.
codecs.register_error("clir.mark", lambda error: ("\udcff", error.end))

_CANDIDATES = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252"
# A few Spanish accents fit many encodings, so the others compete only given this much evidence.
_MORE_CANDIDATES = {
    rb"[\xb0-\xff]{4}": "cp1251 koi8-r cp1253 cp1255 cp1256 cp874 gb18030 big5 cp932 euc-jp cp949",
    rb"\A(?:[\x00-\x7f]*+[\x80-\xff]){64}": "cp1250 iso8859-2 cp1254 cp1257",
    rb"[\x82\x87\x8e\xa1-\xa4](?<=[a-z].)[a-z]": "mac-roman cp850",
    rb"""=["']?(?i:iso-8859-(?!1\b)|windows-125[^2])""": "cp1250 cp1251 cp1253 cp1254 cp1257 "
    "iso8859-2 iso8859-5 iso8859-7 iso8859-9 iso8859-15",
}
_SAMPLE_BYTES = 8192
_ASCII_PAGES = re.compile(rb"\A(?:[\x01-\x7f]{512})*")
_UTF8_WORD = re.compile(rb"\xc3[\x80-\xbf](?<=[a-z]..)[a-z]")  # what Latin-1 shows as "niÃ±o"
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19]")


def is_binary(start: bytes) -> bool:
    return bool(_CONTROL.search(start, 0, 512)) and not _detect(start)


def check_encoding(name: str | None) -> None:
    try:
        b"test".decode(name or "utf-8", "clir.mark")
    except (LookupError, ValueError):
        raise ClirError(f"unknown encoding {name!r}; give one such as utf-8 or latin-1") from None


def in_utf8(chunks: Iterable[bytes], encoding: str | None) -> Iterator[bytes]:
    """The same text, invalid where it was so. A ValueError says why the rest cannot be read."""
    chunks = iter(chunks)
    for chunk in chunks:
        if not encoding and chunk.isascii() and b"\0" not in chunk:
            yield chunk  # it reads alike in every candidate, so the choice can wait
            continue
        chunk += next(chunks, b"")  # the evidence may have only just begun
        if not (name := encoding or _detect(chunk)):
            raise ValueError("this is not a text file; save it as text, or give --encoding")
        rest: Iterator[bytes] = chain([chunk], chunks)
        if name == "utf-8":
            yield from rest
            return
        # Windows-1252 stands for Latin-1 too, five of whose control codes it lacks.
        errors = "replace" if name == "cp1252" and not encoding else "clir.mark"
        rest = rest if encoding or name.startswith("utf") else _unmixed(rest)
        for text in codecs.iterdecode(rest, name, errors):
            yield text.encode(errors="surrogateescape")


def _detect(data: bytes) -> str:
    data = _ASCII_PAGES.sub(b"", data)
    sample = data[:_SAMPLE_BYTES]
    with contextlib.suppress(UnicodeDecodeError):
        codecs.utf_8_decode(sample, "strict", sample == data)
        if sample.count(0) <= len(sample) / 100:  # unlike UTF-16
            return "utf-8"  # as the detector would say, but it takes a tenth of a second to load
    import chardet

    more = [names for sign, names in _MORE_CANDIDATES.items() if re.search(sign, sample)]
    candidates = " ".join([_CANDIDATES, *more]).split()
    guess = chardet.detect(
        data, max_bytes=_SAMPLE_BYTES, include_encodings=candidates, compat_names=False
    )
    return guess["encoding"] or ""


def _unmixed(chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        if word := b"\xc3" in chunk and _UTF8_WORD.search(chunk):
            yield chunk[: word.start()]
            raise ValueError(
                "this line is in UTF-8 and another is not; save the file in one encoding, "
                "or choose one with --encoding"
            )
        yield chunk
