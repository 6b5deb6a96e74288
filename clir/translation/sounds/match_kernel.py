"""Words as rough sounds, an index on their first consonants, and an edit distance."""

import numpy as np

from clir.runtime.kernels import kernel

LONGEST = 32  # sounds; a longer word has no cognates
CLASSES = 10  # of consonants; class 0 is the vowels, and pads a short word's bucket
BUCKETS = CLASSES**3
UNSOUNDED = 255  # in `letters`: a digit or the like, which rules its word out
SILENT = 1  # in `letters` and `digraphs`
FIRST_FOREIGN = 0x370  # the scripts from Greek on are transliterated
# The columns of a table of words. LETTERS has a bit for each letter, and SKELETON four bits for the
# class of each of the first eight consonants, from the low end.
LINE, SOUND, BUCKET, LETTERS, SKELETON = range(5)

SOURCE_ENDING, TARGET_ENDING = 0.1, 0.25  # the cost of each letter of an inflection
LONGEST_ENDING = 4
MARGIN = 0.15  # of similarity; a match that trails the best by more is left out
UNIT = 10_000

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
            packed = np.int64(letters[u(point)] if point < len(letters) else UNSOUNDED)
            if not packed:
                return row, int(point)
            usable = usable and bool(packed != UNSOUNDED) and bool(used - start < LONGEST)
            while packed > SILENT and usable:
                letter, packed = packed & 0xFF, packed >> 8
                joined = digraphs[u(point >= FIRST_FOREIGN), u(previous), u(letter)]
                if joined:
                    used -= 1
                    letter = joined
                if previous == 105 and letter in (97, 111) and used - start > 2:  # -tion, -tial
                    sounds[u(used - 2)] = 99 if sounds[u(used - 2)] == 116 else sounds[u(used - 2)]
                sounds[u(used)] = letter
                previous = int(letter)
                used += 1
        at += 1
        mask = skeleton = 0
        for place in range(used - 1, start - 1, -1):
            letter = sounds[u(place)]
            kind = np.int64(classes[letter])
            mask, skeleton = mask | 1 << (letter - 97), skeleton << 4 * (kind != 0) | kind
        bucket = ((skeleton & 15) * CLASSES + (skeleton >> 4 & 15)) * CLASSES + (skeleton >> 8 & 15)
        table[row, BUCKET] = bucket if usable else BUCKETS
        table[row, LETTERS], table[row, SKELETON] = mask, skeleton & 0xFFFFFFFF
        table[row + 1, LINE], table[row + 1, SOUND] = at, used
    return len(table) - 1, 0


@kernel
def file_by_bucket(table: Array, cursors: Array, filed: Array) -> None:
    """A counting sort, into rows of (word, letters with the length above them, skeleton)."""
    for word in range(len(table) - 1):
        bucket, length = u(table[word, BUCKET]), table[word + 1, SOUND] - table[word, SOUND]
        slot = u(cursors[bucket])
        filed[slot, 0], filed[slot, 1] = word, table[word, LETTERS] | length << 26
        filed[slot, 2] = table[word, SKELETON]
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
        row[u(j + 1)] = row[u(j)] + costs[other[u(j)], 0]
    for i in range(n):
        letter, diagonal = word[u(i)], row[0]
        dropped = costs[letter, 0]
        row[0] = lowest = cost = diagonal + dropped
        for j in range(m):
            above, added = row[u(j + 1)], other[u(j)]
            cost = min(
                min(diagonal + costs[letter, added], above + dropped), cost + costs[added, 0]
            )
            diagonal, row[u(j + 1)], lowest = above, cost, min(lowest, cost)
        if lowest > budget + 1e-4:
            break
        if i + 1 >= stem:
            for j in range(max(m - LONGEST_ENDING, 1), m + 1):
                total = row[u(j)] + SOURCE_ENDING * (n - i - 1) + TARGET_ENDING * (m - j)
                best = max(best, 1 - total / max(i + 1, j))
    return best if best >= least else 0.0


@kernel
def _insert(rank: int, number: int, ranks: Array, numbers: Array) -> None:
    place = 0
    while place < len(ranks) and ranks[place] > rank:
        place += 1
    if place < len(ranks) and ranks[place] != rank:
        for later in range(len(ranks) - 1, place, -1):
            ranks[later], numbers[later] = ranks[later - 1], numbers[later - 1]
        ranks[place], numbers[place] = rank, number


@kernel
def _shortlist(
    filed: Array, word: Array, stem: Array, size: int, stem_size: int, out: Array
) -> int:
    """Write the filed words whose letters and length allow a match, and return how many.

    `word` and `stem` are rows of their tables. The loop has no branch to mispredict.
    """
    letters, skeleton, compared = np.int64(word[LETTERS]), np.int64(stem[SKELETON]), 0
    while skeleton & ~compared and compared < 0xFFFFFFF:
        compared = compared << 4 | 15
    stem_letters, slack, count = letters & stem[LETTERS], 1 + stem_size // 5, 0
    for slot in range(len(filed)):
        others, other = np.int64(filed[u(slot), 1]), np.int64(filed[u(slot), 2])
        length, others = others >> 26, others & 0x3FFFFFF
        differing = skeleton ^ other
        differing = (differing | differing >> 1 | differing >> 2 | differing >> 3) & compared
        differing &= 0x11111111
        rest = compared & -(differing & -differing)
        out[u(count)] = filed[u(slot), 0]
        count += (
            (
                (differing & (differing - 1) == 0)  # one consonant is replaced, dropped or added
                | ((skeleton >> 4 ^ other) & rest & compared >> 4 == 0)
                | ((skeleton ^ other >> 4) & rest == 0)
            )
            & (_bits(stem_letters & ~others | others & ~letters) <= slack + 1)
            & (length + slack >= stem_size)
            & (length <= size + min(LONGEST_ENDING, size // 2))
        )
    return count


@kernel
def best_matches(
    index: tuple[Array, Array, Array, Array, Array],
    queries: tuple[Array, Array, Array],
    costs: Array,
    least: float,
    found: Array,
    ranks: Array,
) -> None:
    """Fill each query's row of `found` and `ranks`, best first.

    `index` is (lines, sounds, table, bucket starts, filed); `queries` is (sounds, table, stems'
    table). A rank is the similarity in units of 1 / UNIT, above 32 bits of a hash of the spelling:
    so repeats are seen, and the vocabulary's order decides no tie.
    """
    lines, sounds, table, starts, filed = index
    query_sounds, words, stems = queries
    row, numbers = np.empty(LONGEST + 8, np.float32), np.empty(len(filed) + 1, np.uint32)
    for query in range(len(found)):
        bucket, bar = np.int64(words[query, BUCKET]), least
        word = query_sounds[words[query, SOUND] : words[query + 1, SOUND]]
        stem = min(len(word), max(4, int(np.int64(stems[query + 1, SOUND] - stems[query, SOUND]))))
        if bucket == BUCKETS or not len(word):
            continue
        # A stem's third consonant must match too, if it has one.
        width = 1 if stems[query, BUCKET] % CLASSES else CLASSES
        first = bucket // width * width
        candidates = filed[starts[first] : starts[first + width]]
        for place in range(
            _shortlist(candidates, words[query], stems[query], len(word), stem, numbers)
        ):
            number = int(np.int64(numbers[place]))
            other = sounds[table[number, SOUND] : table[number + 1, SOUND]]
            score = similarity(word, stem, other, costs, row, bar)
            if not score:
                continue
            hashed = 0
            for at in range(table[number, LINE], table[number + 1, LINE]):
                hashed = (hashed ^ (lines[at] | 32)) * 0x01000193 & 0xFFFFFFFF
            bar = max(bar, score - MARGIN - 2 / UNIT)
            _insert(round(score * UNIT) << 32 | hashed, number, ranks[query], found[query])
