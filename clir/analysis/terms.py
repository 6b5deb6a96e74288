"""What a single word is in an index. Each word has three things, from the widest to the narrowest:

    word     term   variant  form
    Años     anos   añ       años
    ano      ano             ano
    WHO             WHO      who

The *term* is its stem without case or accents, or nothing for a stop word. The *variant* tells it
from other words of that term: by its accents, where they make another word, or as an acronym that
is spelled like a stop word. The *form* is the word itself, in one of its equivalent spellings.
"""

import re
import string
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import filterfalse

import numpy as np
from xxhash import xxh3_64_hexdigest, xxh3_64_intdigest

from clir.analysis.stemming import WordStemmer
from clir.languages.codes import language_code
from clir.languages.folding import fold, lower
from clir.languages.profile import profile_for

VERSION = 2  # of the rules in this folder and in folding.py; raise it when any term would change

_THOUSANDS = re.compile(r"[.,](?=(?:\d\d,)*\d{3}(?!\d))")  # also as India writes them: 1,00,000


def hashes_of(terms: Sequence[str]) -> np.ndarray:
    """Matrices and indexes know a term by this alone."""
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, terms)), np.uint64, len(terms))


class WordRules:
    """One language's rules for single words. `stop_words` replaces the list in its profile."""

    def __init__(self, language: str, stop_words: Iterable[str] | None = None):
        self.language = language_code(language)
        self.profile = profile = profile_for(self.language)
        pairs = [pair.split(">") for pair in profile.respellings]
        self._respelled_letters = {ord(old): new for old, new in pairs if len(old) == 1}
        self._respelled_runs = [(old, new) for old, new in pairs if len(old) > 1]
        self._has_dotless_i = "ı" in (profile.letters or "")
        self._respells_ascii = self._has_dotless_i or any(old.isascii() for old, _ in pairs)
        self._stemmer = WordStemmer(profile)
        self._homographs = frozenset(profile.homographs)
        self._all_homographs = "*" in self._homographs
        if stop_words is None:
            self.stop_words = frozenset(profile.stop_words)
        else:
            given = list(stop_words)
            self.stop_words = frozenset([*self.lowered(given), *self.plain(given)])

    @cached_property
    def fingerprint(self) -> str:
        """Differs wherever some text might give other terms. Stored with all that holds terms."""
        p, stemmer = self.profile, self._stemmer
        parts = (
            (VERSION, unicodedata.unidata_version, sorted(self.stop_words)),
            (p.letters, p.respellings, p.homographs, p.stemmer, p.accented_endings, p.stemming),
            (stemmer.version, stemmer.stems([*p.stop_words])),  # a release may misstate its version
        )
        return xxh3_64_hexdigest(repr(parts).encode())

    def lowered(self, texts: Sequence[str]) -> list[str]:
        """Each text without case, and in the language's one spelling. Accents stay."""
        if self._respells_ascii:
            return list(map(self._respell, texts))
        return _beyond_ascii(self._respell, [t.lower() if t.isascii() else t for t in texts])

    def plain(self, texts: Sequence[str]) -> list[str]:
        """`lowered`, and without accents."""
        return self.bare(self.lowered(texts))

    def bare(self, lowered: list[str]) -> list[str]:
        """Texts that are already lowered, without accents."""
        return _beyond_ascii(fold, lowered)

    def terms(self, words: Sequence[str]) -> list[str]:
        """The term of each single word, or "" for a stop word."""
        lowered, stop_words = self.lowered(words), self.stop_words
        stems = self._stemmer.stems(self.bare(lowered))
        if self.profile.stemmer:  # which may have put accents in
            stems = self.bare(stems)
        return [
            "" if word in stop_words else stem if stem.isalpha() else _tidy(stem)
            for word, stem in zip(lowered, stems, strict=True)
        ]

    def variants(self, words: Sequence[str], terms: Sequence[str] | None = None) -> list[str]:
        """The variant of each word: "" for nearly all. Passing their `terms` saves time."""
        terms = self.terms(words) if terms is None else terms
        variants = [
            "" if term or not word.isupper() else fold(lower(word)).upper()
            for word, term in zip(words, terms, strict=True)
        ]
        if self._homographs:
            chosen = [n for n, term in enumerate(terms) if self.has_homographs(term)]
            for n, form in zip(chosen, self._accented([words[n] for n in chosen]), strict=True):
                variants[n] = form[: len(terms[n])].rstrip(string.printable)
        return variants

    def forms(self, words: Sequence[str]) -> list[str]:
        """The form of each word. It keeps the language's own accents, unless it is a stop word."""
        stop_words = self.stop_words
        return [
            fold(form) if form in stop_words else form if form.isalpha() else _tidy(form)
            for form in self._accented(words)
        ]

    def slots(self, words: Sequence[str]) -> list[tuple[str, str, str]]:
        """The three slots of a key that each word fits."""
        terms = self.terms(words)
        rows = zip(terms, self.variants(words, terms), self.forms(words), strict=True)
        return [(term, f"{term}|{variant}", f"{term}={form}") for term, variant, form in rows]

    def has_homographs(self, term: str) -> bool:
        """Whether accents tell apart different words of this term."""
        return term in self._homographs or (self._all_homographs and term.isalpha())

    def _accented(self, words: Sequence[str]) -> list[str]:
        return _beyond_ascii(
            lambda text: fold(text, self.profile.letters or ""), self.lowered(words)
        )

    def _respell(self, text: str) -> str:
        if self._has_dotless_i:  # whose capital is I, while that of i is İ
            text = unicodedata.normalize("NFC", text).replace("I", "ı")
        text = lower(text)
        if self._respelled_letters:
            text = text.translate(self._respelled_letters)
        for old, new in self._respelled_runs:
            text = text.replace(old, new)
        return text


def _beyond_ascii(change: Callable[[str], str], texts: list[str]) -> list[str]:
    """The texts, with those that are not ASCII changed. They are joined, for speed."""
    others = list(filterfalse(str.isascii, texts))
    if not others:
        return texts
    parts = change("\0".join(others)).split("\0")
    changed = iter(parts) if len(parts) == len(others) else map(change, others)
    return [text if text.isascii() else next(changed) for text in texts]


def _tidy(term: str) -> str:
    """Write 1.000,5 and 1,000.5 alike, and drop what would be taken for the syntax of a key."""
    if "." in term or "," in term:
        term = _THOUSANDS.sub("", term).replace(",", ".").strip(".")
    return term.replace(" ", "")
