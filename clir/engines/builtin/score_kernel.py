"""Exact top-k scoring of weighted groups, a cache-sized block of documents at a time."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from clir.runtime.kernels import kernel

BLOCK = 16384
BUCKET_SHIFT = 18  # a positive float's top bits order it: these make 32 buckets an octave

u = np.uint64
Array = np.ndarray


@kernel
def _add_dense(scores: Array, tfs: Array, norms: Array, weight: float, saturation: float) -> None:
    for n in range(len(norms)):
        scores[n] += weight * tfs[n] / (saturation * tfs[n] + norms[n])
        tfs[n] = 0


@kernel
def _flag(scores: Array, floor: float, flags: Array) -> None:
    for n in range(len(scores)):
        flags[n] = scores[n] >= floor


@kernel
def top_documents(
    rows: tuple[Array, Array],
    counts: tuple[Array, Array],
    places: Array,
    probabilities: Array,
    groups: Array,
    weights: Array,
    queries: Array,
    norms: Array,
    saturation: float,
    allowed: Array,
    best: Array,
) -> None:
    """Fill row q of `best`, unordered, with (score bits << 32 | document) of query q's top k.

    A group adds weight * tf / (saturation * tf + norm), all in float32 and in the query's order,
    so that a score doesn't depend on how documents are split into blocks or segments.
    `places` has a row for each alternative. Slots that no document fills are left as they are.
    """
    total, k = len(norms), best.shape[1]
    width = min(BLOCK, (total + 63) // 64 * 64)
    scores, tfs = np.zeros(width, np.float32), np.zeros(width, np.float32)
    flags = np.zeros(width, np.uint8)
    score_bits, flag_words = scores.view(np.uint32), flags.view(np.uint64)
    floor_bits = np.zeros(1, np.uint32)
    floor = floor_bits.view(np.float32)
    histogram = np.zeros(1 << (31 - BUCKET_SHIFT), np.int32)
    candidates = np.empty(total, np.uint64)
    cursors, marks = np.empty(len(places), np.int64), np.empty(len(places), np.int64)

    for query in range(len(queries) - 1):
        for a in range(groups[queries[query]], groups[queries[query + 1]]):
            cursors[a] = places[a, 1]
        # `above` candidates lie in `bucket` or higher. No document below it can reach the top k.
        found, above, bucket, lowest = 0, 0, 0, len(histogram)
        floor_bits[0] = 1
        for low in range(0, total, width):
            high = min(low + width, total)
            for group in range(queries[query], queries[query + 1]):
                weight, first, last = weights[group], groups[group], groups[group + 1]
                if not weight > 0:
                    continue
                touched = 0
                for a in range(first, last):
                    p, documents, tallies = (
                        probabilities[a],
                        rows[places[a, 0]],
                        counts[places[a, 0]],
                    )
                    at, end = cursors[a], places[a, 2]
                    marks[a] = at
                    if last - first == 1:
                        while at < end and documents[u(at)] < high:
                            row, tf = documents[u(at)], p * tallies[u(at)]
                            scores[u(row - low)] += weight * tf / (saturation * tf + norms[u(row)])
                            at += 1
                    else:
                        while at < end and documents[u(at)] < high:
                            tfs[u(documents[u(at)] - low)] += p * tallies[u(at)]
                            at += 1
                        touched += at - marks[a]
                    cursors[a] = at
                if touched * 8 > high - low:
                    _add_dense(scores, tfs, norms[low:high], weight, saturation)
                elif touched:
                    for a in range(first, last):
                        documents = rows[places[a, 0]]
                        for at in range(marks[a], cursors[a]):
                            row = documents[u(at)]
                            tf = tfs[u(row - low)]
                            scores[u(row - low)] += weight * tf / (saturation * tf + norms[u(row)])
                            tfs[u(row - low)] = 0

            _flag(scores, floor[0], flags)
            for word in range(0, len(flag_words), 8):
                mask = u(0)  # one bit for each of 64 documents
                for lane in range(8):
                    mask |= flag_words[u(word + lane)] << u(lane)
                while mask:
                    bit = np.int64(trailing_zeros(mask))
                    mask &= mask - u(1)
                    n = 8 * (word + (bit & 7)) + (bit >> 3)
                    level = np.int64(score_bits[u(n)] >> BUCKET_SHIFT)
                    if level >= bucket and allowed[u(low + n)]:
                        candidates[u(found)] = u(score_bits[u(n)]) << u(32) | u(low + n)
                        found += 1
                        above += 1
                        histogram[u(level)] += 1
                        lowest = min(lowest, level)
                if above > k:
                    bucket = max(bucket, lowest)
                    while above - histogram[u(bucket)] >= k:
                        above -= histogram[u(bucket)]
                        bucket += 1
                    floor_bits[0] = max(1, bucket << BUCKET_SHIFT)
            for n in range(width):
                scores[n] = 0

        kept = borderline = 0
        for n in range(found):
            candidate = candidates[n]
            level = np.int64(candidate >> u(32 + BUCKET_SHIFT))
            histogram[level] = 0
            if level > bucket:
                best[query, kept] = candidate
                kept += 1
            elif level == bucket:
                candidates[borderline] = candidate
                borderline += 1
        candidates[:borderline].sort()
        for n in range(min(borderline, k - kept)):
            best[query, kept + n] = candidates[borderline - 1 - n]
