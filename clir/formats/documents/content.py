"""A file's content, in whichever shape its reader wants."""

import io
from collections.abc import Iterator
from itertools import chain
from typing import IO

from clir.formats.documents.source import Source
from clir.formats.io.files import CHUNK_BYTES, chunks_of, is_packed, join_chunks
from clir.formats.io.text import Block, peek, whole_text


class Content:
    """`start` and `head` may be looked at freely. The rest is read once, in one of the shapes."""

    def __init__(self, file: io.BufferedReader, source: Source):
        self._source = source
        self._on_disk = None if source.depth or is_packed(file.peek(10)) else file
        chunks = chunks_of(file, source.path)
        chunks = self._counted(chunks) if source.depth else chunks
        self.start = next(chunks, b"")
        has_ended = self._on_disk and len(self.start) < CHUNK_BYTES  # which saves a system call
        self.chunks: Iterator[bytes] = chain([self.start], () if has_ended else chunks)
        self.blocks = source.blocks(self.chunks)
        self._head: Block | None = None

    def whole(self) -> bytes:
        return join_chunks(self.chunks, self._source.path)

    def seekable(self) -> IO[bytes]:
        """Of any size, if it lies on the disk as it is."""
        if self._on_disk is None or not self._on_disk.seekable():
            return io.BytesIO(self.whole())
        self._on_disk.seek(0)
        return self._on_disk

    @property
    def head(self) -> Block:
        """The first lines of its text."""
        if self._head is None:
            self._head, self.blocks = peek(self.blocks)
        return self._head

    def text(self) -> str:
        return whole_text(self.blocks, self._source.path)

    def _counted(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self._source.allowance.spend(len(chunk), self._source.path)
            self._source.watch.progress()
            yield chunk
