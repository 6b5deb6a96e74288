"""Writes one segment: the records as they arrive, and everything else at the end."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from clir.analysis.analyzer import Analyzer
from clir.analysis.matrix import TOKENS_A_STEP, Postings, TextCollector, invert
from clir.analysis.scan_kernel import WORD_BITS
from clir.analysis.scanner import Scanner, encode, join
from clir.engines.builtin.segments.labels import LabelWriter
from clir.engines.builtin.segments.postings import packed
from clir.engines.builtin.segments.records import RecordWriter
from clir.engines.builtin.segments.sequences import write_sequences
from clir.engines.builtin.segments.terms import TermBuilder
from clir.model import Document, passage_texts
from clir.runtime.ragged import bounds_of, ranges
from clir.runtime.threads import cores, parallel_map
from clir.storage.arrays import ArrayFile, ArrayWriter, narrowed
from clir.storage.strings import Strings


class SegmentBuilder:
    def __init__(self, file: ArrayWriter, analyzer: Analyzer, threads: int):
        self.file, self.analyzer, self._threads = file, analyzer, threads or cores()
        self.ids: list[str] = []
        self.size = 0  # bytes of text and vectors
        self._texts = TextCollector(analyzer, threads)
        self._records = RecordWriter(file, in_background=self._threads > 1)
        self._labels = LabelWriter()
        self._dates: list[int] = []
        self._passage_counts: list[int] = []
        self._titles: list[str] = []
        self._vectors: list[np.ndarray] = []

    def add(self, documents: Sequence[Document], vectors: Sequence[np.ndarray] = ()) -> None:
        """Add a batch, with each document's vectors if the index stores them."""
        passages = list(map(passage_texts, documents))
        encoded = encode(chain.from_iterable(passages))
        data = join(encoded)
        self._texts.add(data, len(encoded))
        self._records.add(documents)
        self._labels.add(documents)
        self.size += len(data) + sum(rows.nbytes for rows in vectors)
        self.ids += [document.id for document in documents]
        self._dates += [document.date.toordinal() if document.date else 0 for document in documents]
        self._passage_counts += map(len, passages)
        self._titles += [document.title for document in documents]
        self._vectors += vectors

    def finish(self, base: ArrayFile | None = None) -> None:
        """`base` is an earlier segment, which probably has many of the same words."""
        file, texts = self.file, self._texts.finish()
        # For each document's number, when it arrived; and the same for each passage's row.
        order = np.array(sorted(range(len(self.ids)), key=self.ids.__getitem__))
        bounds = bounds_of(self._passage_counts)
        backwards = order[::-1]
        spans = texts.spans[ranges(bounds[backwards], bounds[backwards + 1])[1][::-1]]
        terms = TermBuilder(texts)

        def write_all_but_postings() -> None:
            self._write_documents(order)  # first, since the last records must follow the others
            write_sequences(file, texts.tokens, spans, terms.word_numbers)
            terms.write(file, base)
            file.sync()

        def count() -> dict[str, np.ndarray]:
            # Terms are counted in the order they were met, which keeps common ones in the cache.
            width, threads = len(terms.hashes), max(self._threads - 1, 1)
            by_term = invert(texts.tokens, spans, texts.word_terms, width, threads)
            by_variant = _count_variants(texts.tokens, spans, terms)
            parts = (by_term, terms.term_order), (by_variant, np.arange(terms.variant_count))
            return packed(parts) | {"lengths": narrowed(by_term.lengths)}

        jobs: list[Callable[[], Any]] = [write_all_but_postings, count]
        for name, array in parallel_map(lambda job: job(), jobs, self._threads)[1].items():
            file.add(name, array)

    def _write_documents(self, order: np.ndarray) -> None:
        file = self.file
        file.meta["size"] = self.size
        self._records.finish(order)
        self._labels.finish(file, order)
        Strings.write(file, "ids", [self.ids[number] for number in order.tolist()])
        file.add("dates", narrowed(np.array(self._dates)[order]))
        file.add("passage_counts", narrowed(np.array(self._passage_counts)[order]))
        _, title_ends = Scanner().scan(join(encode(self._titles)), len(self._titles))
        file.add("title_lengths", narrowed(np.diff(title_ends, prepend=0)[order]))
        if self._vectors:
            vectors = [self._vectors[number] for number in order]
            file.add("vector_starts", np.cumsum([0, *map(len, vectors)]))
            file.add("vectors", np.concatenate(vectors))


def _count_variants(tokens: np.ndarray, spans: np.ndarray, terms: TermBuilder) -> Postings:
    """Few tokens have a further column, so it is quicker to pick those out first."""
    wanted, places = terms.word_variants >= 0, [np.empty(0, np.int64)]
    for start in range(0, len(tokens), TOKENS_A_STEP):
        words = tokens[start : start + TOKENS_A_STEP] & WORD_BITS
        places.append(start + np.flatnonzero(wanted.take(words)))
    kept = np.concatenate(places)
    return invert(tokens[kept], kept.searchsorted(spans), terms.word_variants, terms.variant_count)
