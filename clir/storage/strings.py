"""Lists of strings in an array file, decoded only as they are needed."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from clir.runtime.ragged import ranges
from clir.storage.arrays import ArrayFile, ArrayWriter, narrowed

FEW = 50  # strings, which are quicker to take one by one
LANDMARK = 128  # of sorted strings, one in this many is kept decoded


class Strings:
    """Strings without newlines, stored as lines of UTF-8."""

    def __init__(self, file: ArrayFile, name: str):
        self.lines = file[name]
        starts = f"{name}.starts"
        self._starts = (file[starts] if starts in file else line_starts(self.lines)).data

    @staticmethod
    def write(writer: ArrayWriter, name: str, strings: Sequence[str], starts: bool = True) -> None:
        """Without `starts` the file is smaller, and opening it scans for line ends."""
        lines = np.frombuffer(to_lines(strings), np.uint8)
        offsets = line_starts(lines)
        assert len(offsets) == len(strings) + 1, "a stored string holds a newline"
        writer.add(name, lines)
        if starts:
            writer.add(f"{name}.starts", narrowed(offsets))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, number: int) -> str:
        starts = self._starts
        return self._bytes[starts[number] : starts[number + 1] - 1].decode()

    def __iter__(self) -> Iterator[str]:
        return iter(str(self.lines.data, "utf-8").split("\n")[:-1])

    def take(self, numbers: np.ndarray) -> list[str]:
        """Many strings at once."""
        if len(numbers) < FEW:
            data, starts = self._bytes, self._starts
            return [data[starts[n] : starts[n + 1] - 1].decode() for n in numbers.tolist()]
        offsets = np.asarray(self._starts)
        _, sources = ranges(*(offsets[n].astype(np.int64) for n in (numbers, numbers + 1)))
        return str(self.lines[sources].data, "utf-8").split("\n")[:-1]

    def find(self, string: str) -> int:
        """The string's number, or -1. The strings must have been written in sorted order."""
        # Most of the way is gone among the landmarks, where Python's own bisection is fast.
        start = max(bisect_right(self._landmarks, string) - 1, 0) * LANDMARK
        end = min(start + LANDMARK, len(self))
        sought, starts = b"\n%b\n" % string.encode(errors="surrogatepass"), self._starts
        stretch = b"\n" + self._bytes[starts[start] : starts[end]]
        at = -1 if "\n" in string else stretch.find(sought)
        return start + stretch.count(b"\n", 0, at) if at >= 0 else -1

    @cached_property
    def _bytes(self) -> bytes:
        """A copy, since `bytes` are cut and decoded twice as fast as the file's own memory."""
        return self.lines.tobytes()

    @cached_property
    def _landmarks(self) -> list[str]:
        return self.take(np.arange(0, len(self), LANDMARK))


def to_lines(strings: Sequence[str]) -> bytes:
    return "\n".join([*strings, ""]).encode()


def line_starts(lines: np.ndarray) -> np.ndarray:
    """The offset of each line in these bytes, and of their end."""
    return np.concatenate([[0], np.flatnonzero(lines == 10) + 1])
