"""Finds numbered keys in one segment: their postings, and their places within passages.

A key is slots joined by spaces (see `Analyzer.keys`). A lone `term` or `term|variant` has a stored
column. The postings of any other key are worked out from the stored order of the words.
"""

import threading
from functools import partial
from itertools import chain

import numpy as np

from clir.analysis.analyzer import Analyzer
from clir.engines.builtin.lists import Lists, ListStore
from clir.engines.builtin.postings_kernel import mark_shared
from clir.engines.builtin.segments.segment import Segment
from clir.engines.builtin.segments.sequences import read_sequences
from clir.engines.builtin.segments.terms import ABSENT, STOP_WORD
from clir.engines.builtin.sequence_kernel import (
    AFTER_END,
    CLASS,
    COLUMN,
    FORM,
    KIND,
    TERM,
    VARIANT,
    find_occurrences,
)
from clir.runtime.growing import Growing
from clir.runtime.ragged import bounds_of, ranges

PASSAGES_A_STEP = 1024  # unpacked at a time, so that their tokens stay in the processor's cache
EXPECTED_OCCURRENCES = 64  # in one passage; with more, the search is run again


class KeyReader:
    """Keys must be learned in the order of their numbers, before they are asked about."""

    def __init__(self, segment: Segment, analyzer: Analyzer):
        self.segment, self._analyzer, self.store = segment, analyzer, ListStore(segment)
        self._places = Growing(np.int64, 3)  # of each key's postings, once they are unpacked
        self._slots, self._slot_bounds = Growing(np.int32, 4), Growing(np.int64)
        self._form_classes: dict[tuple[int, str], int] = {}  # by a term's column and a form
        self._analysed: set[int] = set()  # the columns whose words have such classes
        terms = segment.terms.word_terms
        self._word_classes = [terms, terms, terms]  # of each kind; the others are made on demand
        self._changing = threading.Lock()

    def learn(self, first: int, keys: list[str]) -> np.ndarray:
        """Take in the keys from number `first` on, and give how many live passages hold each."""
        with self._changing:
            # An earlier try may have been interrupted.
            self._places.size, self._slot_bounds.size = first, first + 1
            self._slots.size = first_slot = int(self._slot_bounds.array[first])
            unstored = [n for n, key in enumerate(keys) if " " in key or "=" in key]
            sizes, slots = np.ones(len(keys), np.int64), keys
            if unstored:
                sizes[unstored] = [keys[n].count(" ") + 1 for n in unstored]
                slots = list(chain.from_iterable(key.split(" ") for key in keys))
            bounds, made = bounds_of(sizes), self._slots_of(slots, plain=not unstored)
            self._slots.append(made)
            self._slot_bounds.append(first_slot + bounds[1:])
            places, held = self._places.extend(len(keys)), self.segment.frequencies
            held = held[made[bounds[:-1], COLUMN]]
            if unstored:
                places[unstored] = found = self._search_for(first + np.array(unstored))
                held[unstored] = found[:, 1] - found[:, 0]
            return held

    def lists(self, keys: np.ndarray) -> Lists:
        with self._changing:
            known = self._places.array
            places = known.take(keys, axis=0)
            if np.count_nonzero(places[:, 0]) < len(keys):
                new = keys[places[:, 0] == 0]
                columns = self._slots.array[self._slot_bounds.array[new], COLUMN]
                known[new] = self.store.of_columns(columns)
                places = known[keys]
            return self.store.at(places)

    def term_lists(self, keys: np.ndarray) -> Lists:
        """As `lists`, for terms that are given by their hashes."""
        columns = self.segment.terms.term_columns(keys)
        with self._changing:
            return self.store.at(self.store.of_columns(columns))

    def occurrences(
        self, rows: np.ndarray, queries: np.ndarray, query_bounds: np.ndarray, keys: np.ndarray
    ) -> np.ndarray:
        """Look in each passage for its query's keys, `keys[query_bounds[q]:query_bounds[q + 1]]`.

        Gives columns of (place in `rows`, position, sentence, place in `keys`), in that order.
        """
        terms, variants, forms = self._word_classes
        patterns = self._slots.array, self._slot_bounds.array, terms, variants, forms
        parts = []
        for start in range(0, len(rows), PASSAGES_A_STEP):
            step = slice(start, start + PASSAGES_A_STEP)
            tokens, spans = read_sequences(self.segment.file, rows[step])
            sought = queries[step], query_bounds, keys
            find = partial(find_occurrences, tokens, spans, start, *sought, *patterns)
            found = np.empty((4, EXPECTED_OCCURRENCES * len(spans)), np.int32)
            if (count := find(found)) > found.shape[1]:
                find(found := np.empty((4, count), np.int32))
            parts.append(found[:, :count])
        return parts[0] if len(parts) == 1 else np.hstack([np.empty((4, 0), np.int32), *parts])

    def _slots_of(self, written: list[str], plain: bool) -> np.ndarray:
        """`plain` slots ask for no form, and follow no other."""
        terms, slots = self.segment.terms, np.zeros((len(written), 4), np.int32)
        parts = [] if plain else [slot.removeprefix(".").partition("=") for slot in written]
        columns = terms.columns(written if plain else [column for column, _, _ in parts])
        slots[:, CLASS] = slots[:, COLUMN] = columns
        if np.count_nonzero(further := columns >= len(terms)):
            slots[:, KIND] = np.where(further, VARIANT, TERM)
            self._word_classes[VARIANT] = terms.word_variants
        if not plain:
            slots[:, AFTER_END] = [slot.startswith(".") for slot in written]
        if exact := [n for n, (_, sign, _) in enumerate(parts) if sign]:
            slots[exact, KIND] = FORM
            slots[exact, CLASS] = self._classes_of([(int(columns[n]), parts[n][2]) for n in exact])
        return slots

    def _classes_of(self, forms: list[tuple[int, str]]) -> list[int]:
        """The class of each form of a term. A term's words are analysed when it is first met."""
        terms, classes = self.segment.terms, self._form_classes
        if new := list({column for column, _ in forms if column not in self._analysed}):
            if not self._analysed:
                self._word_classes[FORM] = np.full(len(terms.word_terms), -1, np.int32)
            words = np.flatnonzero(np.isin(terms.word_terms, new))
            own = self._analyzer.forms(terms.words.take(words))
            first = len(self.segment.postings.sizes)  # forms' classes follow the columns
            self._word_classes[FORM][words] = [
                classes.setdefault(form, first + len(classes))
                for form in zip(terms.word_terms[words].tolist(), own, strict=True)
            ]
            self._analysed.update(new)
        return [classes.get(form, ABSENT) for form in forms]

    def _search_for(self, keys: np.ndarray) -> np.ndarray:
        """Work out unstored keys' postings, in one pass over the passages with a key's terms."""
        segment, slot_bounds = self.segment, self._slot_bounds.array
        owners, slots = ranges(slot_bounds[keys], slot_bounds[keys + 1])
        columns = self._slots.array[slots, COLUMN]
        listed = columns != STOP_WORD
        sizes = np.bincount(owners[listed], minlength=len(keys))
        if sizes.all():
            lists = self.store.at(self.store.of_columns(columns[listed]))
            possible = np.zeros(segment.passage_count, np.bool_)
            mark_shared(lists.rows, lists.bits, lists.places, bounds_of(sizes), possible)
        else:  # stop words may be anywhere
            possible = segment.live_passages
        rows = possible.nonzero()[0]
        found = self.occurrences(rows, np.zeros_like(rows), np.array([0, len(keys)]), keys)
        pairs, counts = np.unique(found[3].astype(np.int64) << 32 | found[0], return_counts=True)
        sizes = np.bincount(pairs >> 32, minlength=len(keys))
        return self.store.add(rows[pairs & 0xFFFFFFFF], counts, sizes)
