"""The Writer protocol over an index folder: new segments, and deletions from the old ones."""

import logging
import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from pathlib import Path

import numpy as np

from clir.engines.builtin.folder.manifest import NAME, Manifest, SegmentEntry, read_manifest
from clir.engines.builtin.folder.snapshot import Snapshot
from clir.engines.builtin.folder.transaction import Transaction, refuse_strays, transaction
from clir.engines.builtin.segments.builder import SegmentBuilder
from clir.engines.builtin.segments.segment import KIND, VERSION, Segment, fingerprint, open_segment
from clir.engines.writing import Held, Mode
from clir.model import ClirError, Document
from clir.runtime.progress import progress
from clir.storage.arrays import ArrayFile

SEGMENT_BYTES = 160_000_000  # of text in unfinished segments; this is what bounds memory
MERGED_AT_ONCE = 8  # small segments of like size, so a document is rewritten once per eightfold
STATE = "index state", 1  # the kind and version of the file that holds `Writer.state`

Stored = tuple[SegmentEntry, Segment]


class FolderWriter:
    """Starts from `manifest`, whose segments are `stored`, and changes it in place."""

    def __init__(self, change: Transaction, manifest: Manifest, stored: list[Stored], threads: int):
        self._change, self._threads = change, threads
        self._manifest, self._stored = manifest, stored
        self._original = deepcopy(manifest)
        self._is_new = not manifest.stop_words  # even an emptied index keeps its languages
        self._unfinished: dict[str, tuple[SegmentBuilder, ExitStack]] = {}
        self._first_written: dict[str, str] = {}  # a segment's name, by language
        self._new_state: bytes | None = None

    @property
    def state(self) -> bytes:
        if self._new_state is None:
            return read_state(self._change.folder, self._manifest)
        return self._new_state

    @state.setter
    def state(self, state: bytes) -> None:
        self._new_state = state

    def languages(self) -> Counter[str]:
        counts = Counter(dict.fromkeys(self._original.stop_words, 0))
        for entry, segment in self._stored:
            counts[entry.language] += segment.live_count
        return counts

    def held(self, ids: Sequence[str]) -> list[Held | None]:
        found = {
            document.id: Held(entry.language, document)
            for entry, segment in self._stored
            for document in segment.documents(segment.numbers_of(ids))
        }
        return list(map(found.get, ids))

    def sources(self) -> dict[str, list[str]]:
        ids = defaultdict(list)
        for _, segment in self._stored:
            for documents, _ in segment.live_batches():
                for document in documents:
                    ids[document.source].append(document.id)
        return dict(ids)

    def embedding_model(self, wanted: str | None) -> str | None:
        if self._is_new:
            self._manifest.embedding_model = wanted
        return self._manifest.embedding_model

    def use_stop_words(self, language: str, words: Iterable[str]) -> None:
        """Call it before `add`. If the list is new, the language's documents are indexed again."""
        self._manifest.stop_words[language] = sorted(set(words))

    def add(
        self, language: str, documents: Sequence[Document], vectors: Sequence[np.ndarray] = ()
    ) -> None:
        if not documents:
            return
        if language not in self._unfinished:
            self._begin(language)
        self._unfinished[language][0].add(documents, vectors)
        sizes = {code: builder.size for code, (builder, _) in self._unfinished.items()}
        if sum(sizes.values()) > SEGMENT_BYTES:
            self._finish(max(sizes, key=sizes.__getitem__))

    def remove(self, ids: Sequence[str]) -> None:
        for entry, segment in self._stored:
            entry.deleted += segment.numbers_of(ids)

    def rewrite(self, label: str, stored: list[Stored] | None = None) -> None:
        """Index some segments' live documents anew, from their stored text. By default, all."""
        chosen = sorted(self._kept() if stored is None else stored, key=lambda s: s[0].language)
        with progress(label, sum(e.documents - len(e.deleted) for e, _ in chosen)) as advance:
            for entry, segment in chosen:
                self._manifest.segments.remove(entry)
                for documents, vectors in segment.live_batches(entry.deleted):
                    embedded = self._manifest.embedding_model
                    self.add(entry.language, documents, vectors if embedded else ())
                    advance(len(documents))

    def commit(self) -> None:
        """Also brings outdated segments up to date, and merges small ones."""
        manifest = self._manifest
        rules = {code: fingerprint(manifest.analyzer(code)) for code in manifest.stop_words}
        if outdated := [s for s in self._kept() if s[0].fingerprint != rules[s[0].language]]:
            logging.getLogger("clir").info(
                f"Upgrading {self._change.folder} (only once): it was built with another version "
                "of clir, or other language rules."
            )
            self.rewrite("Upgrading", outdated)
        if crowded := self._crowded():
            self.rewrite("Merging", crowded)
        for language in list(self._unfinished):
            self._finish(language)
        manifest.segments = [e for e in manifest.segments if len(e.deleted) < e.documents]
        if languages := {entry.language for entry in manifest.segments}:
            manifest.stop_words = {code: manifest.stop_words[code] for code in sorted(languages)}
        if self._new_state is not None and self.state != read_state(self._change.folder, manifest):
            with self._change.create("state", *STATE) as file:
                file.add("state", np.frombuffer(self.state, np.uint8))
                manifest.state = file.meta["name"]
        if self._is_new or manifest != self._original:
            self._change.commit(manifest)

    def _kept(self) -> list[Stored]:
        """The old segments that are still to be part of the index."""
        return [pair for pair in self._stored if pair[0] in self._manifest.segments]

    def _crowded(self) -> list[Stored]:
        """Small segments that have too many peers: the same language, and a like size."""
        peers = defaultdict[tuple[str, int], list[Stored]](list)
        for entry, segment in self._kept():
            size = segment.file.meta["size"]
            if entry.language in self._unfinished and size < SEGMENT_BYTES / MERGED_AT_ONCE:
                tier = int(math.log(size, MERGED_AT_ONCE))
                peers[entry.language, tier].append((entry, segment))
        return [pair for some in peers.values() if len(some) >= MERGED_AT_ONCE - 1 for pair in some]

    def _begin(self, language: str) -> None:
        manifest, closing = self._manifest, self._change.cleanup.enter_context(ExitStack())
        file = closing.enter_context(self._change.create("segment", KIND, VERSION))
        # All that recovery needs to know if the manifest is lost.
        file.meta |= {
            "written": time.time_ns(),
            "language": language,
            "stop_words": manifest.stop_words.setdefault(language, None),
            "embedding_model": manifest.embedding_model,
        }
        builder = SegmentBuilder(file, manifest.analyzer(language), self._threads)
        self._unfinished[language] = builder, closing

    def _finish(self, language: str) -> None:
        builder, closing = self._unfinished.pop(language)
        name, rules = builder.file.meta["name"], fingerprint(builder.analyzer)
        first = self._first_written.setdefault(language, name)
        builder.finish(None if first == name else open_segment(self._change.folder / first).file)
        closing.close()
        self._manifest.segments.append(SegmentEntry(name, language, len(builder.ids), [], rules))


@contextmanager
def changing(folder: Path, mode: Mode, threads: int = 0) -> Iterator[FolderWriter]:
    with transaction(folder) as change:
        exists, manifest, stored = (folder / NAME).exists(), Manifest(), []
        mode.check(folder, exists)
        if exists and mode.adds:
            snapshot = Snapshot(folder)
            manifest, stored = snapshot.manifest, snapshot.segments
        if committed := _committed(folder):
            refuse_strays(folder, committed)
        writer = FolderWriter(change, manifest, stored, threads)
        yield writer
        writer.commit()


def read_state(folder: Path, manifest: Manifest) -> bytes:
    if not manifest.state:
        return b""
    file = ArrayFile(folder / manifest.state, *STATE)
    file.verify()
    return file["state"].tobytes()


def _committed(folder: Path) -> Manifest | None:
    """None for a damaged manifest, which can only be replaced, with all that it may have named."""
    try:
        return read_manifest(folder) if (folder / NAME).exists() else Manifest()
    except ClirError:
        return None
