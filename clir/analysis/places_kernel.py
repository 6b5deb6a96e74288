"""From places in a batch's bytes to places in its texts."""

import numpy as np

from clir.analysis.scan_kernel import SEPARATOR
from clir.runtime.array_types import Bytes, I64Rows
from clir.runtime.kernels import kernel

u = np.uint64  # unsigned subscripts spare numba its check for negative ones


@kernel
def in_characters(data: Bytes, spans: I64Rows, places: I64Rows) -> None:
    """Fill the two rows of `places` with the characters at which each span starts and ends."""
    characters, count = np.empty(len(data), np.int32), 0
    for at in range(len(data)):
        characters[at] = count
        count = 0 if data[at] == SEPARATOR else count + (data[at] & 0xC0 != 0x80)
    for token in range(places.shape[1]):
        places[0, token] = characters[u(spans[token, 0])]
        places[1, token] = characters[u(spans[token, 1])]
