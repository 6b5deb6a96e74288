"""Finds a word's entries in a table: by spelling, lemma or stem, or with its affixes cut off."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from clir.analysis.analyzer import analyzer_for
from clir.runtime.memo import Memo
from clir.translation.evidence import Evidence, Pruning, add
from clir.translation.keys import keys_of
from clir.translation.table import Side

# Where a word's own entries are less sure than SURE, the best of these fills in, trusted this much.
SURE = 0.85
SAME_STEM = 0.75
WITHOUT_AFFIX = 0.9
SHORTENED = 0.5  # for a word cut short by one letter
EACH_LETTER = 0.85  # and for each further one
LEAST_KEPT = 0.6  # the share of its letters that a word keeps when it is cut short
SHORTEST = 4  # letters, likewise
LONGEST = 40
# The weights of several entries that a word may be meant for, where its own has 1.
LEMMA = 0.45  # one that it is a form of
OTHER_CASE = 0.3  # papa, for Papa
OTHER_ACCENTS = 0.3  # papá, for papa
COMMONNESS = 1.5  # for each step of Zipf's scale
NEARNESS = 4  # the power of the share of letter pairs, for one that only has its stem
RELATIVES = 5  # of those, the nearest count
UNCOUNTED = 1.5  # the Zipf value of a listed word that has none


class _Namesakes(NamedTuple):
    """The listed words that have the stem of the one sought, by their numbers."""

    spelled: dict[int, float]  # those that are that very word, and how like it each is
    entries: dict[int, float]  # the rows that those stand for, and their weights
    relatives: dict[int, str]  # the others, in lower case


class Headwords:
    def __init__(self, side: Side, pruning: Pruning | None = None):
        self._side, self._pruning, self._analyzer = side, pruning, analyzer_for(side.language)
        profile, self._namesakes = self._analyzer.profile, Memo(self._find_namesakes, 50_000)
        self._prefixes = ["", *profile.prefixes]
        self._suffixes = [("", ""), *(suffix.partition(">")[::2] for suffix in profile.suffixes)]

    def translations(self, words: Sequence[str], strict: bool = False) -> list[Evidence]:
        """With `strict`, no word is taken for one that only begins as it does."""
        namesakes = self._namesakes(words)
        found = [self._mixed(some.entries) for some in namesakes]
        least = 1e-9 if self._pruning else SURE  # what pruning leaves of a row is all that it gets
        unsure = [n for n in range(len(words)) if sum(found[n].values()) < least]
        strict |= self._analyzer.profile.compounding  # there it is split instead
        tried = [
            [
                *self._without_affixes(words[n]),
                *(() if strict or found[n] else _shortened(words[n])),
            ]
            for n in unsure
        ]
        others = iter(self._namesakes([rest for some in tried for rest, _ in some]))
        for n, some in zip(unsure, tried, strict=True):
            options = list(self._by_stem(words[n], namesakes[n], 1.0))
            for (rest, trust), theirs in zip(some, others, strict=False):
                options += [(trust, self._mixed(theirs.entries))] if theirs.entries else []
                options += () if found[n] else self._by_stem(rest, theirs, trust)
            if options:
                trust, best = max(options, key=lambda one: one[0] * sum(one[1].values()))
                add(found[n], best, trust * (1 - sum(found[n].values())))
        return found

    def zipfs(self, words: Sequence[str], by_stem: bool = False) -> list[float]:
        """How common each word is, or 0 if it is not listed. One found `by_stem` is much rarer."""
        zipf, found = self._side.zipf, []
        for word, some in zip(words, self._namesakes(words), strict=True):
            values = [zipf(n) or UNCOUNTED for n in some.spelled]
            if by_stem and not values and len(word) > SHORTEST:
                values = [max(zipf(n) - UNCOUNTED, UNCOUNTED) for n in some.relatives]
            found.append(max(values, default=0.0))
        return found

    def lemmas(self, words: Sequence[str]) -> list[list[str]]:
        """The headwords that each word is, or is a form of, the likeliest first."""
        entries = (some.entries for some in self._namesakes(words))
        ranked = (sorted(rows, key=rows.__getitem__, reverse=True) for rows in entries)
        return [[self._side.words[row] for row in rows] for rows in ranked]

    def _by_stem(
        self, word: str, namesakes: _Namesakes, trust: float
    ) -> Iterator[tuple[float, Evidence]]:
        """The other words with its stem, trusted by the pairs of letters that they share."""
        if not namesakes.relatives:
            return
        pairs, likenesses = set(pairwise(word.lower())), {}
        for number, text in namesakes.relatives.items():
            shared = len(pairs & (theirs := set(pairwise(text))))
            likenesses[number] = (shared + 1) / (len(pairs) + len(theirs) - shared + 1)
        nearest = sorted(likenesses, key=likenesses.__getitem__, reverse=True)[:RELATIVES]
        entries = self._entries({number: likenesses[number] ** NEARNESS for number in nearest})
        if " " not in word:
            trust *= min(SAME_STEM, likenesses[nearest[0]])
        yield trust, self._mixed(entries)

    def _find_namesakes(self, words: list[str]) -> list[_Namesakes]:
        side, analyzer = self._side, self._analyzer
        numbers = [side.index[key] if key else [] for key in keys_of(words, side.language)]
        flat = np.fromiter(chain.from_iterable(numbers), np.int64)
        texts = [word.replace("\n", " ") for word in words] + side.words.take(flat)
        lowered = analyzer.lowered(texts)
        rows = zip(texts, lowered, analyzer.bare(lowered), strict=True)
        tonal, found = "*" in analyzer.profile.homographs, []
        for (word, typed, bare), some in zip(list(islice(rows, len(words))), numbers, strict=True):
            spelled, relatives = {}, {}
            for number, (text, own, plain) in zip(some, rows, strict=False):
                if tonal and bare != typed != own:
                    continue
                if plain != bare:
                    relatives[number] = text.lower()
                    continue
                likeness = 1.0 if own == typed else OTHER_ACCENTS
                if text != word:
                    likeness *= OTHER_CASE ** (text[0].isupper() != word[0].isupper())
                    likeness *= OTHER_CASE ** (2 * (text.isupper() != word.isupper()))  # OMS
                spelled[number] = likeness
            found.append(_Namesakes(spelled, self._entries(spelled), relatives))
        return found

    def _entries(self, likenesses: dict[int, float]) -> dict[int, float]:
        side, entries = self._side, dict[int, float]()
        for number, likeness in likenesses.items():
            for row in number, *side.lemmas(number):
                if side.is_headword(row):
                    weight = likeness * COMMONNESS ** side.zipf(row) * (row == number or LEMMA)
                    if weight > entries.get(row, 0):
                        entries[row] = weight
        return entries

    def _row(self, row: int) -> Evidence:
        found = self._side.translations(row)
        return self._pruning.of(found) if self._pruning else found

    def _mixed(self, entries: dict[int, float]) -> Evidence:
        """The entries' translations as one, which is as sure as they are on average."""
        if len(entries) == 1:
            return self._row(*entries)
        rows = [(self._row(row), weight) for row, weight in entries.items()]
        # A sure entry counts for more than a doubtful one.
        rows = [(row, weight * sum(row.values())) for row, weight in rows if row]
        total, mixed = sum([weight for _, weight in rows]), Evidence()
        for row, weight in rows:
            add(mixed, row, weight / total)
        return mixed

    def _without_affixes(self, word: str) -> Iterator[tuple[str, float]]:
        suffixes = [pair for pair in self._suffixes if word.endswith(pair[0])]
        for prefix in filter(word.startswith, self._prefixes):
            for suffix, ending in suffixes:
                if cut := len(prefix) + len(suffix):
                    rest = word[len(prefix) : len(word) - len(suffix)] + ending
                    if (len(rest) > 1 or rest >= "\u3400") and len(word) > cut:
                        yield rest, WITHOUT_AFFIX * EACH_LETTER ** (cut / 3)


def _shortened(word: str) -> Iterator[tuple[str, float]]:
    """For want of the language's own affixes: the word's beginnings, and its long endings."""
    if len(word) < LONGEST and " " not in word:
        for size in range(max(SHORTEST, round(LEAST_KEPT * len(word))), len(word)):
            yield word[:size], SHORTENED * EACH_LETTER ** (len(word) - size - 1)
            if size > SHORTEST + 1 and word.islower():
                yield word[-size:], SHORTENED * EACH_LETTER ** (len(word) - size)
