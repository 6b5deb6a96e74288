"""Looks for terms and phrases in the stored order of each document's words."""

import numpy as np

from clir.analysis.scan_kernel import PARAGRAPH, SENTENCE, WORD_BITS
from clir.runtime.kernels import kernel

STOP_WORD, ABSENT = -1, -2  # in a pattern of term numbers

u = np.uint64
Array = np.ndarray


@kernel
def _continues(tokens: Array, at: int, end: int, word_terms: Array, pattern: Array) -> bool:
    """Whether the rest of a pattern follows its first term, found at `at`, in one paragraph."""
    if at + len(pattern) > end:
        return False
    for step in range(1, len(pattern)):
        token = tokens[at + step]
        if token >= PARAGRAPH or word_terms[u(token & WORD_BITS)] != pattern[step]:
            return False
    return True


@kernel
def _seek(rows: Array, low: int, end: int, row: np.int64) -> int:
    """The first posting from `low` on that is not before `row`: a gallop, then a bisection."""
    step, high = 1, low
    while high < end and rows[u(high)] < row:
        low, high, step = high + 1, high + step, step * 2
    high = min(high, end)
    while low < high:
        middle = (low + high) >> 1
        if rows[u(middle)] < row:
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def find_phrases(
    patterns: Array,
    bounds: Array,
    starts: Array,
    rows: Array,
    live: Array,
    tokens: Array,
    spans: Array,
    word_terms: Array,
) -> tuple[Array, Array, Array]:
    """Each phrase's postings: only live documents that hold all its terms are read."""
    phrases, room = len(bounds) - 1, 0
    rarest = np.full(phrases, ABSENT, np.int64)
    for phrase in range(phrases):
        fewest = len(rows) + 1
        for term in patterns[bounds[phrase] : bounds[phrase + 1]]:
            size = starts[term + 1] - starts[term] if term >= 0 else 0
            if term != STOP_WORD and size < fewest:
                fewest, rarest[phrase] = size, term
        room += fewest
    found_bounds, cursors = np.zeros(phrases + 1, np.int64), np.zeros(len(patterns), np.int64)
    found_rows, found_counts, found = np.empty(room, np.int32), np.empty(room, np.float32), 0

    for phrase in range(phrases):
        pattern, lead = patterns[bounds[phrase] : bounds[phrase + 1]], rarest[phrase]
        if lead >= 0:
            for step in range(len(pattern)):
                cursors[step] = starts[pattern[step]]
            for row in rows[starts[lead] : starts[lead + 1]]:
                possible = live[row]
                for step in range(len(pattern)):
                    if possible and pattern[step] >= 0 and pattern[step] != lead:
                        end = starts[pattern[step] + 1]
                        cursors[step] = _seek(rows, cursors[step], end, np.int64(row))
                        possible = cursors[step] < end and rows[cursors[step]] == row
                if possible:
                    count, end = 0, spans[row, 1]
                    for at in range(spans[row, 0], end):
                        if word_terms[u(tokens[u(at)] & WORD_BITS)] == pattern[0]:
                            count += _continues(tokens, at, end, word_terms, pattern)
                    if count:
                        found_rows[found], found_counts[found] = row, count
                        found += 1
        found_bounds[phrase + 1] = found
    return found_bounds, found_rows[:found], found_counts[:found]


@kernel
def find_occurrences(
    hits: Array,
    query_bounds: Array,
    alternatives: Array,
    patterns: Array,
    bounds: Array,
    tokens: Array,
    spans: Array,
    word_terms: Array,
    heads: Array,
    found: Array,
) -> int:
    """For rows (hit, query, document) in query order, list (hit, position, sentence, alternative).

    Query q owns `alternatives[query_bounds[q]:query_bounds[q + 1]]`. `heads` has a zero for each
    term, and one more. Returns how many rows there are, which may be more than `found` holds.
    """
    links, count, first = np.zeros(len(alternatives), np.int32), 0, 0
    while first < len(hits):
        query, last = hits[first, 1], first
        while last < len(hits) and hits[last, 1] == query:
            last += 1
        # Chain the query's alternatives by their first term.
        for alternative in range(query_bounds[query], query_bounds[query + 1]):
            term = patterns[bounds[alternatives[alternative]]]
            if term >= 0:
                links[alternative], heads[term + 1] = heads[term + 1], alternative + 1
        for hit in range(first, last):
            start, end, sentence = spans[hits[hit, 2], 0], spans[hits[hit, 2], 1], -1
            for at in range(start, end):
                sentence += tokens[u(at)] >= SENTENCE
                link = heads[u(word_terms[u(tokens[u(at)] & WORD_BITS)] + 1)]
                while link:
                    key = alternatives[link - 1]
                    if bounds[key + 1] - bounds[key] == 1 or _continues(
                        tokens, at, end, word_terms, patterns[bounds[key] : bounds[key + 1]]
                    ):
                        if count < len(found):
                            found[count, 0], found[count, 1] = hits[hit, 0], at - start
                            found[count, 2], found[count, 3] = sentence, link - 1
                        count += 1
                    link = links[link - 1]
        for alternative in range(query_bounds[query], query_bounds[query + 1]):
            heads[max(patterns[bounds[alternatives[alternative]]], -1) + 1] = 0
        first = last
    return count
