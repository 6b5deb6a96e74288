"""A language's words and their senses. Two lexicons meet at the concepts that they share.

A sense joins a word to a concept, and its mass estimates how often the word is used for it. So one
table gives P(concept | word) in the source language and P(word | concept) in the target.
"""

import math
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from clir.languages.codes import language_code, language_name
from clir.languages.folding import fold, lower
from clir.model import UnsupportedPair
from clir.runtime.ragged import bounds_of, ranges
from clir.storage.arrays import ArrayFile
from clir.storage.home import home
from clir.storage.strings import Strings
from clir.translation.cells import Cells
from clir.translation.keys import KeyIndex, keys_of

KIND, VERSION = "lexicon", 2
SHIPPED = Path(__file__).with_name("lexicons")
PARTS_OF_SPEECH = "arvn"

# The weights of a word's lemmas, where one that is spelled like the word has 1.
SAME_NAME = 4.0  # both have a capital, as Papa and not papa
INFLECTED = 0.5
VERB_FORM = 0.4  # a verb's uses are spread over many more forms than a noun's
RELATIVE = 0.15  # one that only shares the word's stem
VARIANT = 0.6  # the weight of an irregular form or a derivative, beside its lemma
RAREST = 3.8  # the Zipf value that stands for a word of no mass
MOST = 12  # translations of a word
NEGLIGIBLE = 0.02  # of the best translation's weight

_VERB = PARTS_OF_SPEECH.index("v")

Lemmas = dict[int, float]  # the numbers of the lemmas that a word may be a form of, with weights


class MissingLexicon(UnsupportedPair):
    def __init__(self, language: str):
        super().__init__(
            f"no lexicon for {language_name(language)} is installed. "
            f"Run: clir lexicon add {language}"
        )
        self.language = language


def _shared(one: str, other: str) -> int:
    """The length of their common beginning."""
    size = min(len(one), len(other))
    while one[:size] != other[:size]:
        size -= 1
    return size


def closest(form: str, lemmas: Sequence[str]) -> str:
    """The lemma that a regular form belongs to, of those with its stem. All are `plain`."""
    if form in lemmas:
        return form
    return max(lemmas, key=lambda lemma: (_shared(form, lemma), -len(lemma), lemma))


class Lexicon:
    """An open lexicon file. Its parts are read when they are first needed."""

    def __init__(self, path: Path):
        self.path, self._file = path, ArrayFile(path, KIND, VERSION)
        self.language: str = self._file.meta["language"]
        self.credits: list[str] = self._file.meta["credits"]
        self.size: int = self._file.meta["words"]

    @cached_property
    def words(self) -> Strings:
        """The lemmas."""
        return Strings(self._file, "words")

    @cached_property
    def index(self) -> KeyIndex:
        return KeyIndex(self._file, self.words, self.language)

    def array(self, name: str) -> np.ndarray:
        return self._file[name]

    def entries(self, words: Sequence[str]) -> list[Lemmas]:
        """The numbers of the lemmas that each word or phrase may be a form of, with weights."""
        keys = keys_of(words, self.language)
        return [self._entry(word, key) for word, key in zip(words, keys, strict=True)]

    def lemmas(self, words: Sequence[str]) -> list[str]:
        """Each word's likeliest lemma, or "" if it is unknown."""
        rows, senses, shares = self._senses(self.entries(words))
        best = Cells(rows, self._file["sense_words"][senses], shares).merged().best(1)
        found = dict(zip(best.rows.tolist(), self.spell(best.items), strict=True))
        return [found.get(row, "") for row in range(len(words))]

    def masses(self, words: Sequence[str]) -> list[float]:
        """How common each word is, or 0 if it is unknown."""
        return [
            sum([weight * self._word_masses[lemma] for lemma, weight in entry.items()])
            for entry in self.entries(words)
        ]

    def zipfs(self, words: Sequence[str]) -> list[float]:
        """The masses, roughly on the scale of a table's frequencies."""
        return [mass and RAREST + math.log10(1 + mass) for mass in self.masses(words)]

    def variants(self, words: Sequence[str]) -> list[dict[str, float]]:
        """Each lemma's irregular forms and derivatives, with their weights."""
        starts, weights = self._variant_starts.data, self._file["variant_weights"]
        return [
            {}
            if lemma is None
            else {self._variants[n]: weights.item(n) for n in range(*starts[lemma : lemma + 2])}
            for lemma in map(self._varying.get, words)
        ]

    def parts_of_speech(self, words: Sequence[str]) -> list[dict[str, float]]:
        """How likely each word is a noun (n), verb (v), adjective (a) or adverb (r)."""
        rows, senses, shares = self._senses(self.entries(words))
        parts = Cells(rows, self._file["sense_parts"][senses], shares).merged().best(4)
        return parts.dicts([PARTS_OF_SPEECH[part] for part in parts.items.tolist()], len(words))

    def translations(self, words: Sequence[str], target: "Lexicon") -> list[dict[str, float]]:
        """P(target lemma | word), best first. Empty for an unknown word."""
        lemmas = self.paths(self.entries(words), target).best(MOST, NEGLIGIBLE)
        return lemmas.dicts(target.spell(lemmas.items), len(words))

    def paths(self, entries: Sequence[Lemmas], target: "Lexicon") -> Cells:
        """For each word, all the target's lemmas that share a concept with it, and P."""
        rows, senses, shares = self._senses(entries)
        concepts, known = self._file["sense_concepts"][senses], target._file["sense_concepts"]
        origins, members = ranges(known.searchsorted(concepts), known.searchsorted(concepts + 1))
        masses = target._masses[members]
        weights = shares[origins] * masses / np.bincount(origins, masses)[origins]
        lemmas = Cells(rows[origins], target._file["sense_words"][members], weights)
        return lemmas.merged().normalised()

    def with_variants(self, lemmas: Cells) -> Cells:
        """Add the irregular forms and derivatives that a lemma's stem would not find."""
        starts = self._variant_starts
        origins, variants = ranges(starts[lemmas.items], starts[lemmas.items + 1])
        weights = VARIANT * lemmas.weights[origins] * self._file["variant_weights"][variants]
        added = Cells(lemmas.rows[origins], variants + self.size, weights)
        return Cells.joined([lemmas, added])

    def spell(self, numbers: np.ndarray) -> list[str]:
        """The lemmas with these numbers. Variants are numbered after them."""
        words, count, listed = self.words, len(self.words), numbers.tolist()
        spelled = {n: words[n] if n < count else self._variants[n - count] for n in set(listed)}
        return list(map(spelled.__getitem__, listed))

    def _entry(self, word: str, key: str) -> Lemmas:
        typed = lower(word)
        spellings = {lemma: lower(self.words[lemma]) for lemma in self.index[key]}
        bare = fold(typed)
        nearest = main = closest(bare, [*map(fold, spellings.values())]) if spellings else ""
        if (listed := self._forms.find(typed)) >= 0:
            lemma = int(self._file["form_words"][listed])
            spellings[lemma] = lower(self.words[lemma])
            main = fold(spellings[lemma])
        entry: Lemmas = {}
        for lemma, text in spellings.items():
            if typed in (text, folded := fold(text)):
                entry[lemma] = (
                    SAME_NAME if word[0].isupper() and self.words[lemma][0].isupper() else 1.0
                )
            elif folded == main or (folded == nearest and bare.startswith(nearest)):
                entry[lemma] = INFLECTED
        masses = self._word_masses
        total = sum([weight * masses[lemma] for lemma, weight in entry.items()])
        if relatives := [lemma for lemma in spellings if lemma not in entry]:
            weight = RELATIVE * min(1, total / sum([masses[lemma] for lemma in relatives]))
            entry |= dict.fromkeys(relatives, weight)
        return entry

    def _senses(self, entries: Sequence[Lemmas]) -> Cells:
        """Each word's senses, and their shares of its uses."""
        rows, lemmas, weights = Cells.of(entries)
        origins, slots = ranges(self._sense_starts[lemmas], self._sense_starts[lemmas + 1])
        senses, weights = self._file["word_senses"][slots], weights[origins]
        weights[(self._file["sense_parts"][senses] == _VERB) & (weights < 1)] *= VERB_FORM
        return Cells(rows[origins], senses, self._masses[senses] * weights).normalised()

    @cached_property
    def _forms(self) -> Strings:
        return Strings(self._file, "forms")

    @cached_property
    def _variants(self) -> Strings:
        return Strings(self._file, "variants")

    @cached_property
    def _varying(self) -> dict[str, int]:
        """The lemmas that have variants, and their numbers."""
        lemmas = np.flatnonzero(self._file["variant_sizes"])
        return dict(zip(self.words.take(lemmas), lemmas.tolist(), strict=True))

    @cached_property
    def _variant_starts(self) -> np.ndarray:
        return bounds_of(self._file["variant_sizes"])

    @cached_property
    def _masses(self) -> np.ndarray:
        return self._file["sense_masses"].astype(np.float32)

    @cached_property
    def _word_masses(self) -> memoryview:
        return np.bincount(self._file["sense_words"], self._masses).data

    @cached_property
    def _sense_starts(self) -> np.ndarray:
        return bounds_of(self._file["word_sizes"])


def added_path(language: str) -> Path:
    """Where `clir lexicon add` puts a language."""
    return home() / "lexicons" / f"{language}.lexicon"


def lexicon_path(language: str) -> Path | None:
    shipped = SHIPPED / f"{language}.lexicon"
    path = shipped if shipped.exists() else added_path(language)
    return path if path.exists() else None


def installed_languages() -> list[str]:
    folders = SHIPPED, added_path("en").parent
    return sorted({path.stem for folder in folders for path in folder.glob("*.lexicon")})


def open_lexicon(language: str) -> Lexicon:
    """A shipped or added lexicon. Opening it again costs nothing."""
    language = language_code(language)
    if not (path := lexicon_path(language)):
        raise MissingLexicon(language)
    return _opened(path, path.stat().st_mtime_ns)


@cache
def _opened(path: Path, modified: int) -> Lexicon:
    return Lexicon(path)
