"""One immutable file of documents, less those that the manifest marks as deleted."""

import datetime
import json
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, compress, pairwise
from pathlib import Path

import numpy as np

from clir.analysis.matrix import column_sizes
from clir.engines.builtin.manifest import SegmentEntry
from clir.model import ClirError, Document
from clir.storage.arrays import ArrayFile
from clir.storage.strings import Strings

KIND = "index segment"
VERSION = 1


class Segment:
    def __init__(self, file: ArrayFile, deleted: Sequence[int] = ()):
        self.file = file
        self.ids = Strings(file, "ids")
        self.size = len(self.ids)
        self.live = np.ones(self.size, np.bool_)
        self.live[list(deleted)] = False
        self.live_count = self.size - len(deleted)
        self._id_array: np.ndarray | None = None
        self._ids_decoded = self._lookups = 0

    @classmethod
    def open(cls, folder: Path, entry: SegmentEntry) -> "Segment":
        file = ArrayFile(folder / entry.file, KIND, VERSION)
        if file.meta["name"] != entry.file:
            raise ClirError("another segment has taken this one's place. Restore it", file.path)
        return cls(file, entry.deleted)

    def term_numbers(self, hashes: np.ndarray) -> np.ndarray:
        """The number of each term, given its hash, or -1. Terms are in hash order."""
        stored = self.file["term_hashes"]
        if not len(stored):
            return np.full(len(hashes), -1)
        numbers = np.minimum(stored.searchsorted(hashes), len(stored) - 1)
        return np.where(stored[numbers] == hashes, numbers, -1)

    @cached_property
    def frequencies(self) -> np.ndarray:
        """How many live documents hold each term."""
        stored = np.diff(self.file["starts"])
        if self.live_count == self.size:
            return stored
        return stored - self._column_sizes(~self.live, self.file["word_terms"], len(stored))

    def spellings(self) -> bytes:
        """The words of the live documents, one a line."""
        lines = self.file["words"].tobytes()
        if self.live_count == self.size:
            return lines
        width = len(self.file["word_terms"])
        used = self._column_sizes(self.live, np.arange(width, dtype=np.int32), width)
        return b"".join(compress(lines.splitlines(keepends=True), used.tolist()))

    def find(self, id: str) -> int:
        """The number of the live document with this id, or -1."""
        self._lookups += 1
        if self._lookups > self.size // 64 and id not in self._id_set:  # by now a set is cheaper
            return -1
        number = self.ids.find(id)
        return number if number >= 0 and self.live[number] else -1

    def ids_of(self, batch: Sequence[np.ndarray]) -> list[list[str]]:
        """Ids are decoded as asked for, until that has cost as much as keeping them all."""
        if self._id_array is None:
            bounds = [0, *accumulate(map(len, batch))]
            self._ids_decoded += bounds[-1]
            if self._ids_decoded < self.size // 2:
                ids = self.ids.take(np.concatenate([np.empty(0, np.int64), *batch]))
                return [ids[start:end] for start, end in pairwise(bounds)]
            self._id_array = np.array(list(self.ids), object)
        return [self._id_array[numbers].tolist() for numbers in batch]

    def document(self, number: int) -> Document:
        start, end, title_length, source = self.file["records"][number].tolist()
        content = str(self.file.read("text", start, end), "utf-8")
        day = int(self.file["dates"][number])
        return Document(
            id=self.ids[number],
            text=content[title_length + 2 :] if title_length else content,
            title=content[:title_length],
            date=datetime.date.fromordinal(day) if day else None,
            source=self._sources[source],
        )

    def vectors(self, number: int) -> np.ndarray:
        """The vectors of a document's passages."""
        start, end = self.file["vector_starts"][number : number + 2]
        return self.file["vectors"][start:end]

    @cached_property
    def _id_set(self) -> frozenset[str]:
        return frozenset(self.ids)

    @cached_property
    def _sources(self) -> list[str]:
        return json.loads(self.file["sources"].tobytes())

    def _column_sizes(self, chosen: np.ndarray, word_columns: np.ndarray, width: int) -> np.ndarray:
        spans = self.file["token_spans"][chosen]
        return column_sizes(self.file["tokens"], spans, word_columns, width)[0]
