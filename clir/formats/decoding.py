"""The one place where bytes become text. Readers get it in UTF-8, which their parsers prefer."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from clir.model import ClirError

# Bytes that make no character are passed on as FF, which no UTF-8 holds.
codecs.register_error("clir.mark", lambda error: ("\udcff", error.end))

_CANDIDATES = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252"
_LATIN = "cp1250 iso8859-2 cp1254 cp1257"
_OTHER_SCRIPTS = "cp1251 koi8-r cp1253 cp1255 cp1256 cp874 gb18030 big5 cp932 euc-jp cp949"
# A few Spanish accents fit many encodings, so the others compete only where there is a sign of
# them: a word without ASCII, many accents, a symbol inside a word, or a declaration.
_MORE_CANDIDATES = {
    rb"[\xb0-\xff]{4}": _OTHER_SCRIPTS,
    rb"\A(?:[\x00-\x7f]*+[\x80-\xff]){64}|[a-z][\xb3\xb9\xf0\xfd\xfe][a-z]": _LATIN,
    rb"[a-z][\x82\x87\x8e\xa1-\xa4][a-z]": "mac-roman cp850",
    rb"""=["']?(?i:iso-8859-(?!1\b)|windows-125[^2])""": f"{_LATIN} {_OTHER_SCRIPTS} "
    "iso8859-5 iso8859-7 iso8859-9 iso8859-15",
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
    if _is_utf8(sample, whole=sample == data):
        return "utf-8"
    import chardet

    more = [names for sign, names in _MORE_CANDIDATES.items() if re.search(sign, sample)]
    candidates = " ".join([_CANDIDATES, *more]).split()
    guess = chardet.detect(
        data, max_bytes=_SAMPLE_BYTES, include_encodings=candidates, compat_names=False
    )
    return guess["encoding"] or ""


def _is_utf8(sample: bytes, whole: bool) -> bool:
    """The usual case spares the detector's start-up. It holds despite a stray byte, too, which
    is then reported with its line; the detector would take the whole file for another encoding.
    """
    text, size = codecs.utf_8_decode(sample, "ignore", whole)
    valid = len(text.encode())
    return valid - len(text) >= 4 * (size - valid) and sample.count(0) <= size / 100


def _unmixed(chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        if word := b"\xc3" in chunk and _UTF8_WORD.search(chunk):
            yield chunk[: word.start()]
            raise ValueError(
                "this line is in UTF-8 and another is not; save the file in one encoding, "
                "or choose one with --encoding"
            )
        yield chunk
