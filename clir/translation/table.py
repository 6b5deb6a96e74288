"""The stored translation table: shipped languages, thesauri and compiled dictionaries alike.

A table has a side for each of two languages. Side L of the array file is:

    L.words                   lines of UTF-8, sorted: headwords and inflected forms, as written
    L.sizes                   how many translations each word has
    L.targets, L.weights      those translations, best first: the other side's words, and their p
    L.frequencies             each word's Zipf value (log10 of its uses in a billion words) × 25
    L.lemma_sizes, L.lemmas   the headwords that each word is a form of, as distances from it
    L.respelling...           how its characters become the other side's letters: see respelling/

A word's p add up to the confidence in its entry. All from `frequencies` on may be absent. No stem
is needed to read a table: see keys.py.
"""

import os
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from clir.languages.codes import language_code, language_name
from clir.model import UnsupportedPair
from clir.runtime.ragged import bounds_of
from clir.storage.arrays import ArrayFile, ArrayWriter
from clir.storage.strings import Strings
from clir.translation.evidence import Evidence
from clir.translation.keys import KeyIndex

KIND, VERSION = "translation table", 2
SHIPPED = Path(__file__).with_name("tables")  # each file joins its language to English
ZIPF_STEPS = 25


class Side:
    """One language's words. Each part is read when it is first needed."""

    def __init__(self, file: ArrayFile, language: str, other: str):
        self.file, self.language, self._other = file, language, other

    @cached_property
    def words(self) -> Strings:
        return Strings(self.file, f"{self.language}.words")

    @cached_property
    def index(self) -> KeyIndex:
        return KeyIndex(self.file, self.words, self.language)

    def translations(self, row: int) -> Evidence:
        starts, targets, weights, words = self._rows
        return {words[targets[cell]]: weights[cell] for cell in range(starts[row], starts[row + 1])}

    def is_headword(self, row: int) -> bool:
        starts = self.starts
        return starts[row] < starts[row + 1]

    def zipf(self, word: int) -> float:
        return self._frequencies[word] / ZIPF_STEPS

    def lemmas(self, word: int) -> list[int]:
        starts, distances = self._lemmas
        start, end = starts[word], starts[word + 1]
        return [word + distances[at] for at in range(start, end)] if start < end else []

    def forms(self, lemma: int) -> list[int]:
        starts, forms = self._forms
        return forms[starts[lemma] : starts[lemma + 1]].tolist()

    @cached_property
    def starts(self) -> memoryview:
        """Where each row's translations start. A thesaurus of version 1 stores this itself."""
        stored = f"{self.language}.starts"
        return (self.file[stored] if stored in self.file else bounds_of(self._array("sizes"))).data

    @cached_property
    def _rows(self) -> tuple[memoryview, memoryview, memoryview, Strings]:
        words, weights = Strings(self.file, f"{self._other}.words"), self._array("weights")
        return self.starts, self._array("targets").data, weights.astype(np.float32).data, words

    @cached_property
    def _frequencies(self) -> memoryview:
        return self._array("frequencies").data

    @cached_property
    def _lemmas(self) -> tuple[memoryview, memoryview]:
        return bounds_of(self._array("lemma_sizes")).data, self._array("lemmas").data

    @cached_property
    def _forms(self) -> tuple[memoryview, memoryview]:
        forms = np.arange(len(self.words)).repeat(self._array("lemma_sizes"))
        lemmas = forms + self._array("lemmas")[: len(forms)]
        sizes = np.bincount(lemmas, minlength=len(self.words))
        return bounds_of(sizes).data, forms[lemmas.argsort(kind="stable")].data

    def _array(self, name: str) -> np.ndarray:
        """An absent array is a 0 for each word."""
        name = f"{self.language}.{name}"
        return self.file[name] if name in self.file else np.zeros(len(self.words), np.uint8)


class Table:
    def __init__(self, path: str | os.PathLike[str], kind: str = KIND):
        self.file, self._kind = ArrayFile(path, kind, VERSION), kind
        first, second = self.file.meta["languages"]
        self._sides = Side(self.file, first, second), Side(self.file, second, first)

    def sides(self, source: str | None = None, target: str | None = None) -> tuple[Side, Side]:
        """The source's side and the target's: by default, in the order that they were written."""
        asked = [language_code(code) if code else None for code in (source, target)]
        for sides in self._sides, self._sides[::-1]:
            if all(code in (None, side.language) for code, side in zip(asked, sides, strict=True)):
                return sides[0], sides[1]
        offered = " and ".join(language_name(side.language) for side in self._sides)
        wanted = " to ".join(language_name(code) for code in asked if code)
        raise UnsupportedPair(
            f"this {self._kind} translates between {offered}, not {wanted}. "
            "Build one for that with: clir thesaurus build",
            self.file.path,
        )


def write_side(
    writer: ArrayWriter, language: str, words: Sequence[str], **arrays: np.ndarray
) -> None:
    writer.meta.setdefault("languages", []).append(language)
    Strings.write(writer, f"{language}.words", words, starts=False)
    for name, array in arrays.items():
        writer.add(f"{language}.{name}", array)


def shipped_languages() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.table"))


def own_side(language: str) -> Side | None:
    """A language's shipped words. English, which every table has, is read from Spanish's."""
    table = shipped_table("es" if language == "en" else language)
    return table.sides(language)[0] if table else None


@lru_cache(32)
def shipped_table(language: str) -> Table | None:
    path = SHIPPED / f"{language}.table"
    return Table(path) if path.exists() else None
