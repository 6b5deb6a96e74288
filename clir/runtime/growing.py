"""An array that is appended to while other threads read it."""

import numpy as np


class Growing:
    """The first `size` rows of `array` are in use, and the others are zero.

    A full array is replaced by a larger copy, so whoever holds the old one can go on reading it.
    Writers must take turns. `room` that is never used costs no memory.
    """

    def __init__(self, dtype: type, *row_shape: int, room: int = 1024):
        self.array: np.ndarray = np.zeros((room, *row_shape), dtype)
        self.size = 0

    def extend(self, count: int) -> np.ndarray:
        """Add this many rows, and give them to be filled."""
        start, end = self.size, self.size + count
        if end > len(self.array):
            larger = np.zeros((2 * end, *self.array.shape[1:]), self.array.dtype)
            larger[:start] = self.array[:start]
            self.array = larger
        self.size = end
        return self.array[start:end]

    def append(self, rows: np.ndarray) -> None:
        self.extend(len(rows))[:] = rows
