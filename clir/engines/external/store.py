"""Opening, changing and rebuilding an index whose engine is not the built-in one."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Generic, TypeVar

from clir.engines.builtin.memory import memory_engine
from clir.engines.external.writer import Commit, ExternalWriter
from clir.engines.writing import Mode, batches
from clir.model import ClirError, Engine
from clir.runtime.progress import progress

IN_MEMORY = 1_000_000  # the most documents that are analysed anew at each opening

_log = logging.getLogger("clir")

C = TypeVar("C", bound=Commit)


class ExternalStore(ABC, Generic[C]):
    def __init__(self, location: str):
        self.location, self._opening = location, threading.Lock()
        self._opened: tuple[object, Sequence[Engine]] | None = None

    @abstractmethod
    def _latest(self) -> C | None: ...

    @abstractmethod
    def _engines(self, commit: C) -> Sequence[Engine]: ...

    @abstractmethod
    def _missing(self) -> ClirError: ...

    @abstractmethod
    def _writing(
        self, mode: Mode | None, threads: int = 0
    ) -> AbstractContextManager[tuple[C | None, ExternalWriter]]:
        """The latest commit and a writer. With no mode, the writer is for a copy of that commit."""

    def engines(self) -> Sequence[Engine]:
        commit = self._existing()
        with self._opening:
            if not self._opened or self._opened[0] != commit.stamp:
                self._opened = self._open(commit)
            return self._opened[1]

    @contextmanager
    def changing(self, mode: Mode, threads: int = 0) -> Iterator[ExternalWriter]:
        if mode.adds:
            self._upgrade()
        with self._writing(mode, threads) as (_, writer):
            yield writer

    def state(self) -> bytes:
        return self._existing().state()

    def compact(self) -> None:
        self._rebuild("Compacting")

    def _existing(self) -> C:
        if commit := self._latest():
            return commit
        raise self._missing()

    def _open(self, commit: C) -> tuple[object, Sequence[Engine]]:
        if not commit.recipe.is_outdated:
            return commit.stamp, self._engines(commit)
        cause = "another clir rebuilt it meanwhile"
        try:
            self._upgrade()
        except ClirError as error:
            cause = error.message
        commit = self._existing()
        if not commit.recipe.is_outdated:  # whichever process upgraded it
            return commit.stamp, self._engines(commit)
        remedy = f"It could not be upgraded ({cause}). Run `clir compact` where it can be written"
        if sum(commit.languages().values()) > IN_MEMORY:
            raise ClirError(f"another version of clir analysed this index. {remedy}", self.location)
        _log.warning("%s: searching a copy in memory. %s.", self.location, remedy)
        return commit.stamp, [
            memory_engine(list(commit.documents(rules.language)), rules)
            for rules in commit.recipe.analyzers(commit.languages())
        ]

    def _upgrade(self) -> None:
        if (commit := self._latest()) and commit.recipe.is_outdated:
            note = "%s: upgrading this index, since the analysis of text has changed."
            _log.info(note, self.location)
            self._rebuild("Upgrading")

    def _rebuild(self, label: str) -> None:
        """Index the live documents anew. The engines' own merges would keep deleted words."""
        self._existing()
        with self._writing(None) as (old, writer):
            if not old:
                raise self._missing()
            writer.state, languages = old.state(), old.languages()
            writer.recipe.stop_words = old.recipe.stop_words
            with progress(label, sum(languages.values())) as advance:
                for rules in old.recipe.analyzers(languages):
                    writer.recipe.fingerprints[rules.language] = rules.fingerprint
                    for batch in batches(old.documents(rules.language)):
                        writer.add(rules.language, batch)
                        advance(len(batch))
