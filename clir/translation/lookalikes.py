"""Translation by sound: the words of the collection that resemble the query's."""

import math
from collections.abc import Sequence

from clir.analysis.analyzer import lower
from clir.model import Vocabulary
from clir.translation.cognates import CognateMatcher
from clir.translation.lexicon import Speller, lexicon_path, open_lexicon
from clir.translation.words import Evidence, WordTranslator

THRESHOLD, MOST = 0.68, 6
# A match is as likely true as not at the similarity EVEN. Each letter makes the difference count.
EVEN, STEEPNESS, LP = 0.84, 6.0, 0.5
SHORTEST = 3


class CognateTranslator(WordTranslator):
    """Without a collection, the target's lexicon stands in for its vocabulary."""

    trust = 0.3

    def __init__(self, source: str, target: str, classic: bool = False):
        super().__init__(source, target, classic)
        self._speller = Speller(self.source)
        self._indexed = b"", CognateMatcher(b"")

    def lookup(self, words: Sequence[str], vocabulary: Vocabulary | None) -> list[Evidence]:
        single = [w for w in words if len(w.encode()) >= SHORTEST and len(w.split()) == 1]
        matches = self._matcher(vocabulary).match(
            single, THRESHOLD, MOST, self._speller.keys(single)
        )
        found = {}
        for word, row in zip(single, matches, strict=True):
            slope = STEEPNESS * len(word) ** LP
            odds = {other: math.exp(slope * (similarity - EVEN)) for other, similarity in row}
            total = 1 + sum(odds.values())
            found[word] = {other: value / total for other, value in odds.items()}
        return [found.get(word, {}) for word in words]

    def _matcher(self, vocabulary: Vocabulary | None) -> CognateMatcher:
        if vocabulary is not None:
            spellings = vocabulary.spellings()
        elif lexicon_path(self.target):
            spellings = open_lexicon(self.target).words.lines.tobytes()
        else:
            spellings = b""
        indexed = self._indexed
        if spellings != indexed[0]:
            indexed = self._indexed = spellings, CognateMatcher(spellings)
        return indexed[1]
