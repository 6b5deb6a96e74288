"""A segment's matrix of counts, by columns: which passages hold each term, and how often.

Its arrays are:

    postings        the columns, packed, end to end
    posting_bounds  where each column's bytes start, and the last ends
    posting_sizes   how many passages each column has
"""

from collections.abc import Sequence

import numpy as np

from clir.analysis import matrix
from clir.engines.builtin.segments.packing_kernel import (
    MOST_BYTES,
    PADDING,
    pack_postings,
    unpack_postings,
)
from clir.storage.arrays import ArrayFile, narrowed

EMPTY_COLUMNS = 3  # follow the real ones, so that a negative column number finds nothing


def packed(parts: Sequence[tuple[matrix.Postings, np.ndarray]]) -> dict[str, np.ndarray]:
    """The arrays that store several matrices as one, each with its columns in the order given."""
    sizes = [np.diff(part.starts)[columns] for part, columns in parts]
    room = 2 * MOST_BYTES * sum(len(part.rows) for part, _ in parts)  # unused pages cost nothing
    data, bounds = np.zeros(room + PADDING, np.uint8), np.zeros(sum(map(len, sizes)) + 1, np.int64)
    written = 0
    for (starts, rows, counts, _), columns in parts:
        pack_postings(starts, rows, counts, columns, data, bounds[written:])
        written += len(columns)
    return {
        "postings": data[: bounds[-1] + PADDING],
        "posting_bounds": narrowed(bounds),
        "posting_sizes": np.concatenate([*sizes, [0] * EMPTY_COLUMNS]).astype(np.int32),
    }


class Postings:
    """`sizes` count deleted passages too, as all that is unpacked does."""

    def __init__(self, file: ArrayFile):
        self._file, self.sizes = file, file["posting_sizes"]

    def unpacked(self, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rows and counts of these columns, end to end."""
        room = self.sizes[columns].sum()
        rows, counts = np.empty(room, np.int32), np.empty(room, np.uint16)
        self.unpack(columns, rows, counts)
        return rows, counts

    def unpack(self, columns: np.ndarray, rows: np.ndarray, counts: np.ndarray) -> None:
        bounds = self._file["posting_bounds"]
        starts, ends = bounds[columns].astype(np.int64), bounds[columns + 1].astype(np.int64)
        data = self._file.partly_verified("postings", starts, ends)
        unpack_postings(data, starts, ends, rows, counts)
