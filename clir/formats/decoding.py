"""The one place where bytes become text. Readers get it in UTF-8, which their parsers prefer."""

import codecs
import re
from collections.abc import Iterable, Iterator

from clir.model import ClirError

UNDECODABLE = b"\xff"  # occurs in no UTF-8, so it can stand for bytes that made no character
codecs.register_error("clir.mark", lambda error: ("\udcff", error.end))

_CANDIDATES = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252"
# A few Spanish accents fit many encodings, so the others compete only given this much evidence.
_MORE_CANDIDATES = {
    rb"[\xb0-\xff]{4}": "cp1251 koi8-r cp1253 cp1255 cp1256 cp874 gb18030 big5 cp932 euc-jp cp949",
    rb"\A(?:[\x00-\x7f]*+[\x80-\xff]){64}": "cp1250 iso8859-2 cp1254 cp1257",
}
_ASCII_PAGES = re.compile(rb"\A(?:[\x01-\x7f]{4096})*+")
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
    """Plain ASCII reads alike in most encodings, so the choice waits for the first other byte.

    A ValueError says why what follows the last chunk cannot be read.
    """
    chunks, decoder, name = iter(chunks), None, ""
    for chunk in chunks:
        if decoder is None:
            if not encoding and chunk.isascii() and b"\0" not in chunk:
                yield chunk
                continue
            chunk += next(chunks, b"")  # the evidence may have only just begun
            if not (name := encoding or _detect(chunk)):
                raise ValueError("this is not a text file; save it as text, or give --encoding")
            # Windows-1252 stands for Latin-1 too, five of whose control codes it lacks.
            errors = "replace" if name == "cp1252" and not encoding else "clir.mark"
            decoder = codecs.getincrementaldecoder(name)(errors)
        if not encoding and name[:3] != "utf" and (word := _UTF8_WORD.search(chunk)):
            yield decoder.decode(chunk[: word.start()]).encode(errors="replace")
            raise ValueError(
                "this line is in UTF-8 and another is not; save the file in one encoding, "
                "or choose one with --encoding"
            )
        yield decoder.decode(chunk).encode(errors="surrogateescape")
    if decoder:
        yield decoder.decode(b"", final=True).encode(errors="surrogateescape")


def _detect(sample: bytes) -> str:
    import chardet

    sample = _ASCII_PAGES.sub(b"", sample)
    more = [names for sign, names in _MORE_CANDIDATES.items() if re.search(sign, sample)]
    candidates = " ".join([_CANDIDATES, *more]).split()
    return (
        chardet.detect(sample, include_encodings=candidates, compat_names=False)["encoding"] or ""
    )
