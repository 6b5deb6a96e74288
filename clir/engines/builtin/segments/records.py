"""A segment's stored documents: their records in order of arrival, compressed a block at a time.

Its arrays are:

    records            the blocks, end to end; each is a Zstandard frame of `encode_documents`
    record_blocks      for each block, and for the end: its first record and its first byte
    record_places      for each document's number, which record is its own
    record_dictionary  what the blocks have in common, unless the segment is too small to gain by it
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, partial
from itertools import groupby
from typing import Any

import numpy as np
import zstandard

from clir.model import Document, decode_documents, encode_documents
from clir.runtime.ragged import bounds_of
from clir.storage.arrays import ArrayFile, ArrayWriter

BLOCK_CHARACTERS = 16_000  # larger blocks save 2% of space, and slow every read of a document
RECORD_OVERHEAD = 100  # characters that a record has beside its text, roughly
COMPRESSION_LEVEL = 1  # level 3 saves 5% more, and takes nearly twice as long
DICTIONARY_BYTES = 32_768  # saves 6%; a larger one saves no more
TRAINING_BLOCKS = 32  # that the first batch must have for a dictionary to be learned from it


class RecordWriter:
    """`in_background`, one batch is compressed while the next is read."""

    def __init__(self, file: ArrayWriter, in_background: bool):
        self._file, self._record_counts, self._sizes = file, list[int](), list[int]()
        self._compressor = zstandard.ZstdCompressor(COMPRESSION_LEVEL)
        self._worker = ThreadPoolExecutor(1) if in_background else None
        self._compressing: list[Future] = []

    def add(self, documents: Sequence[Document]) -> None:
        blocks = list(_in_blocks(documents))
        encoded: list[Any] = list(map(encode_documents, blocks))
        if not self._record_counts and len(blocks) >= TRAINING_BLOCKS:
            self._learn(encoded)
        self._record_counts += map(len, blocks)
        # One call for all the blocks, so that the worker waits for the GIL only once.
        job = partial(self._compressor.multi_compress_to_buffer, encoded)
        if self._worker:
            self._compressing.append(self._worker.submit(job))
            if len(self._compressing) > 2:
                self._write(self._compressing.pop(0).result())
        else:
            self._write(job())

    def finish(self, places: np.ndarray) -> None:
        for compressing in self._compressing:
            self._write(compressing.result())
        if self._worker:
            self._worker.shutdown()
        bounds = [bounds_of(self._record_counts), bounds_of(self._sizes)]
        self._file.add("record_blocks", np.array(bounds))
        self._file.add("record_places", places.astype(np.int32))

    def _learn(self, samples: list[Any]) -> None:
        with suppress(zstandard.ZstdError):  # it finds nothing to learn in some texts
            # With `k` and `d` given, it doesn't spend a second searching for the best ones.
            learned = zstandard.train_dictionary(
                DICTIONARY_BYTES, samples, k=200, d=8, f=18, accel=4, level=COMPRESSION_LEVEL
            )
            self._compressor = zstandard.ZstdCompressor(COMPRESSION_LEVEL, dict_data=learned)
            self._file.add("record_dictionary", np.frombuffer(learned.as_bytes(), np.uint8))

    def _write(self, buffers: Any) -> None:
        frames = [buffers[n].tobytes() for n in range(len(buffers))]
        self._sizes += map(len, frames)
        self._file.add("records", np.frombuffer(b"".join(frames), np.uint8))


class Records:
    def __init__(self, file: ArrayFile):
        self._file = file

    def in_stored_order(self, numbers: Sequence[int] | np.ndarray) -> np.ndarray:
        """The order in which these documents are quickest to read."""
        numbers = np.asarray(numbers, np.int64)
        return numbers[self._file["record_places"][numbers].argsort()]

    def read(self, numbers: np.ndarray) -> Iterator[Document]:
        firsts, offsets = self._file["record_blocks"]
        places = self._file["record_places"][numbers]
        blocks = firsts.searchsorted(places, "right") - 1
        wanted = zip(blocks.tolist(), (places - firsts[blocks]).tolist(), strict=True)
        decompressor = zstandard.ZstdDecompressor(self._dictionary)  # no two threads may share one
        for block, some in groupby(wanted, lambda pair: pair[0]):
            frame = self._file.read("records", *offsets[block : block + 2].tolist())
            yield from decode_documents(decompressor.decompress(frame), [n for _, n in some])

    @cached_property
    def _dictionary(self) -> zstandard.ZstdCompressionDict | None:
        if "record_dictionary" not in self._file:
            return None
        return zstandard.ZstdCompressionDict(self._file["record_dictionary"].tobytes())


def _in_blocks(documents: Sequence[Document]) -> Iterator[Sequence[Document]]:
    """A long document gets a block of its own, so that it never slows its neighbours."""
    start = size = 0
    for n, document in enumerate(documents):
        own = len(document.text) + RECORD_OVERHEAD
        if size and size + own > BLOCK_CHARACTERS:
            yield documents[start:n]
            start, size = n, 0
        size += own
    yield documents[start:]
