"""Cuts topics into what a dictionary can translate: words, terms and parts of compounds."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from clir.analysis.analyzer import LONGEST_ACRONYM, Token, analyzer_for
from clir.languages.folding import lower
from clir.runtime.memo import Memo
from clir.translation.cutting import Span, compound_parts, cost_of, likeliest_cut
from clir.translation.keys import keys_of

if TYPE_CHECKING:
    from clir.translation.word_by_word import WordTranslator

# Thai and Lao, Burmese, Khmer, Japanese, Chinese, and Korean, whose words carry their particles.
_UNSPACED_RUN = re.compile(
    "[\u0e01-\u0e45\u0e47-\u0e4e\u0e80-\u0eff\u1000-\u109f\u1780-\u17d3"
    "\u3005\u3041-\u30fa\u30fc\u3400-\u9fff\uff66-\uff9f\uac00-\ud7a3]+"
)
LONGEST_PHRASE = 6  # words
UNKNOWN_LETTER = 9.0  # the cost of a letter that is in no word: see cutting.py
UNKNOWN_SYLLABLE = 13.0  # and of a Chinese or Korean character
PARTICLE = 6.0  # the Zipf value of a function word
NAME_PIECES = 7  # the most that a name in an unspaced script may be cut into
SCRAP = 3  # letters; a longer piece is seldom part of a name. For syllables it is one
COMMON = 4.8  # the Zipf value of a word that is none either, unless it is one character


class Unit(Struct, frozen=True, gc=False):
    """A stretch of a topic. A `whole` is a term or a compound, whose parts are units too."""

    text: str
    start: int
    end: int
    sought: str  # what to look up: the text, or a term's words as the dictionary has them
    capitalised: bool = False  # and not just because a sentence starts
    whole: bool = False
    phrase: bool = False  # a whole that is only a candidate, and goes if it has no translation
    sounded: bool = False  # a phrase that no dictionary lists, but that may spell a name


def searched_form(word: str) -> str:
    """A word as it is searched for. Only an acronym needs its capitals."""
    return word if word.isupper() and len(word) <= LONGEST_ACRONYM else lower(word) or word


class Segmenter:
    """The first of the `sources` that has headwords is asked for frequencies and lemmas.

    With `sounds`, scraps of words in an unspaced script are also offered together, as names.
    """

    def __init__(
        self, language: str, sources: Sequence["WordTranslator"] = (), sounds: bool = False
    ):
        self._language, self._analyzer, self._sounds = language, analyzer_for(language), sounds
        self._profile = self._analyzer.profile
        self._headwords = [keys for source in sources for keys in source.headwords()]
        if not self._headwords:
            return
        self._source = next(source for source in sources if source.headwords())
        empty = [*self._profile.function_words, *self._profile.stop_words]
        self._particles = set(keys_of([word.replace("_", " ") for word in empty], language))
        self._headwords.append(sorted(self._particles))  # or they would stick to unknown words
        self._readings = Memo(self._read)
        self._zipfs = Memo(self._source.zipfs)
        self._parts = Memo(lambda words: compound_parts(words, language, self._zipfs))
        self._next = lru_cache(100_000)(partial(_following, self._headwords))
        self._after = lru_cache(100_000)(partial(_words_after, self._headwords))

    def units(self, texts: Sequence[str], stop_words: bool = False) -> list[list[Unit]]:
        """Each text's units in order, the longer first. Stop words come only if asked for."""
        rows = self._analyzer.tokens(texts)
        # Capitals mark no names in a shouted text, nor in German, which gives them to every noun.
        uninformative = [self._profile.capitalises_nouns or text.isupper() for text in texts]
        units = [
            [
                Unit(text[start:end], start, end, word, word[0].isupper() and not (first or plain))
                for word, term, start, end, first in row
                if term or stop_words
            ]
            for text, row, plain in zip(texts, rows, uninformative, strict=True)
        ]
        if not self._headwords:
            return units
        words = list({token.word: None for row in rows for token in row})
        readings = dict(zip(words, self._readings(words), strict=True))
        parts = (
            dict(zip(words, self._parts(words), strict=True)) if self._profile.compounding else {}
        )
        for text, row, found in zip(texts, rows, units, strict=True):
            if not text.isascii() and _UNSPACED_RUN.search(text):
                found[:] = [unit for unit in found if not _UNSPACED_RUN.match(unit.text)]
                found += self._unspaced(text)
            elif parts:
                found[:] = [piece for unit in found for piece in _split(unit, parts[unit.sought])]
            found += self._phrases(text, row, readings)
            found.sort(key=lambda unit: (unit.start, -unit.end))
        return units

    def _read(self, words: list[str]) -> list[dict[str, str]]:
        """Each word under its key, and under theirs those of its lemmas that have another."""
        rows = [[w, *some[:2]] for w, some in zip(words, self._source.lemmas(words), strict=True)]
        keys = iter(keys_of([text for row in rows for text in row], self._language))
        readings: list[dict[str, str]] = [{} for _ in words]
        for reading, row in zip(readings, rows, strict=True):
            for text in row:
                reading.setdefault(next(keys), text)
        return readings

    def _phrases(
        self, text: str, tokens: list[Token], readings: dict[str, dict[str, str]]
    ) -> Iterator[Unit]:
        """The multiword entries that start at each word, in any inflection."""
        after = self._after
        for first, (token, second) in enumerate(pairwise(tokens)):
            begun, content = readings[token.word], int(bool(token.term))
            for key in begun:
                if not after(key).keys().isdisjoint(readings[second.word]):
                    break
            else:
                continue
            for last in tokens[first + 1 : first + LONGEST_PHRASE]:
                steps = [
                    (f"{key} {next_key}", f"{words} {word}", after(key)[next_key])
                    for key, words in begun.items()
                    for next_key, word in readings[last.word].items()
                    if next_key in after(key)
                ]
                if not steps or last.start < token.end:  # bigrams overlap
                    break
                begun, content = {key: words for key, words, _ in steps}, content + bool(last.term)
                # "la paz" is not La Paz, but Vietnamese makes words of any syllables.
                named = last.word.istitle() and token.word.istitle()
                enough = 1 if named or "*" in self._profile.homographs else 2
                listed = [words for _, words, ends in steps if ends]
                if listed and content >= enough:
                    start, end = token.start, last.end
                    yield Unit(text[start:end], start, end, listed[0], whole=True, phrase=True)

    def _unspaced(self, text: str) -> Iterator[Unit]:
        for run in _UNSPACED_RUN.finditer(text):
            letters = self._analyzer.plain(list(run[0]))
            listed: dict[Span, str] = {}
            for start in range(len(letters)):
                key = ""
                for end in range(start, len(letters)):
                    if not (found := self._next(key := key + letters[end])).startswith(key):
                        break
                    if found == key:
                        listed[start, end + 1] = key
            zipfs = dict(zip(listed, self._zipfs([run[0][a:b] for a, b in listed]), strict=True))
            zipfs |= {span: PARTICLE for span, key in listed.items() if key in self._particles}
            syllabic = run[0] >= "\u3400" and self._profile.scripts[0] != "HIRAGANA"
            costs = {span: cost_of(zipf) for span, zipf in zipfs.items()}
            pieces = likeliest_cut(
                len(letters), costs, UNKNOWN_SYLLABLE if syllabic else UNKNOWN_LETTER
            )
            spans = [(span, False) for span in pieces]
            if self._sounds:
                spans += [(span, True) for span in _possible_names(pieces, zipfs, syllabic)]
            for (start, end), name in spans:
                word, at = run[0][start:end], run.start()
                yield Unit(word, at + start, at + end, word, name, name, name, name)


def _following(headwords: list[Sequence[str]], key: str) -> str:
    """The first key of any dictionary that is not before this one."""
    places = [(keys, bisect_left(keys, key)) for keys in headwords]
    return min([keys[at] for keys, at in places if at < len(keys)], default="")


def _words_after(headwords: list[Sequence[str]], key: str) -> dict[str, bool]:
    """The keys that follow this one within a headword, and whether a headword ends with each."""
    found: dict[str, bool] = {}
    for keys in headwords:
        at = bisect_left(keys, lead := f"{key} ")
        while at < len(keys) and keys[at].startswith(lead):
            word, _, more = keys[at][len(lead) :].partition(" ")
            found[word], at = found.get(word) or not more, at + 1
    return found


def _possible_names(pieces: list[Span], zipfs: dict[Span, float], syllabic: bool) -> Iterator[Span]:
    """A dictionary cuts an unknown name into scraps: short or rare words, and unknown letters."""
    short = 1 if syllabic else SCRAP
    scraps = [b - a <= short or zipfs.get((a, b), 0) < COMMON for a, b in pieces]
    for first in range(len(pieces)):
        for last in range(first, min(first + NAME_PIECES, len(pieces))):
            if not scraps[last]:
                break
            if last > first:
                yield pieces[first][0], pieces[last][1]


def _split(unit: Unit, parts: list[tuple[int, int, str]]) -> list[Unit]:
    if len(unit.text) != len(unit.sought):  # its letters were normalised, so places are unknown
        return [unit]
    pieces = [Unit(unit.text[a:b], unit.start + a, unit.start + b, word) for a, b, word in parts]
    return [replace(unit, whole=bool(parts)), *pieces]
