"""The terms of ranked passages, read from the stored order of their words. Feedback uses them."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from clir.engines.builtin.hits import SegmentHits
from clir.engines.builtin.segments.segment import Segment, term_frequencies
from clir.engines.builtin.segments.sequences import read_sequences
from clir.engines.builtin.sequence_kernel import count_terms
from clir.model import TermCounts
from clir.runtime.ragged import bounds_of, ranges


def term_counts(segments: Sequence[Segment], parts: Iterable[SegmentHits], hits: int) -> TermCounts:
    counted = [(part, *_count(segments[part.segment], part.rows)) for part in parts]
    if len(segments) == 1 and counted and len(counted[0][0].hits) == hits:
        segment, (_, bounds, (terms, words, counts)) = segments[0], counted[0]
        hashes, frequencies = segment.terms.hashes.take(terms), segment.frequencies.take(terms)
        return TermCounts(bounds, hashes, counts, frequencies, partial(_spelled, segment, words))
    sizes = np.zeros(hits, np.int64)
    for part, own_bounds, _ in counted:
        sizes[part.hits] = np.diff(own_bounds)
    bounds = bounds_of(sizes)
    hashes = np.empty(bounds[-1], np.uint64)
    homes, words, counts = np.empty((3, bounds[-1]), np.int32)
    for part, _, entries in counted:
        _, places = ranges(bounds[part.hits], bounds[part.hits + 1])
        hashes[places] = segments[part.segment].terms.hashes[entries[0]]
        homes[places], words[places], counts[places] = part.segment, entries[1], entries[2]
    distinct, places = np.unique(hashes, return_inverse=True)
    frequencies = term_frequencies(segments, distinct)[places]
    spellings = partial(_spelled_apart, segments, homes, words)
    return TermCounts(bounds, hashes, counts, frequencies, spellings)


def _count(segment: Segment, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    tokens, spans = read_sequences(segment.file, rows)
    entries, bounds = np.empty((3, len(tokens)), np.int32), np.zeros(len(rows) + 1, np.int64)
    count_terms(tokens, spans, segment.terms.word_terms, entries, bounds)
    return bounds, entries[:, : bounds[-1]]


def _spelled(segment: Segment, words: np.ndarray, entries: np.ndarray) -> list[str]:
    return segment.terms.words.take(words[entries])


def _spelled_apart(
    segments: Sequence[Segment], homes: np.ndarray, words: np.ndarray, entries: np.ndarray
) -> list[str]:
    pairs = zip(homes[entries].tolist(), words[entries].tolist(), strict=True)
    return [segments[home].terms.words[word] for home, word in pairs]
