"""A beam search for the likeliest respellings of a word, among the words of a collection.

The collection is a set of hashes: of each word's letters, and of each of its beginnings. So a
respelling is given up as soon as no word begins that way.
"""

import numpy as np

from clir.runtime.array_types import F32, I32, I64, U32, U64, Bytes, F64Rows, I64Rows
from clir.runtime.kernels import inner, kernel

BEAM = 400  # respellings in progress
WIDTH = 9.0  # nats; one that trails the best by more is given up
PLURAL = -1.5  # the log of the chance that the collection has the word only with an s
_SEED, _MULTIPLIER = np.uint64(0x2545F4914F6CDD1D), np.uint64(0x9E3779B97F4A7C15)
_SEEN = 2048  # slots, for telling that two ways have led to the same letters

u = np.uint64
Array = np.ndarray


@inner
def _extended(hashed: np.uint64, piece: int) -> np.uint64:
    while piece:
        hashed = (hashed ^ hashed >> u(29) ^ u(piece & 31)) * _MULTIPLIER
        piece >>= 5
    return hashed


@inner
def _slot(hashed: np.uint64, hashes: Array) -> np.uint64:
    """Where a word's hash is, or belongs. The table's size is a power of two."""
    mask = u(len(hashes) - 1)
    slot = hashed >> u(32) & mask
    while hashes[slot] and hashes[slot] != hashed:
        slot = slot + u(1) & mask
    return slot


@kernel
def index_words(text: U32, pieces: I32, begun: Bytes, hashes: U64, places: U32) -> None:
    """File each line of `text`, whose code points have `pieces`. -1 rules a word out."""
    hashed, start, usable, mask = _SEED, 0, True, u(len(begun) - 1)
    for at in range(len(text)):
        if text[at] == 10:
            slot = _slot(hashed, hashes)
            if usable and not hashes[slot]:
                hashes[slot], places[slot] = hashed, start
            hashed, start, usable = _SEED, at + 1, True
            continue
        piece = int(np.int64(pieces[text[at]]))
        usable = usable and piece >= 0
        while usable and piece:
            hashed, piece = _extended(hashed, piece & 31), piece >> 5
            begun[hashed >> u(32) & mask] = 1


@kernel
def best_words(
    collection: tuple[Bytes, U64, U32],
    model: tuple[I64, I32, F32],
    rows: I64,
    bounds: I64,
    found: I64Rows,
    scores: F64Rows,
) -> None:
    """Fill each word's row of `found` with places in the text, and of `scores`, in any order.

    Word w's characters have the model's `rows`, from `bounds[w]` to `bounds[w + 1]`. Row r lists
    pieces and their scores, best first, from `starts[r]` to `starts[r + 1]`.
    """
    (begun, hashes, places), (starts, pieces, weights) = collection, model
    beams, totals = np.empty((2, BEAM), np.uint64), np.empty((2, BEAM), np.float32)
    seen, mask = np.zeros(_SEEN, np.int64), u(len(begun) - 1)
    for word in range(len(bounds) - 1):
        beams[0, 0], totals[0, 0], size, now, least = _SEED, 0.0, 1, 0, -np.inf
        for row in rows[bounds[word] : bounds[word + 1]]:
            grown, floor, after = 0, -np.inf, 1 - now
            for state in range(size):
                if totals[now, state] < least:
                    continue
                for cell in range(starts[row], starts[row + 1]):
                    total = totals[now, state] + weights[cell]
                    if total < floor:
                        break
                    hashed = _extended(beams[now, state], pieces[cell])
                    if pieces[cell] and not begun[hashed >> u(32) & mask]:
                        continue
                    floor, twin = max(floor, total - WIDTH), seen[hashed >> u(53)]
                    if twin < grown and beams[after, twin] == hashed:
                        totals[after, twin] = max(totals[after, twin], total)
                    elif grown < BEAM:
                        beams[after, grown], totals[after, grown] = hashed, total
                        seen[hashed >> u(53)] = grown
                        grown += 1
            size, now, least = grown, after, floor
        for state in range(size):
            slot, total = _slot(beams[now, state], hashes), totals[now, state]
            if not hashes[slot]:
                slot, total = _slot(_extended(beams[now, state], 19), hashes), total + PLURAL
            worst = 0  # `argmin` would have each process import scipy
            for place in range(scores.shape[1]):
                worst = place if scores[word, place] < scores[word, worst] else worst
            if hashes[slot] and total > scores[word, worst]:
                found[word, worst], scores[word, worst] = places[slot], total
