"""Translating word by word: each distinct word of a batch is looked up once."""

from collections.abc import Sequence

from clir.analysis.analyzer import analyzer_for, lower
from clir.analysis.languages import language_code
from clir.model import Group, Query, Topic, Vocabulary

Evidence = dict[str, float]  # target words and weights, whose sum is the confidence in them


class WordTranslator:
    """Subclasses give `lookup`. A word with no translation is kept as it is."""

    def __init__(self, source: str, target: str, classic: bool = False):
        self.source, self.target = language_code(source), language_code(target)
        self.classic = classic

    def lookup(self, words: Sequence[str], vocabulary: Vocabulary | None) -> list[Evidence]:
        raise NotImplementedError

    def translate(
        self, topics: Sequence[Topic], vocabulary: Vocabulary | None = None
    ) -> list[Query]:
        rows = analyzer_for(self.source).tokens([topic.text for topic in topics])
        words = list({token.word: None for row in rows for token in row if token.term})
        found = dict(zip(words, map(shares, self.lookup(words, vocabulary)), strict=True))
        queries = []
        for row in rows:
            groups = []
            for word, term, start, end, _ in row:
                if term:
                    alternatives = found[word] or {lower(word): 1.0}
                    bags = (
                        [{text: 1.0} for text in alternatives] if self.classic else [alternatives]
                    )
                    groups += [
                        Group(bag, source=word, span=(start, end), translated=bool(found[word]))
                        for bag in bags
                    ]
            queries.append(Query(tuple(groups)))
        return queries


class Untranslated(WordTranslator):
    def lookup(self, words: Sequence[str], vocabulary: Vocabulary | None) -> list[Evidence]:
        return [{lower(word): 1.0} if self.source == self.target else {} for word in words]


def shares(evidence: Evidence) -> dict[str, float]:
    """The weights as probabilities, best first."""
    total = sum(evidence.values())
    return {
        word: evidence[word] / total
        for word in sorted(evidence, key=evidence.__getitem__, reverse=True)
    }
