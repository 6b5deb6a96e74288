"""A segment's words, and the columns of the matrix that each is counted in.

Every word but a stop word counts in its term's column. Where a term has several variants (año and
ano), each has a further column, as does a stop word's variant (WHO).

    words           each distinct word as written, commonest first, so that its number packs small
    new_words       those that the segment `meta["base"]` lacks, where there is such a segment
    word_counts     how often each word occurs, as runs: a count, and how many words have it
    word_terms      each word's term, or STOP_WORD
    term_hashes     rising; a term's place here is its column
    variant_hashes  rising: every variant of each term that has any
    variants        for each of those, its term and its column (the term's own, if it is alone)
    variant_words   the words that count in a further column, and that column
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import filterfalse

import numpy as np

from clir.analysis.matrix import AnalysedTexts
from clir.analysis.scan_kernel import WORD_BITS
from clir.analysis.terms import hashes_of
from clir.storage.arrays import ArrayFile, ArrayWriter
from clir.storage.strings import Strings, line_starts

STOP_WORD = -1  # in place of a column
ABSENT = -2  # in place of a column: no word here is like that


class TermBuilder:
    """`word_terms` gives each word's column, and `term_order` each column's term in `texts`.

    `word_variants` gives each word's further column, counted from 0, or -1.
    """

    def __init__(self, texts: AnalysedTexts):
        self._words, self.term_order = texts.words, texts.term_hashes.argsort()
        self.hashes = texts.term_hashes[self.term_order]
        self.word_terms = np.append(_inverse(self.term_order), np.int32(STOP_WORD))[
            texts.word_terms
        ]
        self._number_variants(texts.variants)
        self._order = (-texts.word_counts).argsort(kind="stable")
        self._word_counts = np.column_stack(np.unique(texts.word_counts, return_counts=True))[::-1]
        self.word_numbers = _inverse(self._order)  # as they are stored

    def write(self, file: ArrayWriter, base: ArrayFile | None) -> None:
        words = np.array(self._words, object).take(self._order).tolist()
        Strings.write(file, "words", words, starts=False)
        if base:
            known, file.meta["base"] = set(Strings(base, "words")), base.meta["name"]
            Strings.write(file, "new_words", list(filterfalse(known.__contains__, words)), False)
        file.add("word_counts", self._word_counts)
        file.add("word_terms", self.word_terms[self._order])
        file.add("term_hashes", self.hashes)
        file.add("variant_hashes", self._variant_hashes)
        file.add("variants", self._variants)
        further = np.flatnonzero(self.word_variants >= 0)
        columns = self.word_variants[further] + len(self.hashes)
        file.add("variant_words", np.array([self.word_numbers[further], columns], np.int32).T)

    def _number_variants(self, variants: list[str]) -> None:
        marked = np.fromiter(map(bool, variants), np.bool_, len(variants))
        varying = np.setdiff1d(self.word_terms[marked], [STOP_WORD])
        words = np.flatnonzero(marked | np.isin(self.word_terms, varying))
        term_hashes = np.append(self.hashes, hashes_of([""]))[self.word_terms[words]]
        self._variant_hashes, firsts, word_places = np.unique(
            _mixed(term_hashes, [variants[word] for word in words.tolist()]),
            return_index=True,
            return_inverse=True,
        )
        terms = self.word_terms[words[firsts]]
        further = (terms == STOP_WORD) | (np.bincount(terms + 1)[terms + 1] > 1)
        numbers = np.where(further, further.cumsum() - 1, -1)
        columns = np.where(further, numbers + len(self.hashes), terms)
        self._variants = np.array([terms, columns], np.int32).T
        self.word_variants = np.full(len(variants), -1, np.int32)
        self.word_variants[words] = numbers[word_places]
        self.variant_count = int(further.sum())


class Terms:
    def __init__(self, file: ArrayFile):
        self._file = file
        self.hashes, self.word_terms = file["term_hashes"], file["word_terms"]

    def __len__(self) -> int:
        return len(self.hashes)

    @cached_property
    def words(self) -> Strings:
        return Strings(self._file, "words")

    @cached_property
    def word_variants(self) -> np.ndarray:
        """Each word's further column, or -1."""
        columns, stored = np.full(len(self.word_terms), -1, np.int32), self._file["variant_words"]
        columns[stored[:, 0]] = stored[:, 1]
        return columns

    def lines_without(self, tokens: np.ndarray) -> bytes:
        """The words, one a line, that would be left if these tokens were taken away."""
        lines = self._file["words"]
        if len(tokens):
            taken = np.bincount(tokens & WORD_BITS, minlength=len(self.word_terms))
            left = np.repeat(*self._file["word_counts"].T) > taken
            lines = lines[left.repeat(np.diff(line_starts(lines)))]
        return lines.tobytes()

    def term_columns(self, hashes: np.ndarray) -> np.ndarray:
        """The column of each term, given its hash, or ABSENT."""
        return _places(self.hashes, hashes)

    def columns(self, slots: Sequence[str]) -> np.ndarray:
        """The column of each `term` or `term|variant`."""
        parts = [slot.partition("|") for slot in slots]
        hashes = hashes_of([term for term, _, _ in parts])
        columns = self.term_columns(hashes)
        columns[[not slot for slot in slots]] = STOP_WORD
        if narrow := [n for n, (_, bar, _) in enumerate(parts) if bar]:
            variants, stored = [parts[n][2] for n in narrow], self._file["variants"]
            places = _places(self._file["variant_hashes"], _mixed(hashes[narrow], variants))
            # A term with no variants listed has only the plain one.
            plain = np.array([not variant for variant in variants]) & ~self._varies[columns[narrow]]
            found = np.where(plain, columns[narrow], ABSENT)
            found[places >= 0] = stored[places[places >= 0], 1]
            columns[narrow] = found
        return columns

    @cached_property
    def _varies(self) -> np.ndarray:
        varies = np.zeros(len(self) - ABSENT, np.bool_)  # with room for the negative columns
        varies[self._file["variants"][:, 0]] = True
        return varies


def _inverse(order: np.ndarray) -> np.ndarray:
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    return places


def _mixed(term_hashes: np.ndarray, variants: Sequence[str]) -> np.ndarray:
    """One hash for a term and a variant. The factor keeps equal halves from cancelling out."""
    return term_hashes * np.uint64(3) + hashes_of(variants)


def _places(stored: np.ndarray, hashes: np.ndarray) -> np.ndarray:
    if not len(stored):
        return np.full(len(hashes), ABSENT)
    places = np.minimum(stored.searchsorted(hashes), len(stored) - 1)
    return np.where(stored[places] == hashes, places, ABSENT)
