"""The stored thesaurus: for each of two languages, its words and their likeliest translations."""

import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from clir.analysis import analyzer
from clir.analysis.languages import language_code, language_name
from clir.model import ClirError
from clir.storage.arrays import ArrayFile, write_arrays
from clir.storage.strings import HashedStrings

KIND, VERSION = "thesaurus", 1


class Half(NamedTuple):
    """One language's entries: a row for each word, then one for each term.

    A word whose row is empty takes its term's. Row r is `targets` (words of the other half) and
    `weights` from `starts[r]` to `starts[r + 1]`, best first.
    """

    language: str
    words: Sequence[str]  # in lower case
    terms: Sequence[str]
    spellings: np.ndarray  # each term's commonest word
    starts: np.ndarray
    targets: np.ndarray
    weights: np.ndarray

    @property
    def size(self) -> int:
        """The number of terms that have an entry."""
        return int(np.count_nonzero(np.diff(self.starts[len(self.words) :])))


class Entry(NamedTuple):
    """Translations, best first. Without `seen`, they come from other words with the same stem."""

    translations: dict[str, float]
    seen: bool

    def best(self, cutoff: float | None = None, top_k: int | None = None) -> dict[str, float]:
        least = (cutoff or 0) - 1e-6  # weights are stored in float32
        offered = islice(self.translations.items(), top_k)
        return {word: weight for word, weight in offered if weight >= least}


def write_thesaurus(path: str | os.PathLike[str], halves: Sequence[Half], classic: bool) -> None:
    with write_arrays(path, KIND, VERSION) as writer:
        languages = [half.language for half in halves]
        writer.meta.update(languages=languages, classic=classic, analyzer=analyzer.VERSION)
        for half in halves:
            HashedStrings.write(writer, f"{half.language}.words", half.words)
            HashedStrings.write(writer, f"{half.language}.terms", half.terms)
            for name, dtype in [("spellings", "<i4"), ("starts", "<i8"), ("targets", "<i4")]:
                writer.add(f"{half.language}.{name}", getattr(half, name).astype(dtype))
            writer.add(f"{half.language}.weights", half.weights.astype("<f4"))


class Thesaurus:
    """A thesaurus file, read from `source` into `target`: by default, in the order it was built.

    If `classic`, weights are cosines. Otherwise each is the chance that the word is translated so.
    """

    def __init__(
        self, path: str | os.PathLike[str], source: str | None = None, target: str | None = None
    ):
        self._file = ArrayFile(path, KIND, VERSION)
        if self._file.meta["analyzer"] != analyzer.VERSION:
            raise ClirError("another version of clir stemmed this thesaurus. Build it again", path)
        self.classic: bool = self._file.meta["classic"]
        self.source, self.target = self._direction(source, target)

    def entries(self, words: Sequence[str]) -> list[Entry]:
        """The entry of each single word, in any case or inflection."""
        entries = []
        for word, term in zip(words, analyzer.analyzer_for(self.source).terms(words), strict=True):
            number = self._words.find(analyzer.lower(word))
            translations = self._row(number) if number >= 0 else {}
            if not translations and (stem := self._terms.find(term)) >= 0:
                translations = self._row(len(self._words) + stem)
            entries.append(Entry(translations, number >= 0))
        return entries

    def items(self) -> Iterator[tuple[str, Entry]]:
        """Each headword, in alphabetical order, with its translations."""
        words, filled = list(self._words), np.flatnonzero(np.diff(self._array("starts"))).tolist()
        labels = [*range(len(words)), *self._array("spellings").tolist()]
        rows = {words[labels[row]]: row for row in reversed(filled)}  # a word's own row wins
        return ((word, Entry(self._row(rows[word]), True)) for word in sorted(rows))

    @cached_property
    def _words(self) -> HashedStrings:
        return HashedStrings(self._file, f"{self.source}.words")

    @cached_property
    def _terms(self) -> HashedStrings:
        return HashedStrings(self._file, f"{self.source}.terms")

    @cached_property
    def _target_words(self) -> HashedStrings:
        return HashedStrings(self._file, f"{self.target}.words")

    def _array(self, name: str) -> np.ndarray:
        return self._file[f"{self.source}.{name}"]

    def _row(self, row: int) -> dict[str, float]:
        part = slice(*self._array("starts")[row : row + 2].tolist())
        words = map(self._target_words.__getitem__, self._array("targets")[part].tolist())
        return dict(zip(words, self._array("weights")[part].tolist(), strict=True))

    def _direction(self, source: str | None, target: str | None) -> tuple[str, str]:
        first, second = self._file.meta["languages"]
        asked = [language_code(code) if code else None for code in (source, target)]
        for direction in (first, second), (second, first):
            if all(code in (None, offered) for code, offered in zip(asked, direction, strict=True)):
                return direction
        wanted = " to ".join(language_name(code) for code in asked if code)
        raise ClirError(
            f"this thesaurus translates between {language_name(first)} and "
            f"{language_name(second)}, not {wanted}. Build one for that with: clir thesaurus build",
            self._file.path,
        )
