"""Writes one segment: stored text as it arrives, and everything else at the end."""

import json
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import numpy as np

from clir.analysis.analyzer import Analyzer
from clir.analysis.matrix import TextCollector, invert
from clir.analysis.scanner import encode, join
from clir.model import Document
from clir.storage.arrays import ArrayWriter
from clir.storage.strings import Strings


class SegmentBuilder:
    """Documents are numbered in the order of their ids, so a tie is broken by number."""

    def __init__(self, file: ArrayWriter, analyzer: Analyzer, threads: int):
        self.ids: list[str] = []
        self.size = 0
        self._file, self._threads = file, threads
        self._texts = TextCollector(analyzer, threads)
        self._sources: dict[str, int] = defaultdict(count().__next__)
        self._records: list[tuple[int, int, int, int]] = []
        self._vectors: list[np.ndarray] = []

    def add(self, documents: Sequence[Document], vectors: Sequence[np.ndarray] = ()) -> None:
        """Add a batch, with each document's passage vectors if the index stores them."""
        contents = encode([document.content for document in documents])
        data = join(contents)
        self._texts.add(data, len(documents))
        self._file.add("text", data)
        self.size += len(data) + sum(rows.nbytes for rows in vectors)
        self.ids += [document.id for document in documents]
        self._records += [
            (
                len(content),
                len(d.title),
                d.date.toordinal() if d.date else 0,
                self._sources[d.source],
            )
            for d, content in zip(documents, contents, strict=True)
        ]
        self._vectors += vectors

    def finish(self) -> None:
        with ThreadPoolExecutor(2) as disk:  # which works while the terms are counted
            self._finish(disk)

    def _finish(self, disk: ThreadPoolExecutor) -> None:
        jobs = [disk.submit(self._file.sync)]
        file, texts = self._file, self._texts.finish()
        order = np.array(sorted(range(len(self.ids)), key=self.ids.__getitem__))
        spans = texts.spans[order]

        hashes, columns = np.unique(texts.term_hashes, return_inverse=True)
        word_terms = np.append(columns, -1).astype(np.int32)[texts.word_terms]

        def write_sequences() -> None:
            Strings.write(file, "ids", [self.ids[number] for number in order.tolist()])
            file.add("term_hashes", hashes)
            file.add("words", np.frombuffer(texts.lines.encode(), np.uint8))
            file.add("word_terms", word_terms)
            file.add("tokens", texts.tokens)
            file.add("token_spans", spans)
            self._write_records(order)
            file.sync()

        jobs.append(disk.submit(write_sequences))
        postings = invert(texts.tokens, spans, word_terms, len(hashes), self._threads)
        for job in jobs:
            job.result()
        for name, array in postings._asdict().items():
            file.add(name, array)

    def _write_records(self, order: np.ndarray) -> None:
        file = self._file
        sizes, title_lengths, dates, sources = np.array(self._records, np.int64).T
        ends = np.cumsum(sizes + 1) - 1
        file.add("records", np.column_stack([ends - sizes, ends, title_lengths, sources])[order])
        file.add("dates", dates[order].astype(np.int32))
        file.add("sources", np.frombuffer(json.dumps(list(self._sources)).encode(), np.uint8))
        if self._vectors:
            vectors = [self._vectors[number] for number in order]
            file.add("vector_starts", np.cumsum([0, *map(len, vectors)]))
            file.add("vectors", np.concatenate(vectors))
