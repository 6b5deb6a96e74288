"""One immutable file of documents, less those that the manifest marks as deleted.

Documents are numbered in the order of their ids. The rows of the matrix are their passages, each
document's from last to first. So among equal scores the higher row comes first, at no cost.

    ids, dates              of each document; a date is an ordinal, or 0
    passage_counts          how many rows each document has
    title_lengths           how many of each document's first tokens are its title
    lengths                 each row's number of terms
    vectors, vector_starts  what a neural model made of each document, if one was asked for

`records.py`, `labels.py`, `terms.py`, `sequences.py` and `postings.py` describe the other arrays.
No statistic depends on other segments, which is why a changed index ranks as a fresh one does.
"""

from collections.abc import Collection, Container, Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from clir.analysis.analyzer import Analyzer
from clir.analysis.matrix import column_sizes
from clir.engines.builtin.segments import records, version_1
from clir.engines.builtin.segments.labels import Labels
from clir.engines.builtin.segments.postings import Postings
from clir.engines.builtin.segments.sequences import read_sequences
from clir.engines.builtin.segments.terms import Terms
from clir.engines.writing import batches
from clir.model import ClirError, Document
from clir.model.passages import PASSAGE_CHARACTERS
from clir.runtime.ragged import bounds_of, owners
from clir.storage.arrays import ArrayFile
from clir.storage.strings import Strings

KIND = "index segment"
VERSION = 2  # raise it when the records must be read in another way
RULES = 4  # raise it when anything else changes that is worked out from them, labels included
SEARCH_COST = 64  # of finding one id by bisection, in ids added to a dictionary
DECODING_COST = 4  # of one id alone, in ids that are decoded all at once

Batch = tuple[Sequence[Document], Sequence[np.ndarray]]  # documents, and any vectors of each


def fingerprint(analyzer: Analyzer) -> str:
    """Differs wherever the same documents might give another segment."""
    return f"{VERSION}.{RULES}-{PASSAGE_CHARACTERS}-{analyzer.fingerprint}"


def open_segment(path: Path, deleted: Sequence[int] = ()) -> "Segment":
    file = ArrayFile(path, KIND, VERSION)
    if file.meta["name"] != path.name:
        raise ClirError("another segment has taken this one's place. Restore it", path)
    return Segment(file, deleted)


class Segment:
    """One of an older version, or with another fingerprint, is good only for its documents."""

    def __init__(self, file: ArrayFile, deleted: Sequence[int] = ()):
        self.file = file
        self.ids = Strings(file, "ids")
        self.size = len(self.ids)
        self.live = np.ones(self.size, np.bool_)
        self.live[list(deleted)] = False
        self.live_count = self.size - len(deleted)
        self._records = version_1.Records(file) if file.version == 1 else records.Records(file)
        self._row_ids: np.ndarray | None = None
        self._ids_decoded = self._lookups = 0

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.file)

    @cached_property
    def postings(self) -> Postings:
        return Postings(self.file)

    @cached_property
    def labels(self) -> Labels:
        return Labels(self.file)

    @cached_property
    def passage_count(self) -> int:
        return len(self.file["lengths"])

    @cached_property
    def row_bounds(self) -> np.ndarray:
        """Document n's rows are those from `row_bounds[n]` to `row_bounds[n + 1]`."""
        return bounds_of(self.file["passage_counts"])

    @cached_property
    def owners(self) -> np.ndarray:
        """Each row's document."""
        return owners(self.row_bounds)

    @cached_property
    def grouping(self) -> np.ndarray:
        """For kernels: `owners`, or nothing where each document is one row."""
        return self.owners if self.passage_count > self.size else np.empty(0, np.int64)

    @cached_property
    def live_passages(self) -> np.ndarray:
        if self.live_count == self.size:
            return np.ones(self.passage_count, np.bool_)
        return self.for_rows(self.live)

    def title_lengths(self, rows: np.ndarray) -> np.ndarray:
        """How many of each row's first tokens are a title."""
        lengths = self.file["title_lengths"].take(self._documents_of(rows))
        return lengths * (self.passage_numbers(rows) == 0)

    def for_rows(self, values: np.ndarray) -> np.ndarray:
        """Given a value for each document, one for each row."""
        return values if self.passage_count == self.size else values.take(self.owners)

    def passage_numbers(self, rows: np.ndarray) -> np.ndarray:
        """Which of its document's passages each row is."""
        if self.passage_count == self.size:
            return np.zeros(rows.shape, np.int64)
        return self.row_bounds.take(self.owners.take(rows) + 1) - 1 - rows

    @cached_property
    def frequencies(self) -> np.ndarray:
        """How many live passages each column has."""
        sizes = self.postings.sizes
        if self.live_count == self.size:
            return sizes
        tokens, spans = self._deleted_sequences()
        for word_columns in (self.terms.word_terms, self.terms.word_variants):
            sizes = sizes - column_sizes(tokens, spans, word_columns, len(sizes))[0]
        return sizes

    def spellings(self, intact: Container[str]) -> bytes:
        """The live documents' words, one a line. Those of `intact` segments may be left out."""
        if self.live_count == self.size and self.file.meta.get("base") in intact:
            return self.file["new_words"].tobytes()
        return self.terms.lines_without(self._deleted_sequences()[0])

    def numbers_of(self, ids: Collection[str]) -> list[int]:
        """The numbers of the live documents that have these ids."""
        self._lookups += len(ids)
        if self._lookups * SEARCH_COST > self.size:
            found = [self._numbers[id] for id in ids if id in self._numbers]
        else:
            found = list(map(self.ids.find, ids))
        return [number for number in found if number >= 0 and self.live[number]]

    def ids_of(self, rows: np.ndarray) -> list[str]:
        """Ids are decoded as asked for, until that has cost as much as keeping them all."""
        if self._row_ids is None:
            self._ids_decoded += len(rows)
            if self._ids_decoded < self.size // DECODING_COST:
                return self.ids.take(self._documents_of(rows))
            self._row_ids = self.for_rows(np.array(list(self.ids), object))
        return self._row_ids.take(rows).tolist()

    def documents(self, numbers: Sequence[int]) -> list[Document]:
        """These documents, in no particular order."""
        if not numbers:
            return []
        return list(self._records.read(self._records.in_stored_order(numbers)))

    def live_batches(self, removed: Sequence[int] = ()) -> Iterator[Batch]:
        """All that it takes to index the live documents again, except for those `removed`."""
        numbers = self._records.in_stored_order(np.setdiff1d(np.flatnonzero(self.live), removed))
        vectors = map(self.vectors, numbers if "vectors" in self.file else ())
        for documents in batches(self._records.read(numbers)):
            yield documents, list(islice(vectors, len(documents)))

    def vectors(self, number: int) -> np.ndarray:
        """The vectors of a document's sentences."""
        start, end = self.file["vector_starts"][number : number + 2]
        return self.file["vectors"][start:end]

    def _documents_of(self, rows: np.ndarray) -> np.ndarray:
        return rows if self.passage_count == self.size else self.owners.take(rows)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {id: number for number, id in enumerate(self.ids)}

    def _deleted_sequences(self) -> tuple[np.ndarray, np.ndarray]:
        return read_sequences(self.file, np.flatnonzero(~self.live_passages))


def term_frequencies(segments: Sequence[Segment], hashes: np.ndarray) -> np.ndarray:
    """How many live passages, in all these segments, hold each term."""
    each = (segment.frequencies[segment.terms.term_columns(hashes)] for segment in segments)
    return sum(each, np.zeros(len(hashes), np.int64))
