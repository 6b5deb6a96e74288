"""Reads passages word by word: to find terms and phrases in them, and to count their terms."""

import numpy as np

from clir.analysis.scan_kernel import AFTER_STOP, PARAGRAPH, SENTENCE, WORD_BITS
from clir.runtime.array_types import I32, I64, U32, I32Rows, I64Rows
from clir.runtime.kernels import inner, kernel

# A slot's parts. Its column lists every passage that could fill it.
KIND, CLASS, AFTER_END, COLUMN = range(4)
# Kinds of slot. A word has a class of each kind, and fills a slot that asks for that class.
TERM, VARIANT, FORM = range(3)

u = np.uint64  # unsigned subscripts spare numba its check for negative ones
Array = np.ndarray


@inner
def _table_size(least: int) -> int:
    size = 1
    while size < least:
        size *= 2
    return size


@kernel
def find_occurrences(
    tokens: U32,
    spans: I64Rows,
    first_span: int,
    queries: I64,
    query_bounds: I64,
    keys: I64,
    slots: I32Rows,
    bounds: I64,
    terms: I32,
    variants: I32,
    forms: I32,
    found: I32Rows,
) -> int:
    """List (span, position, sentence, place in `keys`) wherever a span has a key of its query.

    A phrase never runs past a paragraph's end, nor a sentence's unless its slot allows that.
    Spans count from `first_span`. Returns the number found, which `found` may be too short for.
    """
    longest, most = 0, 0
    for span in range(len(spans)):
        longest = max(longest, spans[span, 1] - spans[span, 0])
        most = max(most, query_bounds[queries[span] + 1] - query_bounds[queries[span]])
    heads = np.zeros(_table_size(min(256 * most, 1 << 15)), np.int32)
    links, mask, count, first = np.empty(len(keys), np.int32), len(heads) - 1, 0, 0
    leads, sentences = np.empty(longest + 1, np.int32), np.empty(longest + 1, np.int32)
    while first < len(spans):
        query, last, kinds = queries[first], first, 1
        while last < len(spans) and queries[last] == query:
            last += 1
        # A hash table chains the query's keys by their first slot's class.
        for place in range(query_bounds[query], query_bounds[query + 1]):
            lead = bounds[keys[place]]
            if slots[lead, CLASS] >= 0:
                head = slots[lead, CLASS] & mask
                links[place], heads[head] = heads[head], place + 1
                kinds |= 1 << slots[lead, KIND]
        for span in range(first, last):
            start, end, sentence, size = spans[span, 0], spans[span, 1], -1, 0
            # Few words begin a key, and picking them out needs no branch.
            for at in range(start, end):
                word = u(tokens[u(at)] & WORD_BITS)
                sentence += tokens[u(at)] >= SENTENCE
                leads[u(size)], sentences[u(size)] = at - start, sentence
                link = heads[u(terms[word] & mask)]
                if kinds > 1:
                    link |= heads[u(variants[word] & mask)] | heads[u(forms[word] & mask)]
                size += link != 0
            for n in range(size):
                at = start + leads[u(n)]
                for kind in range(3 if kinds > 1 else 1):
                    own = _class_of(tokens[u(at)], kind, terms, variants, forms)
                    link = heads[u(own & mask)]
                    while link:
                        key = u(keys[u(link - 1)])
                        slot, stop, ahead = u(bounds[key]), u(bounds[key + u(1)]), at + 1
                        if slots[slot, CLASS] == own and slots[slot, KIND] == kind:
                            slot += u(1)
                            while slot < stop and ahead < end:
                                token, wanted = tokens[u(ahead)], slots[slot, CLASS]
                                if (
                                    _class_of(token, slots[slot, KIND], terms, variants, forms)
                                    != wanted
                                ):
                                    break
                                if token >= (PARAGRAPH if slots[slot, AFTER_END] else AFTER_STOP):
                                    break
                                slot, ahead = slot + u(1), ahead + 1
                        if slot == stop:
                            if count < found.shape[1]:
                                found[0, u(count)], found[1, u(count)] = (
                                    first_span + span,
                                    at - start,
                                )
                                found[2, u(count)], found[3, u(count)] = sentences[u(n)], link - 1
                            count += 1
                        link = links[u(link - 1)]
        for place in range(query_bounds[query], query_bounds[query + 1]):
            heads[slots[bounds[keys[place]], CLASS] & mask] = 0
        first = last
    return count


@inner
def _class_of(token: int, kind: int, terms: Array, variants: Array, forms: Array) -> int:
    word = u(token & WORD_BITS)
    return terms[word] if kind == TERM else variants[word] if kind == VARIANT else forms[word]


@kernel
def count_terms(tokens: U32, spans: I64Rows, word_terms: I32, found: I32Rows, bounds: I64) -> None:
    """List each span's distinct terms in `found`'s rows: the term, its first word, its count."""
    longest, count = 0, 0
    for span in range(len(spans)):
        longest = max(longest, spans[span, 1] - spans[span, 0])
    # A hash table of entries, plus one. Those of earlier spans count as empty.
    table = np.zeros(_table_size(8 * longest), np.int32)
    mask = len(table) - 1
    for span in range(len(spans)):
        first = count
        for at in range(spans[span, 0], spans[span, 1]):
            word = u(tokens[u(at)] & WORD_BITS)
            term = word_terms[word]
            if term >= 0:
                slot = term & mask
                while table[u(slot)] > first and found[0, u(table[u(slot)] - 1)] != term:
                    slot = slot + 1 & mask
                if table[u(slot)] <= first:
                    found[0, u(count)], found[1, u(count)], found[2, u(count)] = term, word, 0
                    count += 1
                    table[u(slot)] = count
                found[2, u(table[u(slot)] - 1)] += 1
        bounds[span + 1] = count
