"""A language's words and their senses. Two lexicons meet at the concepts that they share.

A sense joins a word to a concept, and its mass estimates how often the word is used for it. So one
table gives P(concept | word) in the source language and P(word | concept) in the target.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from os.path import commonprefix
from pathlib import Path

import numpy as np

from clir.analysis.analyzer import Analyzer, fold, lower
from clir.analysis.languages import language_code, language_name
from clir.model import ClirError
from clir.storage.arrays import ArrayFile
from clir.storage.home import home
from clir.storage.strings import Strings

KIND, VERSION = "lexicon", 1
SHIPPED = Path(__file__).with_name("lexicons")
PARTS_OF_SPEECH = "arvn"

RELATIVE = 0.15  # the weight of a lemma that only shares its stem with the word
MOST_TRANSLATIONS = 12
NEGLIGIBLE = 0.01


class MissingLexicon(ClirError):
    def __init__(self, language: str):
        super().__init__(
            f"no lexicon for {language_name(language)} is installed. "
            f"Run: clir lexicon add {language}"
        )
        self.language = language


class Speller:
    """Files lemmas under keys that most of their inflections share."""

    def __init__(self, language: str):
        self._analyzer = Analyzer(language, stop_words=())

    def keys(self, texts: Sequence[str]) -> list[str]:
        split = [text.replace("-", " ").split() for text in texts]
        stems = iter(self._analyzer.terms([word for words in split for word in words]))
        return [" ".join([next(stems) for _ in words]) for words in split]


def plain(text: str) -> str:
    """Without case or accents."""
    return fold(lower(text))


def closest(form: str, lemmas: Sequence[str]) -> str:
    """The lemma that a regular form belongs to, of those with its stem. All are `plain`."""
    return max(lemmas, key=lambda lemma: (len(commonprefix([form, lemma])), -len(lemma), lemma))


class Lexicon:
    """An open lexicon file. Its parts are read when they are first needed."""

    def __init__(self, path: Path):
        self.path, self._file = path, ArrayFile(path, KIND, VERSION)
        self.language: str = self._file.meta["language"]
        self.credits: list[str] = self._file.meta["credits"]
        self.speller = Speller(self.language)

    @cached_property
    def words(self) -> Strings:
        """The lemmas, in the order of their keys."""
        return Strings(self._file, "words")

    @cached_property
    def keys(self) -> Strings:
        return Strings(self._file, "keys")

    def array(self, name: str) -> np.ndarray:
        return self._file[name]

    def entries(self, words: Sequence[str]) -> list[dict[int, float]]:
        """The numbers of the lemmas that each word or phrase may be a form of, with weights."""
        keys = self.speller.keys(words)
        return [self._entry(word, key) for word, key in zip(words, keys, strict=True)]

    def lemmas(self, words: Sequence[str]) -> list[str]:
        """Each word's likeliest lemma, or "" if it is unknown."""
        return [
            self.words[max(entry, key=lambda n: (entry[n], self._word_masses[n]))] if entry else ""
            for entry in self.entries(words)
        ]

    def parts_of_speech(self, words: Sequence[str]) -> list[dict[str, float]]:
        """How likely each word is a noun (n), verb (v), adjective (a) or adverb (r)."""
        rows, senses, shares = self._senses(self.entries(words))
        parts = self._file["sense_parts"][senses]
        return [
            {PARTS_OF_SPEECH[part]: share for part, share in row}
            for row in _best(rows, parts, shares, len(words))
        ]

    def translations(self, words: Sequence[str], target: "Lexicon") -> list[dict[str, float]]:
        """P(target lemma | word), best first. Empty for an unknown word."""
        return [
            {target.words[lemma]: p for lemma, p in row}
            for row in self.paths(self.entries(words), target)
        ]

    def paths(
        self, entries: Sequence[dict[int, float]], target: "Lexicon", prune: bool = True
    ) -> list[list[tuple[int, float]]]:
        """For each entry, the numbers of the target's lemmas that share a concept, with P."""
        rows, senses, shares = self._senses(entries)
        concepts, known = self._file["sense_concepts"][senses], target._file["sense_concepts"]
        origins, members = _ranges(known.searchsorted(concepts), known.searchsorted(concepts + 1))
        masses = target._masses[members]
        weights = shares[origins] * masses / np.bincount(origins, masses)[origins]
        lemmas = target._file["sense_words"][members]
        return _best(rows[origins], lemmas, weights, len(entries), prune)

    def irregular_forms(self, lemma: int) -> list[str]:
        """The lemma's inflections that stem differently, such as "won" for "win"."""
        return [self._forms[form] for form in self._irregular.get(lemma, ())]

    def _entry(self, word: str, key: str) -> dict[int, float]:
        form, number = plain(word), self.keys.find(key)
        numbers = range(*self._key_starts[number : number + 2]) if number >= 0 else ()
        spellings = {lemma: plain(self.words[lemma]) for lemma in numbers}
        if (listed := self._forms.find(form)) >= 0:
            lemma = int(self._file["form_words"][listed])
            main = spellings[lemma] = plain(self.words[lemma])
        elif len(spellings) > 1:
            main = closest(form, list(spellings.values()))
        else:
            return dict.fromkeys(spellings, 1.0)
        return {n: 1.0 if text in (form, main) else RELATIVE for n, text in spellings.items()}

    def _senses(self, entries: Sequence[dict[int, float]]) -> tuple[np.ndarray, ...]:
        """The senses of each entry: its row, the sense's number, and its share of the row."""
        rows = np.repeat(np.arange(len(entries)), [len(entry) for entry in entries])
        lemmas = np.array([lemma for entry in entries for lemma in entry], np.int64)
        weights = np.array([weight for entry in entries for weight in entry.values()])
        origins, slots = _ranges(self._sense_starts[lemmas], self._sense_starts[lemmas + 1])
        senses, rows = self._file["word_senses"][slots], rows[origins]
        masses = self._masses[senses] * weights[origins]
        return rows, senses, masses / np.bincount(rows, masses)[rows]

    @cached_property
    def _forms(self) -> Strings:
        return Strings(self._file, "forms")

    @cached_property
    def _irregular(self) -> dict[int, list[int]]:
        forms, lemmas = self._file["irregular"], {}  # type: ignore[var-annotated]
        for form, lemma in zip(forms.tolist(), self._file["form_words"][forms].tolist()):
            lemmas.setdefault(lemma, []).append(form)
        return lemmas

    @cached_property
    def _masses(self) -> np.ndarray:
        return self._file["sense_masses"].astype(np.float32)

    @cached_property
    def _word_masses(self) -> np.ndarray:
        return np.bincount(self._file["sense_words"], self._masses)

    @cached_property
    def _key_starts(self) -> memoryview:
        return _starts(self._file["key_sizes"]).data

    @cached_property
    def _sense_starts(self) -> np.ndarray:
        return _starts(self._file["word_sizes"])


def _starts(sizes: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def _ranges(starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """All the numbers of some ranges, and which range each is from."""
    sizes = stops - starts
    origins = np.repeat(np.arange(len(sizes)), sizes)
    return origins, np.arange(len(origins)) + (stops - np.cumsum(sizes))[origins]


def _best(
    rows: np.ndarray, items: np.ndarray, weights: np.ndarray, count: int, prune: bool = True
) -> list[list[tuple[int, float]]]:
    """Each row's items with their shares of its weight, largest first."""
    cells, places = np.unique(rows << 32 | items, return_inverse=True)
    rows, weights = cells >> 32, np.bincount(places, weights)
    shares = weights / np.bincount(rows, weights)[rows]
    order = np.lexsort((-shares, rows))
    if prune:
        ranks = np.arange(len(rows)) - rows.searchsorted(rows)
        order = order[(ranks < MOST_TRANSLATIONS) & (shares[order] >= NEGLIGIBLE)]
    pairs = list(zip((cells[order] & 0xFFFFFFFF).tolist(), shares[order].tolist(), strict=True))
    bounds = rows[order].searchsorted(np.arange(count + 1)).tolist()
    return [pairs[bounds[row] : bounds[row + 1]] for row in range(count)]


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
