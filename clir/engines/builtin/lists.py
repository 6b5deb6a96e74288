"""One segment's postings as the kernels read them: plain arrays, without the deleted passages.

A list is unpacked when it is first needed and then stays, so memory grows only with what is
searched for. Its *place* is where it starts and ends in `rows` and `counts`, and where its bitmap
starts. Only a long list has a bitmap: a bit for each passage and, for each 64 of those, how many
postings come before. A passage is then found in it without a search.
"""

from typing import NamedTuple

import numpy as np

from clir.engines.builtin.postings_kernel import fill_bitmaps
from clir.engines.builtin.segments.postings import EMPTY_COLUMNS
from clir.engines.builtin.segments.segment import Segment
from clir.runtime.growing import Growing
from clir.runtime.ragged import bounds_of

LONG = 64  # a list with a posting for one passage in this many has a bitmap
WORKED_OUT = 10_000_000  # postings of phrases that are kept, beside all the stored ones


class Lists(NamedTuple):
    """The arrays that places point into, and some places."""

    rows: np.ndarray
    counts: np.ndarray
    bits: np.ndarray
    ranks: np.ndarray
    places: np.ndarray


class ListStore:
    """Nothing starts at 0, which so means "none". Only one thread at a time may add lists."""

    def __init__(self, segment: Segment):
        self._segment, sizes = segment, segment.postings.sizes
        self._columns = np.zeros((len(sizes), 3), np.int64)  # the places of those that are unpacked
        self._columns[-EMPTY_COLUMNS:, :2] = 1
        self.width, self._stored = segment.passage_count // 64 + 1, int(sizes.sum())
        room = self._stored * 9 // 8 + 1
        self._rows, self._counts = Growing(np.int32, room=room), Growing(np.uint16, room=room)
        room = self.width * int(np.count_nonzero(self._is_long(sizes))) * 9 // 8 + 1
        self._bits, self._ranks = Growing(np.uint64, room=room), Growing(np.int32, room=room)
        for part in self._rows, self._counts, self._bits, self._ranks:
            part.extend(1)

    @property
    def is_full(self) -> bool:
        return self._rows.size > self._stored + WORKED_OUT

    def at(self, places: np.ndarray) -> Lists:
        parts = self._rows.array, self._counts.array, self._bits.array, self._ranks.array
        return Lists(*parts, places)

    def of_columns(self, columns: np.ndarray) -> np.ndarray:
        """The places of these stored columns."""
        if absent := set(columns[self._columns[columns, 0] == 0].tolist()):
            new = np.array(sorted(absent))
            segment, sizes = self._segment, self._segment.frequencies[new]
            if segment.live_count == segment.size:
                segment.postings.unpack(new, *self._room(int(sizes.sum())))
                self._columns[new] = self._places_of_last(sizes)
            else:
                rows, counts = segment.postings.unpacked(new)
                live = segment.live_passages[rows]
                self._columns[new] = self.add(rows[live], counts[live], sizes)
        return self._columns[columns]

    def add(self, rows: np.ndarray, counts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """Keep some lists, which are given end to end, and give their places."""
        own_rows, own_counts = self._room(len(rows))
        own_rows[:], own_counts[:] = rows, counts
        return self._places_of_last(sizes)

    def _room(self, postings: int) -> tuple[np.ndarray, np.ndarray]:
        return self._rows.extend(postings), self._counts.extend(postings)

    def _is_long(self, sizes: np.ndarray) -> np.ndarray:
        return sizes > self._segment.passage_count // LONG

    def _places_of_last(self, sizes: np.ndarray) -> np.ndarray:
        bounds, places = bounds_of(sizes), np.zeros((len(sizes), 3), np.int64)
        bounds += self._rows.size - bounds[-1]
        places[:, 0], places[:, 1] = bounds[:-1], bounds[1:]
        if len(long := self._is_long(sizes).nonzero()[0]):
            places[long, 2] = self._bits.size + self.width * np.arange(len(long))
            for part in self._bits, self._ranks:
                part.extend(self.width * len(long))
            lists = self.at(places[long])
            fill_bitmaps(lists.rows, lists.bits, lists.ranks, lists.places, self.width)
        return places
