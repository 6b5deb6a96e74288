"""A thesaurus: a table that was learned from a corpus, with a row for each stem too.

After its words' rows come those of their stems, and `L.spellings` gives each stem's commonest word.
A word whose own row is empty takes its stem's.
"""

import os
import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from clir.analysis.analyzer import analyzer_for
from clir.storage.arrays import MAGIC, write_arrays
from clir.storage.outputs import OutputKind
from clir.translation.evidence import Pruning
from clir.translation.keys import keys_of, write_keys
from clir.translation.table import VERSION, Table, write_side

KIND = "thesaurus"
# Of clir's array files, only a thesaurus begins with lines of words.
THESAURUS = OutputKind("a thesaurus", re.escape(MAGIC) + rb"\0+[^\0- ]+\n(?!\n)")


class Half(NamedTuple):
    """One language's rows. Row r is `targets` and `weights` from `starts[r]` to `starts[r + 1]`."""

    language: str
    words: Sequence[str]  # in lower case, sorted
    spellings: np.ndarray  # each term's commonest word
    starts: np.ndarray
    targets: np.ndarray
    weights: np.ndarray

    @property
    def size(self) -> int:
        """The number of terms that have an entry."""
        return int(np.count_nonzero(np.diff(self.starts[len(self.words) :])))


class ThesaurusEntry(NamedTuple):
    """Translations, best first. Without `seen`, they come from other words with the same stem."""

    translations: dict[str, float]
    seen: bool


def write_thesaurus(path: str | os.PathLike[str], halves: Sequence[Half], classic: bool) -> None:
    with write_arrays(path, KIND, VERSION) as writer:
        writer.meta["classic"] = classic
        for half in halves:
            write_side(
                writer,
                half.language,
                half.words,
                sizes=np.diff(half.starts).astype("<u2"),
                targets=half.targets.astype("<i4"),
                weights=half.weights.astype("<f4"),
                spellings=half.spellings.astype("<i4"),
            )
            write_keys(writer, half.words, half.language)


class Thesaurus:
    """A thesaurus file, read from `source` into `target`: by default, in the order it was built.

    If `classic`, weights are cosines. Otherwise each is the chance that the word is translated so.
    """

    def __init__(
        self, path: str | os.PathLike[str], source: str | None = None, target: str | None = None
    ):
        table = Table(path, KIND)
        self._side, other = table.sides(source, target)
        self.source, self.target = self._side.language, other.language
        self.classic: bool = table.file.meta["classic"]

    @cached_property
    def _stem_rows(self) -> dict[int, int]:
        """Each stem's row, by its commonest word."""
        spellings = self._side.file[f"{self.source}.spellings"].tolist()
        return {word: row for row, word in enumerate(spellings, len(self._side.words))}

    def entries(
        self,
        words: Sequence[str],
        cutoff: float | None = None,
        top_k: int | None = None,
        mass: float | None = None,
    ) -> list[ThesaurusEntry]:
        """The entry of each single word, in any case or inflection."""
        side, analyzer = self._side, analyzer_for(self.source)
        pruning, entries = Pruning(cutoff, top_k, mass), []
        for word, key in zip(analyzer.lowered(words), keys_of(words, self.source), strict=True):
            same_stem = [] if word in analyzer.stop_words else side.index[key]
            spelled = analyzer.lowered([side.words[number] for number in same_stem])
            own = [number for number, text in zip(same_stem, spelled, strict=True) if text == word]
            stems = [self._stem_rows[number] for number in same_stem if number in self._stem_rows]
            row = next(filter(side.is_headword, own + stems), None)
            found = {} if row is None else pruning.of(side.translations(row))
            entries.append(ThesaurusEntry(found, bool(own)))
        return entries

    def glossary(
        self, cutoff: float | None = None, top_k: int | None = None
    ) -> dict[str, dict[str, float]]:
        """Every headword, in alphabetical order, with its translations."""
        side, pruning, glossary = self._side, Pruning(cutoff, top_k), {}
        for number, word in enumerate(side.words):
            row = number if side.is_headword(number) else self._stem_rows.get(number, number)
            if found := pruning.of(side.translations(row)):
                glossary[word] = found
        return glossary
