"""Cuts UTF-8 into words.

A word is a run of letters, digits and marks. The few that go on after a gap (U.N., 1,000, a hyphen
at a line's end) are read again, and written without it, by `_write_whole_word`.
"""

import numpy as np

from clir.runtime.array_types import I64, U32, Bytes, I64Rows
from clir.runtime.intrinsics import ascii_run
from clir.runtime.kernels import inner, kernel

# Classes of characters. Those from PAIRED on are cut into bigrams, and an IDEOGRAPH is a word too.
UNKNOWN, GAP, NEWLINE, FULL_STOP, TEXT_END, MARK, DIGIT, LETTER, CAPITAL = range(9)
PAIRED, IDEOGRAPH = range(9, 11)
SEPARATOR = 0xFF  # ends each text; no UTF-8 holds it

# A token is a word's number plus what it begins. Compare with >=: each implies the one before.
SENTENCE = 1 << 30  # probably: a capital after a line break, or after "Mr."
AFTER_STOP = 2 << 30  # a sentence, surely, so that no phrase leads into it
PARAGRAPH = 3 << 30
WORD_BITS = SENTENCE - 1

MAX_WORD_BYTES = 120  # a longer run of letters is cut, so that no word is unbounded
SIZE_BITS = 8  # a word's spelling is given as where it starts, shifted by this, and its size
SPARE_BYTES = 3 * MAX_WORD_BYTES  # that the last word may be written or read into
# The slots of `state`.
POSITION, TOKENS, TEXTS, BEGINS, WORD_START, WORD_END, PAIRED_UNTIL, REWRITTEN = range(8)
BREAKS, UNCLASSIFIED = range(8, 10)

LINE_FEED, SPACE, COMMA, HYPHEN, PERIOD, SOFT_HYPHEN = map(ord, "\n ,-.\u00ad")
SMALL_L, SMALL_M = b"lm"
HYPHENS = tuple(map(ord, "-\u2010\u00ac"))  # OCR often reads one as ¬
DECIMAL_POINTS = tuple(map(ord, ".٫．"))
COMMAS = tuple(map(ord, ",٬"))
DIGIT_GAPS = tuple(map(ord, "'’\u00a0\u2009\u202f"))  # only between thousands
MIDDLE_DOTS = tuple(map(ord, "·•‧"))
APOSTROPHES = tuple(map(ord, "'’ʼ"))
IOTATED = tuple(map(ord, "яюєїЯЮЄЇ"))
GERSHAYIM = tuple(map(ord, '"״'))
NIKHAHITS = (0x0E4D, 0x0ECD)  # of Thai and Lao
POWERS = tuple(map(ord, "²³"))
VOWELS = tuple(map(ord, "aeiouy"))

u = np.uint64  # unsigned subscripts spare numba its check for negative ones
Array = np.ndarray


@inner
def _character(data: Array, at: int) -> tuple[int, int]:
    """The code point at `at`, and its length in bytes."""
    first = np.int64(data[u(at)])
    if first < 0x80:
        return int(first), 1
    if first == SEPARATOR:
        return 0x110000, 1
    point = (first & 0x1F) << 6 | data[u(at + 1)] & 0x3F
    if first < 0xE0:
        return int(point), 2
    point = point << 6 | data[u(at + 2)] & 0x3F
    if first < 0xF0:
        return int(point), 3
    return int((point & 0x7FFF) << 6 | data[u(at + 3)] & 0x3F), 4


@inner
def _cluster_end(data: Array, at: int, classes: Array) -> tuple[int, int]:
    """The end of the character at `at` with its marks, and the code point after that."""
    first, size = _character(data, at)
    end = at + size
    point, size = _character(data, end)
    if first in NIKHAHITS and point == first - 0x1B:  # with the AA after it, the letter AM
        end += size
        point, size = _character(data, end)
    while classes[point] == MARK and end - at < MAX_WORD_BYTES // 2 - 4:
        end += size
        point, size = _character(data, end)
    return end, point


@inner
def _before(data: Array, at: int) -> int:
    """Where the character before `at` starts. Before the first comes the last: a SEPARATOR."""
    at = at - 1 if at else len(data) - 1
    while data[at] & 0xC0 == 0x80:
        at -= 1
    return at


@inner
def _class_at(data: Array, at: int, classes: Array, state: Array) -> int:
    """The class of a character. If it has none yet, `state` says so, and the word is read again."""
    point = _character(data, at)[0]
    if classes[point] == UNKNOWN:
        state[UNCLASSIFIED] = point
    return int(classes[point])


@inner
def _run_end(data: Array, at: int, lowest: int, highest: int, classes: Array, state: Array) -> int:
    """The end of the characters from `at` on whose classes lie in a range."""
    limit = at + MAX_WORD_BYTES // 2
    while at < limit and lowest <= _class_at(data, at, classes, state) <= highest:
        at += _character(data, at)[1]
    return at


@inner
def _number_end(data: Array, end: int, classes: Array, state: Array) -> int:
    """Where a number ends whose first digits end at `end`.

    It goes on through 3.14, 1,000,000.5 and 1,00,000, but not through 555.010.0199 or 1.2.3.
    """
    start, first_size = end, 0
    while _class_at(data, _before(data, start), classes, state) == DIGIT and first_size < 4:
        start, first_size = _before(data, start), first_size + 1
    lead = _before(data, start)
    separator, earlier = _character(data, lead)[0], _character(data, _before(data, lead))[0]
    if (separator in DECIMAL_POINTS or separator in COMMAS) and classes[earlier] == DIGIT:
        return end  # the middle of something that was no number
    at, groups, size, previous, thousands = end, 0, 0, 0, first_size <= 3
    while at < end + MAX_WORD_BYTES // 2:
        point, width = _character(data, at)
        is_gap = point in DIGIT_GAPS
        if not (is_gap or point in DECIMAL_POINTS or point in COMMAS):
            break
        stop = _run_end(data, at + width, DIGIT, DIGIT, classes, state)
        digits = (stop - at - width) // _character(data, at + width)[1]
        if not digits or (is_gap and not (digits == 3 and thousands)):
            break
        if groups:  # the group before was not the last, so it must have been of thousands
            thousands &= size == 3 or (size == 2 and point == previous == COMMA)
            if not thousands or (point == previous and digits != 3 and size != 2):
                return end
            thousands = point == previous
        at, groups, size, previous = stop, groups + 1, digits, point
    return end if groups > 1 and thousands and size != 3 else at


@inner
def _initial_end(data: Array, at: int, classes: Array, state: Array) -> int:
    """The end of a word of one letter, or of two like capitals as in EE.UU.; otherwise 0."""
    kind, (point, size) = _class_at(data, at, classes, state), _character(data, at)
    if not LETTER <= kind <= CAPITAL:
        return 0
    end = at + size * (2 if kind == CAPITAL and _character(data, at + size)[0] == point else 1)
    return 0 if MARK <= _class_at(data, end, classes, state) <= CAPITAL else end


@inner
def _next_line(data: Array, at: int) -> int:
    """Where the next line's text starts, if only spaces and one line break lie between; or 0."""
    lines, pages = 0, 0
    while data[at] in (9, 10, 12, 13, 32):
        lines, pages, at = lines + (data[at] == LINE_FEED), pages + (data[at] == 12), at + 1
    return at if lines == 1 or pages else 0


@inner
def _resumption(data: Array, start: int, end: int, classes: Array, state: Array) -> int:
    """Where a word goes on whose latest piece is `start:end`, or 0 if it ends there."""
    back = _before(data, end)
    last, (point, size) = _character(data, back)[0], _character(data, end)
    if last == SOFT_HYPHEN or point in HYPHENS:
        line = _next_line(data, end if last == SOFT_HYPHEN else end + size)
        kind = _class_at(data, line, classes, state) if line else GAP
        if classes[last] != DIGIT and (kind == LETTER or kind == CAPITAL == classes[last]):
            return line  # but "Franco-\nGerman" is two words
    if point == 0x110000:
        return 0
    after = end + size
    following = _character(data, after)[0]
    if point == PERIOD and _initial_end(data, start, classes, state) == end:
        if following != SPACE:
            return after if _initial_end(data, after, classes, state) else 0
        stop = _initial_end(data, after + 1, classes, state)  # U. S. and z. B.
        return after + 1 if stop and data[stop] == PERIOD else 0
    joined = (
        (point in MIDDLE_DOTS and last | 32 == following | 32 == SMALL_L)  # col·lecció
        or (point in APOSTROPHES and 0x400 <= last < 0x500 and following in IOTATED)  # п'ять
        or (point in GERSHAYIM and 0x5D0 <= last <= 0x5EA and 0x5D0 <= following <= 0x5EA)
    )
    return after if joined else 0


@inner
def _may_go_on(size: int, last: int, gap: int, following: int) -> bool:
    """Rules out most words at a glance: by their size, their last byte, and the next two bytes."""
    if gap >= 0x80:
        return gap != SEPARATOR
    if gap <= SPACE:
        return last == SOFT_HYPHEN
    if gap == HYPHEN:
        return following <= SPACE
    is_initial = gap == PERIOD and size <= (2 if last < 0x80 else 4)
    return is_initial or following >= 0x80 or 48 <= following <= 57


@inner
def _write_whole_word(
    data: Array, at: int, end: int, classes: Array, state: Array, out: Array, used: int
) -> tuple[int, int, bool]:
    """Write the word whose first piece is `at:end` to `out[used:]`, without its gaps.

    Gives its end in `data`, its end in `out`, and whether a line broke it.
    """
    limit, number_end, broken = used + MAX_WORD_BYTES, 0, False
    while True:
        for byte in data[at:end]:
            out[used], used = byte, used + 1
        point, size = _character(data, end)
        _class_at(data, end, classes, state)  # without a class, it may yet prove to be a letter
        if point in POWERS and end - at <= 2 and data[end - 1] == SMALL_M:  # km² is no footnote
            out[used], out[used + 1] = data[end], data[end + 1]
            return end + size, used + 2, broken
        if end > number_end and _class_at(data, _before(data, end), classes, state) == DIGIT:
            number_end = _number_end(data, end, classes, state)
        resume = end + size if end < number_end else _resumption(data, at, end, classes, state)
        if not resume or used >= limit:
            return end, used, broken
        if end < number_end and point not in DIGIT_GAPS:
            out[used], used = COMMA if point in COMMAS else PERIOD, used + 1
        elif point in MIDDLE_DOTS:
            out[used], out[used + 1], used = 0xC2, 0xB7, used + 2
        broken |= data[resume - 1] <= SPACE and point != PERIOD
        at, end = resume, _run_end(data, resume, MARK, CAPITAL, classes, state)


@inner
def _stop_level(data: Array, at: int, start: int, end: int, classes: Array) -> int:
    """What the word after the period at `at` begins, if the word before it is `start:end`."""
    if end != at:
        return AFTER_STOP
    last = _before(data, end)
    alone = last == start or data[last - 1] in (PERIOD, SPACE)
    if alone and classes[_character(data, last)[0]] == CAPITAL:
        return 0  # J. Smith, U.S. Army
    if end - start <= 4 and data[at + 1] == SPACE and 48 <= data[at + 2] <= 57:
        return SENTENCE if 65 <= data[start] <= 90 else AFTER_STOP  # No. 10, Art. 5
    consonants = end - start <= 4 and classes[data[last] & 0x7F] == LETTER
    for inside in range(start, end if consonants else start):
        byte = data[inside]
        consonants &= byte < 0x80 and classes[byte] > DIGIT and byte | 32 not in VOWELS
    return SENTENCE if consonants else AFTER_STOP  # Mrs. Smith, St. Louis


@kernel
def cut(
    buffer: Bytes,
    length: int,
    classes: Bytes,
    state: I64,
    tokens: U32,
    spellings: I64,
    text_ends: I64,
    spans: I64Rows,
    breaks: I64Rows,
) -> bool:
    """Cut the first `length` bytes from `state` on. False if it stops at an UNCLASSIFIED character.

    `tokens` receive what each word begins, and `spellings` where it is in `buffer`, whose rest
    takes the words that are rewritten. `spans` receives each token's own bytes, unless it is empty,
    and `breaks` the text and the bytes of each word that a line broke.
    """
    at, count, texts, begins = state[POSITION], state[TOKENS], state[TEXTS], state[BEGINS]
    word_start, word_end, paired_until = state[WORD_START], state[WORD_END], state[PAIRED_UNTIL]
    data, used, state[UNCLASSIFIED] = buffer[:length], length + state[REWRITTEN], 0
    while at < length:
        if data[u(at)] == SPACE:
            at += 1
            continue
        point, size = _character(data, at)
        kind = classes[u(point)]
        if kind <= MARK:
            if kind == UNKNOWN:
                state[UNCLASSIFIED] = point
                break
            if kind == TEXT_END:
                text_ends[texts], texts, begins = count, texts + 1, PARAGRAPH
            elif point == PERIOD:
                follower = data[u(at + 1)]
                if follower >= 0x80 or classes[follower] < MARK:  # unlike in example.org
                    begins = max(begins, _stop_level(data, at, word_start, word_end, classes))
            elif kind == FULL_STOP:
                begins = max(begins, AFTER_STOP)
            elif kind == NEWLINE:
                if begins >= AFTER_STOP or (data[word_end] == LINE_FEED and word_end < at):
                    begins = PARAGRAPH
                elif 65 <= data[u(at + 1)] <= 90:  # a heading or list item, more often than a name
                    begins = SENTENCE
                word_end = at  # so that the next line feed, if no word comes first, sees this one
            at += size
            continue

        # One or two tokens start here: one ends at `end`, and a bigram may end at `last`.
        written, broken, spaced = used, False, False
        if kind >= PAIRED:
            resume, point = _cluster_end(data, at, classes)
            end = last = resume
            if classes[point] >= PAIRED:
                last, point = _cluster_end(data, resume, classes)
            if classes[point] == UNKNOWN:
                state[UNCLASSIFIED] = point
            if kind == PAIRED:  # a lone syllable means too little, unless it is the whole run
                if last == resume == paired_until and not state[UNCLASSIFIED]:
                    at = resume
                    continue
                end = last
        else:
            end = at + ascii_run(buffer, at)
            while data[u(end)] != SPACE and end < at + MAX_WORD_BYTES:
                point, size = _character(data, end)
                if not MARK <= classes[u(point)] <= CAPITAL:
                    break
                end += size
            gap, final = data[u(end)], data[u(end - 1)]
            if spaced := gap == SPACE and final != SOFT_HYPHEN:
                if begins and end - at == 1 and kind == CAPITAL:  # no A of "vitamin A"
                    buffer[u(used)], written = final | 32, used + 1
            elif _may_go_on(end - at, final, gap, data[u(min(end + 1, length - 1))]):
                whole, stop, broken = _write_whole_word(data, at, end, classes, state, buffer, used)
                if whole != end:
                    end, written = whole, stop
            resume = last = end
        if state[UNCLASSIFIED]:
            break
        if broken:
            breaks[state[BREAKS], 0], breaks[state[BREAKS], 1] = texts, at
            breaks[state[BREAKS], 2] = end
            state[BREAKS] += 1

        while True:
            start, size = (used, written - used) if written > used else (at, end - at)
            tokens[u(count)], spellings[u(count)] = begins, start << SIZE_BITS | size
            if len(spans):
                spans[count, 0], spans[count, 1] = at, end
            count, begins, used = count + 1, 0, written
            if end == last:
                break
            end = last
        word_start, word_end, paired_until = at, resume, last if kind >= PAIRED else 0
        at = resume + spaced

    state[POSITION], state[TOKENS], state[TEXTS], state[BEGINS] = at, count, texts, begins
    state[WORD_START], state[WORD_END], state[PAIRED_UNTIL] = word_start, word_end, paired_until
    state[REWRITTEN] = used - length
    return at >= length
