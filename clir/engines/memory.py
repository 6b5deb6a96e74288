"""A store with no files. A change indexes all its documents anew, so it suits small collections."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np

from clir.analysis.analyzer import Analyzer
from clir.engines.builtin.memory import memory_engine
from clir.engines.writing import Held, Mode
from clir.model import ClirError, Document, Engine


@dataclass
class Contents:
    """All that a store holds, and the Writer that changes it. It reads from `before`."""

    documents: dict[str, Held] = field(default_factory=dict)
    stop_words: dict[str, Sequence[str]] = field(default_factory=dict)
    state: bytes = b""
    before: Mapping[str, Held] = field(default_factory=dict)

    def languages(self) -> Mapping[str, int]:
        return Counter(held.language for held in self.before.values())

    def held(self, ids: Sequence[str]) -> list[Held | None]:
        return list(map(self.before.get, ids))

    def sources(self) -> Mapping[str, Sequence[str]]:
        ids = defaultdict(list)
        for id, held in self.before.items():
            ids[held.document.source].append(id)
        return dict(ids)

    def embedding_model(self, wanted: str | None) -> None:
        if wanted:
            raise ClirError("an index in memory keeps no vectors. Search it with rerank=True")

    def use_stop_words(self, language: str, words: Sequence[str]) -> None:
        self.stop_words[language] = words

    def add(
        self, language: str, documents: Sequence[Document], vectors: Sequence[np.ndarray] = ()
    ) -> None:
        self.documents.update((document.id, Held(language, document)) for document in documents)

    def remove(self, ids: Sequence[str]) -> None:
        for id in ids:
            del self.documents[id]


class MemoryStore:
    location = ""

    def __init__(self, contents: Contents | None = None):
        self._lock = threading.Lock()
        self._engines: list[Engine] = []
        self._commit(contents or Contents())

    def __reduce__(self) -> tuple[type, tuple[Contents]]:
        return MemoryStore, (self._contents,)

    def engines(self) -> Sequence[Engine]:
        return self._engines

    def describe(self) -> dict[str, object]:
        return {"engine": "memory"}

    def state(self) -> bytes:
        return self._contents.state

    @contextmanager
    def changing(self, mode: Mode, threads: int = 0) -> Iterator[Contents]:
        with self._lock:
            old = self._contents if mode.adds else Contents()
            new = Contents(dict(old.documents), dict(old.stop_words), old.state, old.documents)
            yield new
            new.before = {}
            self._commit(new)

    def compact(self) -> None:
        """A change leaves nothing behind."""

    def check(self) -> None:
        """There are no files to be damaged."""

    def recover(self) -> int:
        return 0

    def _commit(self, contents: Contents) -> None:
        # A language stays when its last document goes, so that there is an engine to ask.
        by_language = {engine.language: list[Document]() for engine in self._engines}
        for language, document in contents.documents.values():
            by_language.setdefault(language, []).append(document)
        self._contents = contents
        self._engines = [
            memory_engine(documents, Analyzer(language, contents.stop_words.get(language)))
            for language, documents in sorted(by_language.items())
        ]
