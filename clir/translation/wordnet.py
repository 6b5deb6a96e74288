"""Translation through the concepts that two wordnets share."""

from collections.abc import Sequence

from clir.model import Vocabulary
from clir.translation.lexicon import Lexicon
from clir.translation.words import Evidence, WordTranslator

MOST, NEGLIGIBLE = 16, 0.02


class WordnetTranslator(WordTranslator):
    """With `classic`, every member of every synset of the word, as the paper takes them."""

    lexicon: Lexicon

    def __init__(self, source: Lexicon, target: Lexicon, classic: bool = False):
        super().__init__(source.language, target.language, classic)
        self.lexicon, self._target = source, target

    def headwords(self) -> list[Sequence[str]]:
        return [self.lexicon.keys]  # type: ignore[list-item]

    def lookup(self, words: Sequence[str], vocabulary: Vocabulary | None) -> list[Evidence]:
        found = self.lexicon.paths(words, self._target, relatives=not self.classic)
        if self.classic:
            found = found.best(len(found.rows))
        else:
            found = self._target.with_variants(found.best(MOST, NEGLIGIBLE))
            found = found.normalised().best(MOST, NEGLIGIBLE)
        # Of two cells with one spelling, the heavier must be the one that stays.
        evidence: list[Evidence] = [{} for _ in words]
        for row, word, weight in zip(
            found.rows.tolist(), self._target.spell(found.items), found.weights.tolist(), strict=True
        ):
            evidence[row][word] = evidence[row].get(word, 0) + weight
        return evidence
