"""The one place where bytes become text."""

import codecs
import io
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TextIO

from clir.formats import limits
from clir.formats.files import FilePath, join_chunks, read_chunks
from clir.model import ClirError

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


class Block(NamedTuple):
    """Whole lines in UTF-8, each ended by a line feed, and the number of the first."""

    line: int
    data: bytes


def read_blocks(path: FilePath, encoding: str | None = None) -> Iterator[Block]:
    return to_blocks(read_chunks(path), path, encoding)


def to_blocks(chunks: Iterable[bytes], path: FilePath, encoding: str | None) -> Iterator[Block]:
    line, rest = 1, bytearray()
    try:
        for chunk in _with_line_feeds(_in_utf8(chunks, encoding)):
            end = chunk.rfind(b"\n") + 1
            if end:
                data = b"".join((rest, memoryview(chunk)[:end]))
                rest.clear()
                yield Block(line, data)
                line += count_lines(data)
            rest += memoryview(chunk)[end:]
            if len(rest) > limits.MAX_BYTES:
                raise limits.too_large("this line", path, line)
    except UnicodeDecodeError as error:
        raise ClirError(f"this is not {error.encoding}; give --encoding", path, line) from None
    if rest:
        yield Block(line, bytes(rest + b"\n"))


def count_lines(data: bytes) -> int:
    return len(data) - len(data.replace(b"\n", b""))  # several times as fast as count()


def _in_utf8(chunks: Iterable[bytes], encoding: str | None) -> Iterator[bytes]:
    decoder = None
    for chunk in chunks:
        if not (decoder or encoding) and chunk.isascii() and b"\0" not in chunk:
            yield chunk
            continue
        if not decoder:
            import chardet

            encoding = encoding or chardet.detect(chunk, include_encodings=ENCODINGS)["encoding"]
            decoder = codecs.getincrementaldecoder(encoding or "utf-8")()
        yield decoder.decode(chunk).encode()


def _with_line_feeds(chunks: Iterable[bytes]) -> Iterator[bytes]:
    split_pair = False
    for chunk in chunks:
        if split_pair:
            chunk = chunk.removeprefix(b"\n")
        split_pair = chunk.endswith(b"\r")
        yield chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in chunk else chunk


def composed(data: bytes) -> str:
    """The text of a block, with each accent joined to its letter."""
    return unicodedata.normalize("NFC", data.decode())


def read_text(path: FilePath, encoding: str | None = None) -> str:
    return composed(join_chunks((block.data for block in read_blocks(path, encoding)), path))


def open_text(path: FilePath, encoding: str | None = None) -> TextIO:
    """Like `open`, for a file in any encoding, compressed or not."""
    stream = io.BufferedReader(_BlockStream(read_blocks(path, encoding)))
    return io.TextIOWrapper(stream, encoding="utf-8", newline="\n")


class _BlockStream(io.RawIOBase):
    def __init__(self, blocks: Iterator[Block]):
        self._blocks, self._current = blocks, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (size := self._current.readinto(buffer)) and (block := next(self._blocks, None)):
            self._current = io.BytesIO(composed(block.data).encode())
        return size
