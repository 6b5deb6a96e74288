"""What a text is in an index: its words with their places, or a key to search for.

A key is slots joined by spaces, one for each word of a phrase. A word fits a slot in one of three
ways, which terms.py explains:

    ano          any word with this term. An empty slot is any stop word
    ano|añ       only those with this variant too, which may be empty: `ano|`, `|WHO`
    ano=año      only those with this form too: `=not`

A phrase ends with its sentence, unless the next slot begins with a full stop.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import compress, count, filterfalse, pairwise
from operator import add
from typing import NamedTuple, TypeVar

import numpy as np

from clir.analysis.scan_kernel import AFTER_STOP, SENTENCE, WORD_BITS
from clir.analysis.scanner import Scanner, encode, join
from clir.analysis.terms import WordRules
from clir.model import Match
from clir.runtime.memo import Memo

T = TypeVar("T")

LONGEST_ACRONYM = 5  # letters; a longer word in capitals is taken to be shouted
_BOOLEAN = {"AND", "OR", "NOT"}  # typed in capitals out of habit, and no acronyms
_ONE_WORD = re.compile("[a-zA-Z0-9à-öø-ɏά-ώа-џ]{1,50}")


class Token(NamedTuple):
    """A word at `start:end`. A stop word's term is empty, unless it stands as an acronym."""

    word: str
    term: str
    start: int
    end: int
    starts_sentence: bool


class Analyzer(WordRules):
    """One language's rules. `stop_words` replaces the list in its profile."""

    def __init__(self, language: str, stop_words: Iterable[str] | None = None):
        super().__init__(language, stop_words)
        self._query_terms = Memo(self._terms_or_acronyms)
        self._key_pairs = {match: Memo(partial(self._both_keys, match)) for match in Match}

    def tokens(self, texts: Sequence[str]) -> list[list[Token]]:
        """Each query's words, with their terms and places."""
        *columns, bounds = (scanner := Scanner()).place(_with_labels(texts))
        numbers, starts, ends, firsts = [column.tolist() for column in columns]
        written = list(map(scanner.new_words().split().__getitem__, numbers))
        terms = self._query_terms(self._as_meant(written, firsts))
        return _rows(
            list(map(Token._make, zip(written, terms, starts, ends, firsts, strict=True))), bounds
        )

    def sequences(self, texts: Sequence[str]) -> list[list[str]]:
        """The terms of each query, in order, with "" for each stop word."""
        words, _, bounds = self._query_words(texts)
        return _rows(self._query_terms(words), bounds)

    def typed_words(self, texts: Sequence[str]) -> list[list[str]]:
        """The words of each query that count, for `keys` to take one by one."""
        words, _, bounds = self._query_words(_with_labels(texts))
        rows = zip(_rows(words, bounds), _rows(self._query_terms(words), bounds), strict=True)
        return [list(compress(*row)) for row in rows]

    def keys(self, texts: Sequence[str], match: Match = Match.TYPED) -> list[str]:
        """The key of each word or phrase. Unless quoted or exact, it has no outer stop words."""
        return [key for key, _ in self._key_pairs[match](texts)]

    def preferred_keys(self, texts: Sequence[str], match: Match = Match.TYPED) -> list[str]:
        """For each, a narrower key for the very spelling given, or "" if there is none."""
        return [narrow * (narrow != key) for key, narrow in self._key_pairs[match](texts)]

    def _both_keys(self, match: Match, texts: list[str]) -> list[tuple[str, str]]:
        """Most texts are one word as they stand, and need no scanning."""
        words = list(filter(_ONE_WORD.fullmatch, texts))
        pairs = dict(zip(words, self._choose_slots(words, match), strict=True))
        if others := list(filterfalse(pairs.__contains__, texts)):
            pairs.update(zip(others, self._scanned_keys(others, match), strict=True))
        return list(map(pairs.__getitem__, texts))

    def _scanned_keys(self, texts: list[str], match: Match) -> Iterator[tuple[str, str]]:
        words, tokens, bounds = self._query_words(texts)
        slots, stops = self._choose_slots(words, match), (tokens >= AFTER_STOP).tolist()
        for start, end in pairwise(bounds):
            while start < end and not slots[start][0]:
                start += 1
            while start < end and not slots[end - 1][0]:
                end -= 1
            if end - start == 1:
                yield slots[start]
            else:
                marks = ["." * (n > start and stops[n]) for n in range(start, end)]
                needed, preferred = ([slot[n] for slot in slots[start:end]] for n in (0, 1))
                yield " ".join(map(add, marks, needed)), " ".join(map(add, marks, preferred))

    def _choose_slots(self, words: list[str], match: Match) -> list[tuple[str, str]]:
        """For each word, the slot that it must fit and the one that it had better fit."""
        terms = self.terms(words)
        chosen = list(zip(terms, terms, strict=True))
        if match == Match.STEM:
            return chosen
        exact, has_homographs = match == Match.EXACT, self.has_homographs
        if special := [
            n
            for n, term in enumerate(terms)
            if exact or not term or words[n].isupper() or has_homographs(term)
        ]:
            for n, slots in zip(special, self.slots([words[n] for n in special]), strict=True):
                chosen[n] = self._choose_slot(words[n], *slots, match)
        return chosen

    def _choose_slot(
        self, word: str, term: str, spelled: str, exact: str, match: Match
    ) -> tuple[str, str]:
        marked = not spelled.endswith("|")
        if marked and not term:  # WHO
            return spelled, spelled
        if match == Match.EXACT or (match == Match.QUOTED and not term):
            return exact, exact
        if self.has_homographs(term):
            is_name = word[0].isupper() and not self.profile.capitalises_nouns
            own = (match == Match.TRANSLATED and not is_name) or (marked and not word.isascii())
            return spelled if own else term, spelled
        if term and word.isupper() and len(term) < len(word) <= LONGEST_ACRONYM:  # AIDS, not aid
            return exact if match == Match.TRANSLATED else term, exact
        return term, term

    def _terms_or_acronyms(self, words: list[str]) -> Iterator[str]:
        terms = self.terms(words)
        for term, variant in zip(terms, self.variants(words, terms), strict=True):
            yield term or (variant and f"|{variant}")

    def _query_words(self, texts: Sequence[str]) -> tuple[list[str], np.ndarray, list[int]]:
        """Each token's word as it is meant, the tokens, and each text's bounds in them."""
        scanner = Scanner()
        tokens, ends = scanner.scan(join(encode(texts)), len(texts))
        written = list(map(scanner.new_words().split().__getitem__, (tokens & WORD_BITS).tolist()))
        return self._as_meant(written, (tokens >= SENTENCE).tolist()), tokens, [0, *ends.tolist()]

    def _as_meant(self, written: list[str], firsts: list[bool]) -> list[str]:
        """Each token's word, in capitals only where they may mark an acronym."""
        if not (capitals := list(compress(count(), map(str.isupper, written)))):
            return written
        meant, bounds = written.copy(), [*compress(count(), firsts), len(written)]
        for n in {bisect_right(bounds, token) for token in capitals}:
            sentence = slice(bounds[n - 1], bounds[n])
            meant[sentence] = self._recased(meant[sentence])
        return meant

    def _recased(self, sentence: list[str]) -> list[str]:
        if len(sentence) == 1:
            return sentence
        lowered = self.lowered(sentence)
        # The scanner has lowered a first word of one letter.
        cased = [word for word in sentence[len(sentence[0]) == 1 :] if word.lower() != word.upper()]
        if len(cased) > 2 and all(map(str.isupper, cased)):  # shouted
            return lowered
        after_content = [False, *(word not in self.stop_words for word in lowered)]
        return [  # "World War I", but "what I saw"
            low if word in _BOOLEAN or (len(word) == 1 and not is_label) else word
            for word, low, is_label in zip(sentence, lowered, after_content, strict=False)
        ]


def _with_labels(texts: Sequence[str]) -> list[str]:
    """A letter that ends a query is a label, even without its capital: "vitamin a"."""
    return [t[:-1] + t[-1].upper() if t[-2:-1] == " " and t[-1].isascii() else t for t in texts]


def _rows(flat: list[T], bounds: list[int]) -> list[list[T]]:
    return [flat[start:end] for start, end in pairwise(bounds)]


@cache
def analyzer_for(language: str) -> Analyzer:
    """The language's shared analyser, with the built-in stop list."""
    return Analyzer(language)
