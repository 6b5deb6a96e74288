"""Finds the words of a collection or dictionary that begin like a typed one, or are close to it."""

from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from clir.languages.folding import plain
from clir.model import Engine
from clir.storage.strings import line_starts
from clir.translation.meanings import headwords

LONGEST = 40  # letters in a word
NEWLINE = 10
CANDIDATES = 30  # the most close words that are returned

# Weak, so that an index's old files are let go after an update.
_lists = WeakKeyDictionary[object, "WordList"]()


class WordList:
    """Lines of UTF-8, sifted by the length and the signature of their plain forms."""

    def __init__(self, lines: bytes):
        self._text = lines.decode()
        points = np.frombuffer(self._text.encode("utf-32-le"), np.uint32)
        present = np.bincount(points, minlength=NEWLINE + 1)
        signatures, sizes = np.zeros(len(present), np.uint32), np.zeros(len(present), np.uint8)
        for point in present.nonzero()[0].tolist():
            letters = plain(chr(point)) if point != NEWLINE else ""
            signatures[point], sizes[point] = _signature(letters), len(letters)
        self._starts = line_starts(points)
        self._lacking = ~np.bitwise_or.reduceat(signatures.take(points), self._starts[:-1])
        self._sizes = np.add.reduceat(sizes.take(points), self._starts[:-1], dtype=np.uint8)

    def beginning(self, typed: str) -> list[str]:
        """The words that begin so, accents aside."""
        words = self._like(typed, 0, LONGEST)
        return [word for word, bare in words.items() if bare.startswith(typed) and word.isalpha()]

    def close_to(self, typed: str, slips: int) -> dict[str, int]:
        """Other words within so many slips: a letter added, lost or changed, or two swapped."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        words = self._like(typed, slips, slips)
        found = extract(typed, words, scorer=OSA.distance, score_cutoff=slips, limit=CANDIDATES)
        return {word: int(edits) for _, edits, word in found if edits}

    def _like(self, typed: str, slips: int, longer: int) -> dict[str, str]:
        """All the words that may be `typed` with slips and more letters, and their plain forms."""
        own = np.uint32(_signature(typed))
        numbers = np.flatnonzero(np.bitwise_count(self._lacking & own) <= slips)
        sizes, others = self._sizes[numbers], np.bitwise_count(~(self._lacking[numbers] | own))
        numbers = numbers[
            (sizes >= len(typed) - slips) & (sizes <= len(typed) + longer) & (others <= longer)
        ]
        spans = map(slice, self._starts[numbers].tolist(), self._starts[numbers + 1].tolist())
        words = "".join(map(self._text.__getitem__, spans)).lower()
        return dict(zip(words.split("\n"), plain(words).split("\n"), strict=True))


def _signature(letters: str) -> int:
    """A bit for each letter. One slip sets at most one bit, and clears at most one."""
    return sum({1 << ord(letter) % 32 for letter in letters})


def words_of(engine: Engine) -> WordList:
    if engine not in _lists:
        _lists[engine] = WordList(bytes(engine.spellings()))
    return _lists[engine]


@lru_cache(4)
def words_in(language: str) -> WordList:
    """The headwords of a language's dictionary."""
    return WordList(headwords(language) or b"\n")
