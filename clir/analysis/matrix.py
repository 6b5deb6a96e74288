"""The one matrix builder: texts become token sequences, and those a matrix of raw counts."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from clir.analysis.analyzer import Analyzer
from clir.analysis.invert_kernel import count_entries, fill_entries
from clir.analysis.scan_kernel import PARAGRAPH, SENTENCE, WORD_BITS
from clir.analysis.scanner import Scanner, encode, join
from clir.analysis.terms import hashes_of
from clir.languages.folding import lower
from clir.runtime.ragged import bounds_of
from clir.runtime.threads import cores, parallel_map

if TYPE_CHECKING:
    from scipy import sparse

TOKENS_A_STEP = 1_000_000  # enough to be worth a thread, and few enough to copy
TEXTS_A_BATCH = 1000


class Postings(NamedTuple):
    """A matrix by columns: column c is `rows` and `counts` from `starts[c]` to `starts[c + 1]`."""

    starts: np.ndarray  # int64
    rows: np.ndarray  # int32, rising within a column
    counts: np.ndarray  # float32
    lengths: np.ndarray  # int64: the sum of each row


def column_sizes(
    tokens: np.ndarray, spans: np.ndarray, word_columns: np.ndarray, width: int
) -> tuple[np.ndarray, np.ndarray]:
    """How many rows hold each column, and the sum of each row."""
    seen, lengths = np.zeros((width + 1, 2), np.int32), np.empty(len(spans), np.int64)
    count_entries(tokens, spans, word_columns, seen, lengths)
    return seen[1:, 1], lengths


def invert(
    tokens: np.ndarray, spans: np.ndarray, word_columns: np.ndarray, width: int, threads: int = 0
) -> Postings:
    """Count tokens. Row r is `tokens[spans[r, 0]:spans[r, 1]]`; a word's column -1 drops it."""
    spans = np.ascontiguousarray(spans, np.int64)
    word_columns = np.ascontiguousarray(word_columns, np.int32)
    threads = min(threads or cores(), 1 + len(tokens) // TOKENS_A_STEP)
    cuts = [len(spans) * part // threads for part in range(threads + 1)]
    parts = [spans[start:end] for start, end in pairwise(cuts)]
    tallies = parallel_map(lambda p: column_sizes(tokens, p, word_columns, width), parts, threads)
    sizes = np.array([part_sizes for part_sizes, _ in tallies], np.int64)
    starts = bounds_of(sizes.sum(axis=0))
    rows, counts = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.float32)

    def fill(n: int) -> None:
        cursors = starts[:-1] + sizes[:n].sum(axis=0)
        fill_entries(tokens, parts[n], word_columns, cuts[n], cursors, rows, counts)

    parallel_map(fill, range(threads), threads)
    return Postings(starts, rows, counts, np.concatenate([lengths for _, lengths in tallies]))


@dataclass
class AnalysedTexts:
    """Texts as sequences of words, stop words included, and the term of each word."""

    analyzer: Analyzer
    lines: str  # each distinct word as written, and a newline
    word_terms: np.ndarray  # int32: its term's number, or -1 for a stop word
    variants: list[str]  # its variant (see terms.py)
    word_counts: np.ndarray  # int64: how often it occurs
    term_hashes: np.ndarray  # uint64
    tokens: np.ndarray  # uint32: word numbers, plus what each begins (see scan_kernel.py)
    spans: np.ndarray  # int64: each text's first token, and the one after its last

    def __len__(self) -> int:
        return len(self.spans)

    @cached_property
    def words(self) -> list[str]:
        return self.lines.split()

    @cached_property
    def terms(self) -> list[str]:
        """Worked out again on demand, since an index needs only their hashes."""
        numbers, firsts = np.unique(self.word_terms, return_index=True)
        return self.analyzer.terms([self.words[word] for word in firsts[numbers >= 0].tolist()])

    @cached_property
    def token_words(self) -> np.ndarray:
        return (self.tokens & WORD_BITS).view(np.int32)

    @cached_property
    def spellings(self) -> list[str]:
        """Each term's commonest word, in lower case."""
        order = np.lexsort((-self.word_counts, self.word_terms))
        firsts = np.searchsorted(self.word_terms[order], np.arange(len(self.term_hashes)))
        return [lower(self.words[word]) for word in order[firsts].tolist()]

    def sentence_starts(self) -> np.ndarray:
        return np.flatnonzero(self.tokens >= SENTENCE)

    def paragraph_starts(self) -> np.ndarray:
        return np.flatnonzero(self.tokens >= PARAGRAPH)

    def counts(
        self, spans: np.ndarray | None = None, word_columns: np.ndarray | None = None
    ) -> sparse.csc_array:
        """The float32 matrix of texts by terms, or of other `spans` by other `word_columns`."""
        from scipy import sparse

        spans = self.spans if spans is None else spans
        columns = self.word_terms if word_columns is None else word_columns
        width = int(columns.max(initial=-1)) + 1
        starts, rows, counts, _ = invert(self.tokens, spans, columns, width)
        starts = starts.astype(np.int32) if len(rows) < 2**31 else starts
        return sparse.csc_array((counts, rows, starts), shape=(len(spans), width))


class TextCollector:
    """Analyses batches of text. With threads, one batch is scanned while the next is read."""

    def __init__(self, analyzer: Analyzer, threads: int = 0):
        self.analyzer = analyzer
        self._scanner = Scanner()
        self._worker = ThreadPoolExecutor(1) if (threads or cores()) > 1 else None
        self._scanning: list[Future[str]] = []
        self._lines: list[str] = []
        self._variants: list[str] = []
        self._hashes = [hashes_of([""])]  # so that stop words always come first
        self._tokens = bytearray()  # grows in place, where joining arrays would hold them twice
        self._bounds = [np.zeros(1, np.int64)]

    def add(self, data: np.ndarray, texts: int) -> None:
        """Take a batch made by `scanner.join`."""
        if self._worker:
            self._scanning.append(self._worker.submit(self._scan, data, texts))
            if len(self._scanning) > 2:
                self._learn(self._scanning.pop(0).result())
        else:
            self._learn(self._scan(data, texts))

    def finish(self) -> AnalysedTexts:
        while self._scanning:
            self._learn(self._scanning.pop(0).result())
        if self._worker:
            self._worker.shutdown()
        bounds = np.concatenate(self._bounds)
        hashes, firsts, places = np.unique(
            np.concatenate(self._hashes), return_index=True, return_inverse=True
        )
        order, numbers = firsts.argsort(), np.empty(len(hashes), np.int32)
        numbers[order] = np.arange(-1, len(hashes) - 1)  # as the terms first occur
        return AnalysedTexts(
            self.analyzer,
            "".join(self._lines),
            numbers[places[1:]],
            self._variants,
            self._scanner.counts(),
            hashes[order[1:]],
            np.frombuffer(self._tokens, np.uint32),
            np.column_stack([bounds[:-1], bounds[1:]]),
        )

    def _scan(self, data: np.ndarray, texts: int) -> str:
        tokens, ends = self._scanner.scan_for_index(data, texts)
        self._bounds.append(ends + len(self._tokens) // tokens.itemsize)
        self._tokens += tokens.data
        return self._scanner.new_words()

    def _learn(self, lines: str) -> None:
        self._lines.append(lines)
        words = lines.split()
        terms = self.analyzer.terms(words)
        self._hashes.append(hashes_of(terms))
        self._variants += self.analyzer.variants(words, terms)


def analyse(texts: Iterable[str], analyzer: Analyzer, threads: int = 0) -> AnalysedTexts:
    """All the texts, read a batch at a time."""
    collector, remaining = TextCollector(analyzer, threads), iter(texts)
    while batch := encode(islice(remaining, TEXTS_A_BATCH)):
        collector.add(join(batch), len(batch))
    return collector.finish()
