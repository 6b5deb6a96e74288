"""Learns how one language respells another's words, from those of a table's pairs that are alike.

Which pairs those are is learned too, as in Sajjad, Fraser and Schmid's transliteration mining: a
pair counts as far as it is likelier to be a respelling than two unrelated words. Pairs are aligned
letter by letter in their Latin forms, by Viterbi training. Each character's pieces are then counted
with its neighbours, and smoothed by the counts with fewer neighbours (Witten and Bell's method).
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice

import numpy as np

from clir.runtime.kernels import kernel
from clir.runtime.ragged import bounds_of, owners
from clir.translation.respelling.letters import (
    ALPHABET,
    LONGEST_PIECE,
    characters,
    likely_pieces,
    packed,
    romanised,
)
from clir.translation.respelling.model import EDGE, LETTER

ROUNDS = 4
ALIGNED = 3  # letters that one Latin letter may become
UNSEEN = (0.01, 1e-3, 2e-5, 1e-7)  # P of a piece of 0 to 3 letters that was never seen
PRIOR = 30.0  # the weight of `likely_pieces`, in observations
EVEN = 3.0  # the score of a pair that is as likely a respelling as not
SAME = 0.15  # the weight of a pair that is spelled the same, which is found without any model
NAME = 2.0  # the weight of a pair with a capital
CAUTION = 2.0  # Witten and Bell's weight for what is unseen, for each piece seen
LEAST_COUNT = {1: 0.5, 2: 6.0, 3: 16.0}  # of a context of this many characters
MOST_PIECES, LEAST_P = 24, 0.001  # of a context

Rows = dict[str, dict[str, float]]
Array = np.ndarray


def learned_rows(pairs: Iterable[tuple[str, str]]) -> Rows:
    """For each context, P(piece)."""
    counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for word, pieces, weight in _aligned(pairs):
        word = EDGE + word + EDGE
        for at, piece in enumerate(pieces, 1):
            if len(piece) <= LONGEST_PIECE:
                sound = "=" + romanised(word[at])
                for context in sound, word[at], word[at : at + 2], word[at - 1 : at + 2]:
                    counts[context][piece] += weight
    rows = {letter: likely_pieces(letter) for letter in ALPHABET}
    for context in sorted(counts, key=len):
        if context[0] == "=" or sum(counts[context].values()) < LEAST_COUNT[len(context)]:
            continue
        if len(context) > 1:
            wider = rows.get(context[1:] if len(context) == 3 else "") or rows[context[-2]]
        else:  # characters that sound alike, as Chinese has many, learn from each other
            sound = romanised(context)
            prior = likely_pieces(sound) if len(sound) < 2 else {sound: 1.0}
            wider = _smoothed(counts["=" + sound], prior)
        rows[context] = _smoothed(counts[context], wider)
    return {context: _pruned(row) for context, row in rows.items()}


def _smoothed(counts: Mapping[str, float], wider: Mapping[str, float]) -> dict[str, float]:
    unseen = CAUTION * sum(min(count, 1) for count in counts.values()) or 1
    total = sum(counts.values()) + unseen
    return {p: (counts.get(p, 0) + unseen * wider.get(p, 0)) / total for p in {**wider, **counts}}


def _pruned(row: Mapping[str, float]) -> dict[str, float]:
    best = sorted(row, key=lambda piece: (-row[piece], piece))[:MOST_PIECES]
    return {piece: row[piece] for piece in best if row[piece] >= LEAST_P}


def _aligned(pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, list[str], float]]:
    """Each pair that is a respelling: its characters, the piece for each, and its weight."""
    words, targets, worth = [], [], []
    for word, other in pairs:
        target = "".join(map(romanised, other))
        if 2 < len(target) < 24 and len(word) < 24:
            words.append(characters(word))
            targets.append(target)
            worth.append(SAME if words[-1] == target else NAME if other[0].isupper() else 1.0)
    numbers: dict[str, int] = {}
    spelled = [[numbers.setdefault(s, len(numbers)) for c in w for s in _symbols(c)] for w in words]
    symbols, bounds = np.fromiter(chain(*spelled), int), bounds_of([*map(len, spelled)])
    letters = np.frombuffer("".join(targets).encode(), np.uint8).astype(int) - 96  # a is 1
    ends = bounds_of([*map(len, targets)])

    # A piece is packed in five bits a letter, so its number tells its length.
    lengths = np.ceil(np.log2(np.arange(1.0, 32**ALIGNED + 1)) / 5).astype(int)
    prior = np.tile(np.array(UNSEEN, np.float32)[lengths], (len(numbers), 1))
    for symbol, number in numbers.items():
        for piece, p in likely_pieces(romanised(symbol)).items():
            prior[number, packed(piece)] = p
    counts, pieces, scores = 0 * prior, np.zeros(len(symbols), int), np.zeros(len(words))
    for _ in range(ROUNDS):
        logs = np.log((counts + PRIOR * prior) / (counts.sum(axis=1, keepdims=True) + PRIOR))
        _align(symbols, bounds, letters, ends, logs, pieces, scores)
        chances = 1 / (1 + np.exp((EVEN - scores - LETTER * np.diff(ends)).clip(max=50)))
        counts = 0 * prior
        np.add.at(counts, (symbols, pieces), (chances * worth)[owners(bounds)])
        counts = (counts - 1).clip(0)  # or a pair would vouch for itself

    for n in np.flatnonzero(chances > 0.3).tolist():
        sizes, rest = iter(lengths[pieces[bounds[n] : bounds[n + 1]]].tolist()), iter(targets[n])
        found = ["".join(islice(rest, sum(islice(sizes, len(_symbols(c)))))) for c in words[n]]
        yield words[n], found, chances[n] * worth[n]


def _symbols(character: str) -> Sequence[str]:
    """A character is aligned as itself, or as its Latin letters if it has several."""
    letters = romanised(character)
    return letters if len(letters) > 1 else character


@kernel
def _align(
    symbols: Array,
    bounds: Array,
    letters: Array,
    ends: Array,
    logs: Array,
    pieces: Array,
    scores: Array,
) -> None:
    """Fill in each symbol's piece in its pair's best alignment, and that alignment's log P."""
    for pair in range(len(scores)):
        word, other = symbols[bounds[pair] : bounds[pair + 1]], letters[ends[pair] : ends[pair + 1]]
        best = np.full((len(word) + 1, len(other) + 1), -1e9)
        taken = np.zeros((len(word) + 1, len(other) + 1, 2), np.int64)
        best[0, 0] = 0
        for i in range(len(word)):
            for j in range(len(other) + 1):
                piece = 0
                for size in range(min(ALIGNED, j) + 1):
                    piece = piece << 5 | other[j - size] if size else 0
                    score = best[i, j - size] + logs[word[i], piece]
                    if score > best[i + 1, j]:
                        best[i + 1, j], taken[i + 1, j, 0], taken[i + 1, j, 1] = score, piece, size
        scores[pair], j = best[-1, -1], len(other)
        for i in range(len(word), 0, -1):
            pieces[bounds[pair] + i - 1] = taken[i, j, 0]
            j -= taken[i, j, 1]
