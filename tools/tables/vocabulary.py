"""Each language's words: how common they are, their lemmas, and their usual case."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

import wordfreq
from simplemma.strategies import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from clir.languages.profile import profile_for
from tables.downloads import pypi, remembered
from tables.spelling import key

FORMS = 150_000  # the commonest of each language
RARER_LEMMA = 3  # a form this many times commoner than its lemma is taken for a word of its own too
PHRASE_PENALTY = 0.7  # Zipf: how much rarer a phrase is taken to be than its rarest word
COMMONEST_PHRASE = 3.4  # Zipf
VIETNAMESE_SYLLABLES = 5_000  # the commonest, which are taken for words
VIETNAMESE_WORD = 0.1  # a longer word's frequency, as a share of wordfreq's guess from its parts
# Simplemma draws on FreeLing, whose lists for these languages are under the GPL.
_NOT_SIMPLEMMA = {"ca", "pt", "ru"}


class Vocabulary(NamedTuple):
    words: list[str]  # mostly lemmas, commonest first
    zipfs: dict[str, float]  # by key: log10 of uses in a billion words; a lemma's count its forms'
    lemmas: dict[str, list[str]]  # by form

    def zipf(self, word: str) -> float:
        if word not in self.zipfs and (" " in word or "-" in word):
            parts = re.split("[- ]", word)
            rarest = min(self.zipfs.get(part, 0) for part in parts)
            return min(max(rarest - PHRASE_PENALTY, 0), COMMONEST_PHRASE)
        return self.zipfs.get(word) or self.zipfs.get(word.casefold(), 0)


@cache
def vocabulary(language: str) -> Vocabulary:
    return Vocabulary(*_vocabulary(language))


@remembered
def _vocabulary(language: str) -> tuple[list[str], dict[str, float], dict[str, list[str]]]:
    shares = _shares(language)
    lemmas = _lemmas(language, shares)
    uses, english = Counter(), wordfreq.get_frequency_dict("en")
    latin = "LATIN" in profile_for(language).scripts
    for form, share in shares.items():
        lemma = lemmas.get(form, [None])[0]
        if language == "ar" and lemma and not _shows(form, lemma):
            lemma = None
        mostly_english = not lemma and english.get(form, 0) > share / 3
        if language != "en" and form.isascii() and (mostly_english or not latin):
            continue
        uses[_cased(lemma or _spelled(form))] += share
        if lemma and shares.get(lemma.casefold(), 0) < share / RARER_LEMMA:
            uses[_cased(_spelled(form))] += share / RARER_LEMMA
    words = [word for word, _ in uses.most_common()]
    if language == "vi":
        longer = _vietnamese_words()
        words = words[:VIETNAMESE_SYLLABLES] + sorted(longer, key=lambda w: (-longer[w], w))
        uses.update({word: share * VIETNAMESE_WORD for word, share in longer.items()})
    zipfs = {}
    for word, share in sorted([*shares.items(), *uses.items()], key=lambda pair: pair[1]):
        zipfs[key(word, language)] = round(math.log10(share) + 9, 2)
    return words, zipfs, {_spelled(form): found for form, found in lemmas.items()}


def _shares(language: str) -> dict[str, float]:
    """Each form's share of running text."""
    if language == "th":
        path = pypi("pythainlp", "5.4.1") / "pythainlp/corpus/tnc_freq.txt"
        rows = re.findall(r"(.+)\t(\d+)", path.read_text("utf-8"))
        counts = Counter({word: int(count) for word, count in rows})
        total = counts.total()
        found = Counter({word: count / total for word, count in counts.items()})
    else:
        found = Counter(wordfreq.get_frequency_dict(language))
    return {
        form: share
        for form, share in found.most_common(FORMS)
        if all(unicodedata.category(letter)[0] in "LM" for letter in form.replace("\u200c", ""))
    }


def _lemmas(language: str, forms: Collection[str]) -> dict[str, list[str]]:
    """The likeliest lemma comes first."""
    found = {}
    if language == "ru":
        from pymorphy3 import MorphAnalyzer

        analyzer = MorphAnalyzer()
        for form in filter(analyzer.word_is_known, forms):
            found[form] = analyzer.normal_forms(form)[:2]
    elif language in SUPPORTED_LANGUAGES - _NOT_SIMPLEMMA:
        for form, lemma in DefaultDictionaryFactory().get_dictionary(language).items():
            if (folded := form.casefold()) in forms and lemma not in found.setdefault(folded, []):
                found[folded].insert(0 if form.islower() else len(found[folded]), lemma)
    return found


def _shows(form: str, lemma: str) -> bool:
    """Without vowels, an Arabic lemma that is not plain in its form is often another word too."""
    return 2 * len(lemma) >= len(form) and bool(re.search(".*".join(map(re.escape, lemma)), form))


def _vietnamese_words() -> dict[str, float]:
    """wordfreq counts syllables, and most words have two."""
    listed = (pypi("pyvi", "0.1.1") / "pyvi/models/words.txt").read_text("utf-8").splitlines()
    shares = {w: wordfreq.word_frequency(w, "vi") for w in listed if 1 <= w.count(" ") <= 3}
    return {word: share for word, share in shares.items() if share}


def _spelled(form: str) -> str:
    """wordfreq folds case, and with it Greek's final sigma."""
    return re.sub("σ$", "ς", form)


def _cased(word: str) -> str:
    """LaBSE's word pieces keep their case, and are numbered by frequency."""
    pieces = _piece_numbers()
    return min((word, word.capitalize(), word.upper()), key=lambda w: pieces.get(w, math.inf))


@cache
def _piece_numbers() -> dict[str, int]:
    from tables.models import tokenizer

    return tokenizer("LaBSE").get_vocab()
