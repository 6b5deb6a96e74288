"""Words that sound alike in two languages: names, loans and learned words, in any script."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from anyascii import anyascii

from clir.languages.folding import lower
from clir.storage.strings import to_lines
from clir.translation.sounds import match_kernel as k

_RESPELLED = str.maketrans({"y": "i", "k": "c", "q": "c", "w": "v", "x": "cs"})
_CONSONANTS = ("bv", "pf", "csz", "gj", "d", "t", "l", "mn", "r")
_VOWELS = "aeiou"
_DIGRAPHS = {"ph": "f"}
# How Cyrillic and Greek write the sounds that they have no letter for.
_FOREIGN_DIGRAPHS = {"dz": "j", "tz": "j", "ts": "c", "mp": "b", "gc": "g", "ou": "u"}
_CLOSE = {"ct": 0.4, "dt": 0.5, "cg": 0.7, "uv": 0.4, "ij": 0.4, "fv": 0.6, "fp": 0.7, "bp": 0.7}
_BLOCK = 64  # code points that are transliterated at a time


def _code(letters: str) -> tuple[int, ...]:
    return tuple(letters.encode())


def _tables() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each letter's class, the sound of each two letters that make one, and the costs of edits."""
    classes, digraphs = np.zeros(128, np.uint8), np.zeros((2, 128, 128), np.uint8)
    costs = np.ones((128, 128), np.float32)
    for number, letters in enumerate(_CONSONANTS, 1):
        classes[list(_code(letters))] = number
    for letters in (*_CONSONANTS, _VOWELS):
        for pair in product(_code(letters), repeat=2):
            costs[pair] = 0.5
    for pair_text, cost in _CLOSE.items():
        costs[_code(pair_text)] = costs[_code(pair_text[::-1])] = cost
    costs[list(_code(_VOWELS + "h")), 0] = 0.6
    np.fill_diagonal(costs, 0)
    for letter in range(97, 123):  # a doubled letter is one sound, and h only colours another
        digraphs[:, letter, letter] = digraphs[:, letter, ord("h")] = letter
    for pair_text, sound in _DIGRAPHS.items():
        digraphs[(0, *_code(pair_text))] = digraphs[(1, *_code(pair_text))] = ord(sound)
    for pair_text, sound in _FOREIGN_DIGRAPHS.items():
        digraphs[(1, *_code(pair_text))] = ord(sound)
    return classes, digraphs, costs


_classes, _digraphs, _costs = _tables()
_letters = np.zeros(0x110000, np.uint32)  # filled as characters are met


def _packed_letters(character: str) -> int:
    latin = anyascii(character).lower().translate(_RESPELLED)
    if any(map(str.isdigit, latin)):
        return k.UNSOUNDED
    return int.from_bytes("".join(filter(str.isalpha, latin)).encode()[:4], "little") or k.SILENT


def _sound_out(text: bytes) -> tuple[np.ndarray, np.ndarray]:
    """The sounds of some lines, and a table with a row for each line and one for the end."""
    lines = np.frombuffer(text, np.uint8)
    sounds = np.empty(2 * len(lines) + 8, np.uint8)
    table, row = np.zeros((np.count_nonzero(lines == 10) + 1, 5), np.uint32), 0
    while True:
        row, point = k.sound_out(lines, _letters, _digraphs, _classes, sounds, table, row)
        if row == len(table) - 1:
            return sounds, table
        start = point - point % _BLOCK
        _letters[start : start + _BLOCK] = [_packed_letters(chr(start + n)) for n in range(_BLOCK)]


class CognateMatcher:
    """Finds the words of a vocabulary that sound like others. `spellings` are lines of UTF-8."""

    def __init__(self, spellings: bytes):
        self._spellings = spellings = bytes(spellings)
        sounds, table = _sound_out(spellings)
        sizes = np.bincount(table[:-1, k.BUCKET], minlength=k.BUCKETS + 1)
        starts = np.concatenate([[0], np.cumsum(sizes)])
        filed = np.empty((len(table) - 1, 3), np.uint32)
        k.file_by_bucket(table, starts.copy(), filed)
        self._index = np.frombuffer(spellings, np.uint8), sounds, table, starts, filed
        self._lines = table[:, k.LINE]

    def match(
        self,
        words: Sequence[str],
        threshold: float = 0.75,
        limit: int = 5,
        stems: Sequence[str] | None = None,
    ) -> list[list[tuple[str, float]]]:
        """For each word, lower-case spellings and their similarity, best first.

        Similarity is 1 for the same sounds. With `stems`, the words' endings count for little.
        """
        sounds, table = _sound_out(to_lines(words))
        stem_table = table if stems is None else _sound_out(to_lines(stems))[1]
        found, ranks = np.zeros((2, len(words), limit), np.int64)
        k.best_matches(self._index, (sounds, table, stem_table), _costs, threshold, found, ranks)
        matches: list[dict[str, float]] = [{} for _ in words]
        units = ranks >> 32
        hits = np.nonzero((units > 0) & (units >= units[:, :1] - round(k.MARGIN * k.UNIT)))
        starts, ends = self._lines[found[hits]].tolist(), self._lines[found[hits] + 1].tolist()
        for row, start, end, score in zip(
            hits[0].tolist(), starts, ends, (units[hits] / k.UNIT).tolist(), strict=True
        ):
            matches[row].setdefault(lower(str(self._spellings[start : end - 1], "utf-8")), score)
        return [list(row.items()) for row in matches]
