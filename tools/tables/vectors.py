"""How alike a language's words and English ones are to the models, and which are nearest."""

from functools import cache

import numpy as np

from tables import models
from tables.downloads import remembered
from tables.spelling import key
from tables.vocabulary import vocabulary

# How many words go through the whole models, at 160 a second. Other languages have dictionaries
# large enough to do with the word pieces' vectors alone.
ENCODED = {
    "en": 40_000, "ar": 36_000, "vi": 32_000, "de": 25_000, "ru": 25_000, "zh": 25_000,
    "es": 22_000, "hi": 22_000, "th": 22_000, "tr": 22_000, "el": 16_000, "ro": 14_000,
    "cs": 13_000, "fa": 13_000, "ko": 13_000, "uk": 13_000,
}  # fmt: skip
SEARCHED = 25_000  # words of a language, at least, that are given neighbours
NEIGHBOURS = 8
DIMENSIONS = 256  # in the search for neighbours
BLOCK = 128  # words searched at once
GROUP = 64  # a power of two that divides BLOCK

Placed = dict[str, tuple[np.ndarray, np.ndarray]]  # what `Space.of` gives


class Space:
    """One language's vectors. Each model's are centred, which removes the language itself."""

    def __init__(self, language: str):
        self.language, words = language, vocabulary(language).words
        encoded = words[: ENCODED.get(language, 0)]
        self.searched = words[: max(len(encoded), SEARCHED)]
        self._rows = {key(word, language): n for n, word in reversed(list(enumerate(encoded)))}
        self._centre = models.piece_vectors(self.searched).mean(axis=0)
        self._encoded = {}
        for model in models.REPOSITORIES if encoded else ():
            vectors = models.encoded(model, language, encoded)
            # The last row, of zeros, stands for every word that was not encoded.
            self._encoded[model] = np.pad(_unit(vectors - vectors.mean(axis=0)), ((0, 1), (0, 0)))

    def of(self, words: list[str]) -> Placed:
        """For the pieces and for each model: some unit vectors, and each word's row among them."""
        rows = np.array([self._rows.get(key(word, self.language), -1) for word in words])
        pieces = _unit(models.piece_vectors(words) - self._centre), np.arange(len(words))
        return {"pieces": pieces} | {name: (held, rows) for name, held in self._encoded.items()}


@cache
def english_space() -> Space:
    return Space("en")


def cosines(
    foreign: Placed, english: Placed, rows: np.ndarray, columns: np.ndarray
) -> dict[str, np.ndarray]:
    """By each model, for pairs of words in two results of `Space.of`. 0 if one has no vector."""
    found = {name: np.zeros(len(rows), np.float32) for name in english}
    for name, (vectors, places) in foreign.items():
        others, other_places = english[name]
        for start in range(0, len(rows), BLOCK):
            some = slice(start, start + BLOCK)
            found[name][some] = np.vecdot(
                vectors[places[rows[some]]], others[other_places[columns[some]]]
            )
    return found


@remembered
def neighbours(language: str) -> list[tuple[str, str, float]]:
    """Each word's nearest in the other language, both ways: (foreign, English, similarity).

    The similarity is CSLS (Conneau et al. 2018), which marks down words that are near everything:
    2 cos(f, e) - f's mean cosine with its neighbours - e's.
    """
    import torch

    spaces = Space(language), english_space()
    parts = [space.of(space.searched) for space in spaces]
    joined = [np.hstack([own[name][0][own[name][1]] for name in parts[0]]) for own in parts]
    sample = np.vstack([side[::8] for side in joined])
    axes = np.linalg.eigh(sample.T @ sample).eigenvectors[:, -DIMENSIONS:]
    foreign, english = (torch.from_numpy(_unit(side @ axes)) for side in joined)

    forward, backward = [], []
    for start in range(0, len(foreign), BLOCK):
        block = foreign[start : start + BLOCK] @ english.T
        forward.append(block.topk(NEIGHBOURS))
        # Sorting columns is slow, so an English word sees only the best of each group of foreign
        # ones. A cosine's lowest bits are overwritten to say which of its group it came from.
        members = torch.arange(len(block), dtype=torch.int32)[:, None] % GROUP
        block.view(torch.int32).bitwise_and_(-GROUP).bitwise_or_(members)
        backward += [group.amax(0) for group in block.split(GROUP)]
    ahead, columns = (torch.cat(some).numpy() for some in zip(*forward, strict=True))
    behind, groups = (part.numpy() for part in torch.stack(backward, 1).topk(NEIGHBOURS))
    rows = GROUP * groups + behind.view(np.int32) % GROUP

    rows = np.concatenate([np.arange(len(foreign)).repeat(NEIGHBOURS), rows.ravel()])
    columns = np.concatenate([columns.ravel(), np.arange(len(english)).repeat(NEIGHBOURS)])
    scores = 2 * np.append(ahead, behind) - ahead.mean(axis=1)[rows] - behind.mean(axis=1)[columns]
    pairs = zip(rows.tolist(), columns.tolist(), strict=True)
    found = dict(zip(pairs, scores.tolist(), strict=True))
    return [(spaces[0].searched[f], spaces[1].searched[e], s) for (f, e), s in found.items()]


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
