"""Token sequences to postings: count each column's entries, then fill them in."""

import numpy as np

from clir.analysis.scan_kernel import WORD_BITS
from clir.runtime.array_types import F32, I32, I64, U32, I32Rows, I64Rows
from clir.runtime.kernels import kernel

u = np.uint64


@kernel
def count_entries(
    tokens: U32, spans: I64Rows, word_columns: I32, seen: I32Rows, lengths: I64
) -> None:
    """Fill `seen[column]` with (the last row that holds it + 1, how many do), and row lengths.

    Columns are shifted by one, so that dropped words (-1) land in column 0 with no branch.
    """
    for row in range(len(spans)):
        length = 0
        for at in range(spans[row, 0], spans[row, 1]):
            column = u(word_columns[u(tokens[u(at)] & WORD_BITS)] + 1)
            seen[column, 1] += seen[column, 0] != row + 1
            seen[column, 0] = row + 1
            length += column != 0
        lengths[row] = length


@kernel
def fill_entries(
    tokens: U32,
    spans: I64Rows,
    word_columns: I32,
    first_row: int,
    cursors: I64,
    rows: I32,
    counts: F32,
) -> None:
    """Write each column's rows and counts, starting at its cursor."""
    tally = np.zeros(len(cursors) + 1, np.int32)
    distinct = np.empty(len(cursors) + 2, np.uint32)
    for row in range(len(spans)):
        found = 0
        for at in range(spans[row, 0], spans[row, 1]):
            column = u(word_columns[u(tokens[u(at)] & WORD_BITS)] + 1)
            distinct[u(found)] = column
            found += tally[column] == 0
            tally[column] += 1
        for column in distinct[:found]:
            if column:
                entry = u(cursors[u(column - 1)])
                rows[entry], counts[entry] = first_row + row, tally[column]
                cursors[u(column - 1)] += 1
            tally[column] = 0
