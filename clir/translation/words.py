"""Translating word by word: each distinct word of a batch is looked up once."""

from collections.abc import Sequence
from functools import cached_property

from clir.analysis.analyzer import lower
from clir.analysis.languages import language_code
from clir.model import Group, Query, Topic, Vocabulary
from clir.translation.lexicon import Lexicon
from clir.translation.segments import Segmenter, Unit

Evidence = dict[str, float]  # target words and weights, whose sum is the confidence in them


class WordTranslator:
    """Subclasses give `lookup`. A word with no translation is kept as it is.

    With `classic`, all translations go in one flat bag, unweighted.
    """

    trust = 1.0  # beside other translators
    lexicon: Lexicon | None = None  # of the source language, for splitting compounds

    def __init__(self, source: str, target: str, classic: bool = False):
        self.source, self.target = language_code(source), language_code(target)
        self.classic = classic

    def lookup(self, words: Sequence[str], vocabulary: Vocabulary | None) -> list[Evidence]:
        raise NotImplementedError

    def headwords(self) -> list[Sequence[str]]:
        """Sorted keys, by which phrases and the words of unspaced scripts are found."""
        return []

    @cached_property
    def segmenter(self) -> Segmenter:
        return Segmenter(self.source, self.headwords(), self.lexicon)

    def translate(
        self, topics: Sequence[Topic], vocabulary: Vocabulary | None = None
    ) -> list[Query]:
        rows = self.segmenter.units([topic.text for topic in topics])
        words = list({unit.text: None for row in rows for unit in row})
        found = dict(zip(words, map(shares, self.lookup(words, vocabulary)), strict=True))
        return [
            Query(tuple(group for unit in row for group in self._groups(unit, found[unit.text])))
            for row in rows
        ]

    def _groups(self, unit: Unit, translations: dict[str, float]) -> list[Group]:
        span = unit.start, unit.end
        if unit.extra and (self.classic or not translations):
            return []
        if not translations:
            return [Group({lower(unit.text): 1.0}, source=unit.text, span=span, translated=False)]
        bags = [{word: 1.0} for word in translations] if self.classic else [translations]
        return [Group(bag, source=unit.text, span=span) for bag in bags]


class Untranslated(WordTranslator):
    def lookup(self, words: Sequence[str], vocabulary: Vocabulary | None) -> list[Evidence]:
        return [{lower(word): 1.0} if self.source == self.target else {} for word in words]


def shares(evidence: Evidence) -> dict[str, float]:
    """The weights as probabilities, best first."""
    total = sum(evidence.values())
    ranked = sorted(evidence, key=evidence.__getitem__, reverse=True)
    return {word: evidence[word] / total for word in ranked if evidence[word]}
