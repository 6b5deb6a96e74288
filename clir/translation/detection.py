"""Which language some queries are in: naive Bayes on letters, stop words and word frequencies."""

import logging
import math
import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence

from clir.analysis.analyzer import analyzer_for
from clir.languages.codes import language_name
from clir.languages.folding import fold, lower
from clir.languages.profile import profile_for, profiled_languages
from clir.languages.scripts import script_of
from clir.model import ClirError
from clir.storage.strings import Strings
from clir.translation.headwords import UNCOUNTED
from clir.translation.meanings import familiarity, translatable_languages
from clir.translation.request_words import is_empty
from clir.translation.table import own_side

# How likely a word is in a language, by what is known of it there.
STOP_WORD = 3e-3
NO_DICTIONARY = 1e-7  # in its letters, and nothing more can be known
UNLISTED = 5e-9  # a listed word has its own frequency
FOREIGN = 2e-10  # in letters that it does not use
WITHOUT_KANA = 0.3  # for each word: Japanese seldom goes far in Chinese characters alone
NOT_INSTALLED = 0.01  # the prior of a language that has no dictionary here
CERTAIN = 0.9  # the probability at which a language is taken
MOST_WORDS = 120  # that are looked at
MOST_UNACCENTED = 10  # of them are also sought with accents


class UncertainLanguage(ClirError):
    def __init__(self, best: str, second: str):
        super().__init__(
            f"cannot tell the query's language ({language_name(best)}? {language_name(second)}?). "
            f"Name it, as in: --from {best}"
        )
        self.candidates = best, second


def query_language(texts: Sequence[str], default: str | None = None) -> str:
    """The texts' language. Where that is uncertain: `default` or, without one, an error."""
    odds = language_odds(" ".join(texts[:MOST_WORDS]))
    best, second = sorted(odds, key=odds.__getitem__, reverse=True)[:2]
    if odds[best] >= CERTAIN:
        language, reason = best, "detected"
    elif default:
        language, reason = default, "assumed"
    else:
        raise UncertainLanguage(best, second)
    logging.getLogger("clir").info(
        f"Query language: {language_name(language)} ({reason}; --from sets it)."
    )
    return language


def log_likelihoods(text: str, languages: Iterable[str]) -> dict[str, float]:
    """The logarithm of the text's probability in each language."""
    tokens = analyzer_for("und").tokens([text])[0][:MOST_WORDS]
    words = [lower(token.word) for token in tokens if token.word[0].isalpha()]
    installed, logs = translatable_languages(), {}
    for language in languages:
        likelihoods = _likelihoods(words, language, language in installed)
        if any(mark in text for mark in profile_for(language).punctuation):
            likelihoods.append(STOP_WORD / FOREIGN)
        if "HIRAGANA" in profile_for(language).scripts and not re.search("[\u3041-\u30ff]", text):
            likelihoods += [WITHOUT_KANA] * len(words)
        logs[language] = sum(map(math.log, likelihoods))
    return logs


def language_odds(text: str) -> dict[str, float]:
    """The probability that the text is in each language that can be told."""
    installed = translatable_languages()
    profiles = {code: profile_for(code) for code in profiled_languages()}
    # Without a dictionary, a language can be told by its script, or by its stop words and letters.
    told = [code for code, p in profiles.items() if p.told_by_script or p.letters is not None]
    logs = log_likelihoods(text, sorted({*installed, *told}))
    top = max(logs.values())
    odds = {
        language: math.exp(log - top) * (1 if language in installed else NOT_INSTALLED)
        for language, log in logs.items()
    }
    return {language: value / sum(odds.values()) for language, value in odds.items()}


def _likelihoods(words: list[str], language: str, installed: bool) -> list[float]:
    native = [word for word in words if _is_written_in(word, language)]
    likelihoods = [_as_loan(word) for word in words if word not in native]
    if not native:
        return [*likelihoods, FOREIGN]
    zipfs = _zipfs(native, language) if installed else [0.0] * len(native)
    unlisted = UNLISTED if installed else NO_DICTIONARY
    for word, zipf in zip(native, zipfs, strict=True):
        least = STOP_WORD if is_empty(word, language) else unlisted
        likelihoods.append(max(10 ** (zipf - 9), least))
    return likelihoods


def _as_loan(word: str) -> float:
    """Any language borrows Latin names as they are, but seldom accents, and never other scripts."""
    if word.isascii():
        return UNLISTED
    return FOREIGN if word[0] < "\u0370" else FOREIGN**2  # Greek starts there


def _zipfs(words: list[str], language: str) -> list[float]:
    """A table is searched by spelling alone, since the keys of two dozen would be slow to open."""
    if not (side := own_side(language)):
        return familiarity(words, language)
    letters, zipfs = profile_for(language).letters or "", []
    for number, word in enumerate(words):
        cases = word, word.title(), word.upper()
        found = [n for n in map(side.words.find, cases) if n >= 0]
        if not found and word.isascii() and number < MOST_UNACCENTED:
            found = [n for typed in cases[:2] for n in _with_accents(side.words, typed, letters)]
        zipfs.append(max([side.zipf(n) or UNCOUNTED for n in found], default=0.0))
    return zipfs


def _with_accents(words: Strings, typed: str, letters: str) -> list[int]:
    """The words that are typed so without their accents. `words` are sorted."""
    begun = {"": 0}
    for bare in typed:
        options = [bare, *(letter for letter in letters if fold(letter) == bare)]
        places = {b + c: bisect_left(words, b + c, at) for b, at in begun.items() for c in options}
        begun = {b: at for b, at in places.items() if at < len(words) and words[at].startswith(b)}
    return [at for text, at in begun.items() if words[at] == text]


def _is_written_in(word: str, language: str) -> bool:
    scripts, letters = profile_for(language).scripts, profile_for(language).letters
    return script_of(word) in scripts and (
        letters is None or all(c.isascii() or c in letters for c in word)
    )
