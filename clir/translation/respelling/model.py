"""How one language respells another's words: Хрущёв and Jruschov are Khrushchev.

Each character becomes a piece of Latin letters, given its neighbours. A respelling's score is

    Σ over characters of  log P(piece | character, neighbours) − log P(piece)

which is how much likelier it is as this word's counterpart than as any string of letters.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain

import numpy as np

from clir.languages.scripts import may_occur_in
from clir.runtime.ragged import bounds_of
from clir.storage.arrays import ArrayFile
from clir.storage.strings import Strings
from clir.translation.respelling import search_kernel
from clir.translation.respelling.letters import (
    ALPHABET,
    characters,
    likely_pieces,
    packed,
    romanised,
)

LETTER = 2.35  # −log P(letter) in a word, on average
EVEN = 11.0  # the score of a match that is as likely true as not: about log(number of words)
STEEPNESS = 0.7  # the log of a match's odds is STEEPNESS × (score − EVEN)
LEAST_ODDS = 0.015
MOST = 4  # matches of a word
LONGEST = 40  # characters
EDGE = "$"  # the neighbour of a word's first and last characters


class WordSet:
    """A collection's words, filed by their Latin letters. `spellings` are lines of UTF-8."""

    def __init__(self, spellings: bytes, language: str):
        self.text = str(spellings, "utf-8")
        points = np.frombuffer(bytearray(self.text, "utf-32-le"), np.uint32)
        present = np.bincount(points, minlength=128)
        pieces = np.full(len(present), -1, np.int32)
        for point in present.nonzero()[0].tolist():
            if not chr(point).isdigit() and may_occur_in(chr(point), language):
                pieces[point] = packed(romanised(chr(point))) if point != 32 else -1
        slots = 2 << int(present[10] * 1.5).bit_length()
        begun = np.zeros(max(2 << len(points).bit_length(), 1 << 16), np.uint8)
        self.arrays = begun, np.zeros(slots, np.uint64), np.zeros(slots, np.uint32)
        search_kernel.index_words(points, pieces, *self.arrays)


class Respeller:
    """Each context (a character, with its next or both neighbours) has a row of scored pieces."""

    def __init__(self, contexts: Sequence[str], arrays: Sequence[np.ndarray]):
        sizes, pieces, logs = arrays
        self._rows = {context: row for row, context in enumerate(contexts)}
        letters = np.ceil(np.log2(pieces + 1.0) / 5)
        weights = (logs + LETTER * letters).astype(np.float32)
        order = np.lexsort((-weights, np.arange(len(sizes)).repeat(sizes)))
        self._model = bounds_of(sizes), pieces[order], weights[order]

    @classmethod
    def stored(cls, file: ArrayFile, language: str) -> "Respeller":
        """The one that was learned from a table's pairs, or else the general one."""
        name = f"{language}.respelling"
        if name not in file:
            return general_respeller()
        arrays = [file[f"{name}.{part}"] for part in ("sizes", "pieces", "logs")]
        return cls(list(Strings(file, name)), arrays)

    def matches(self, words: Sequence[str], among: WordSet) -> list[dict[str, float]]:
        """For each word, spellings and the odds that each is its counterpart."""
        rows = [self._rows_of(word) if len(word) <= LONGEST else [] for word in words]
        least = EVEN + math.log(LEAST_ODDS) / STEEPNESS
        found, scores = np.full((len(words), MOST), -1), np.full((len(words), MOST), least)
        flat, bounds = np.fromiter(chain.from_iterable(rows), int), bounds_of([*map(len, rows)])
        search_kernel.best_words(among.arrays, self._model, flat, bounds, found, scores)
        text, odds = among.text, np.exp(STEEPNESS * (scores - EVEN)).tolist()
        return [
            {text[at : text.index("\n", at)]: p for at, p in zip(*row, strict=True) if at >= 0}
            for row in zip(found.tolist(), odds, strict=True)
        ]

    def _rows_of(self, word: str) -> list[int]:
        rows = self._rows
        word = "".join([c if c in rows else romanised(c) for c in characters(word)])
        word = EDGE + word + EDGE
        return [
            rows.get(word[at - 1 : at + 2]) or rows.get(word[at : at + 2]) or rows[word[at]]
            for at in range(1, len(word) - 1)
        ]


def model_arrays(rows: Mapping[str, Mapping[str, float]]) -> list[np.ndarray]:
    """The sizes, pieces and log probabilities of these rows."""
    return [
        np.array([len(row) for row in rows.values()], "u1"),
        np.array([packed(piece) for row in rows.values() for piece in row], "<i4"),
        np.log([p for row in rows.values() for p in row.values()]).round(1).astype("<f2"),
    ]


@cache
def general_respeller() -> Respeller:
    return Respeller(ALPHABET, model_arrays({letter: likely_pieces(letter) for letter in ALPHABET}))
