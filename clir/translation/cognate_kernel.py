"""Words as rough sounds, an index on their first consonants, and an edit distance."""

import numpy as np

from clir.runtime.kernels import kernel

LONGEST = 32  # sounds; a longer word has no cognates
CLASSES = 10  # of consonants; class 0 is the vowels, and pads a short word's bucket
BUCKETS = CLASSES**3
UNSOUNDED = 255  # in `letters`: a digit or the like, which rules its word out
SILENT = 1  # in `letters` and `digraphs`
FIRST_FOREIGN = 0x370  # the scripts from Greek on are transliterated
# The columns of a table of words. MASK has a bit for each letter.
LINE, SOUND, BUCKET, MASK = range(4)

SOURCE_ENDING, TARGET_ENDING = 0.1, 0.25  # the cost of each letter of an inflection
LONGEST_ENDING = 4

u = np.uint64
Array = np.ndarray


@kernel
def sound_out(
    lines: Array,
    letters: Array,
    digraphs: Array,
    classes: Array,
    sounds: Array,
    table: Array,
    first: int,
) -> tuple[int, int]:
    """Fill `sounds` and `table` from row `first` on.

    `letters[code point]` packs up to four letters, the first in the low byte. Returns the row and
    the code point at which `letters` had no entry, or the last row.
    """
    at, used = np.int64(table[first, LINE]), np.int64(table[first, SOUND])
    for row in range(first, len(table) - 1):
        start, previous, usable = used, 0, True
        while lines[u(at)] != 10:
            point = np.int64(lines[u(at)])
            at += 1
            if point >= 0x80:
                size = 2 if point < 0xE0 else 3 if point < 0xF0 else 4
                point &= 0x7F >> size
                for _ in range(1, size):
                    point = point << 6 | lines[u(at)] & 0x3F
                    at += 1
            packed = np.int64(letters[u(point)])
            if not packed:
                return row, int(point)
            usable &= packed != UNSOUNDED and used - start < LONGEST
            while packed > SILENT and usable:
                letter, packed = packed & 0xFF, packed >> 8
                joined = digraphs[u(point >= FIRST_FOREIGN), u(previous), u(letter)]
                if joined:
                    used -= 1
                    letter = joined
                sounds[u(used)] = previous = letter
                used += 1
        at += 1
        bucket = mask = 0
        place = CLASSES**2
        for letter in sounds[start:used]:
            mask |= 1 << (letter - 97)
            if place and classes[letter]:
                bucket += place * classes[letter]
                place //= CLASSES
        table[row, BUCKET], table[row, MASK] = bucket if usable else BUCKETS, mask
        table[row + 1, LINE], table[row + 1, SOUND] = at, used
    return len(table) - 1, 0


@kernel
def file_by_bucket(table: Array, cursors: Array, filed: Array) -> None:
    """A counting sort, into rows of (word, mask with the length above its 26 bits)."""
    for word in range(len(table) - 1):
        bucket, length = u(table[word, BUCKET]), table[word + 1, SOUND] - table[word, SOUND]
        slot = u(cursors[bucket])
        filed[slot, 0], filed[slot, 1] = word, table[word, MASK] | length << 26
        cursors[bucket] += 1


@kernel
def _bits(mask: int) -> int:
    mask = mask - (mask >> 1 & 0x55555555)
    mask = (mask & 0x33333333) + (mask >> 2 & 0x33333333)
    return ((mask + (mask >> 4) & 0x0F0F0F0F) * 0x01010101 & 0xFFFFFFFF) >> 24


@kernel
def similarity(
    word: Array, stem: int, other: Array, costs: Array, row: Array, least: float
) -> float:
    """1 - cost / length of the best alignment, or 0 if that is under `least`.

    `costs[a, b]` replaces a letter, and `costs[a, 0]` drops or adds one. What follows the word's
    `stem`, and the end of the other word, may be left out cheaply. `row` is scratch space.
    """
    n, m = len(word), len(other)
    budget, best = (1 - least) * max(n, m), 0.0
    row[0] = 0
    for j in range(m):
        row[j + 1] = row[j] + costs[other[j], 0]
    for i in range(n):
        letter, diagonal = word[i], row[0]
        row[0] = lowest = diagonal + costs[letter, 0]
        for j in range(m):
            cost = min(
                diagonal + costs[letter, other[j]],
                row[j + 1] + costs[letter, 0],
                row[j] + costs[other[j], 0],
            )
            diagonal, row[j + 1], lowest = row[j + 1], cost, min(lowest, cost)
        if lowest > budget:
            break
        if i + 1 >= stem:
            for j in range(max(m - LONGEST_ENDING, 1), m + 1):
                cost = row[j] + SOURCE_ENDING * (n - i - 1) + TARGET_ENDING * (m - j)
                best = max(best, 1 - cost / max(i + 1, j))
    return best if best >= least else 0.0


@kernel
def best_matches(
    index: tuple[Array, Array, Array, Array],
    queries: tuple[Array, Array, Array],
    costs: Array,
    least: float,
    found: Array,
    scores: Array,
) -> None:
    """Fill each query's row of `found` and `scores`, best first.

    `index` is (sounds, table, bucket starts, filed); `queries` is (sounds, table, stems' table).
    """
    sounds, table, starts, filed = index
    query_sounds, words, stems = queries
    row = np.empty(LONGEST + 8, np.float32)
    for query in range(len(found)):
        bucket, mask = np.int64(words[query, BUCKET]), np.int64(words[query, MASK])
        word = query_sounds[words[query, SOUND] : words[query + 1, SOUND]]
        stem = min(len(word), max(4, np.int64(stems[query + 1, SOUND] - stems[query, SOUND])))
        if bucket == BUCKETS or not len(word):
            continue
        needed, slack = mask & stems[query, MASK], 1 + stem // 4
        width = 1 if stem > 7 else CLASSES  # a short stem's third consonant may be in its ending
        bucket -= bucket % width
        for slot in range(starts[bucket], starts[bucket + width]):
            other_mask, length = filed[slot, 1] & 0x3FFFFFF, filed[slot, 1] >> 26
            if (
                (_bits(needed & ~other_mask) > slack)
                | (_bits(other_mask & ~mask) > slack + 2)
                | (length + slack < stem)
                | (length > len(word) + LONGEST_ENDING)
            ):
                continue
            number = np.int64(filed[slot, 0])
            other = sounds[table[number, SOUND] : table[number + 1, SOUND]]
            score = similarity(word, stem, other, costs, row, max(least, scores[query, -1]))
            place = scores.shape[1]
            while place and scores[query, place - 1] < score:
                place -= 1
                if place + 1 < scores.shape[1]:
                    scores[query, place + 1] = scores[query, place]
                    found[query, place + 1] = found[query, place]
                scores[query, place], found[query, place] = score, number
