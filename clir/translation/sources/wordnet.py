"""Translation through the concepts that two wordnets share."""

from collections.abc import Sequence

from clir.analysis.analyzer import analyzer_for
from clir.languages.folding import plain
from clir.model import Vocabulary
from clir.translation.cells import Cells
from clir.translation.evidence import Evidence
from clir.translation.lexicon import MOST, NEGLIGIBLE, RELATIVE, Lexicon
from clir.translation.variants import numerals
from clir.translation.word_by_word import WordTranslator

LOOSE_PHRASE = 0.1  # an engine drops the stop word of "go up", which leaves another meaning


class WordnetTranslator(WordTranslator):
    """With `classic`, every member of every synset of the word, as the paper takes them."""

    trust, steady = 0.25, True

    def __init__(
        self, source: Lexicon, target: Lexicon, classic: bool = False, fitted: bool = False
    ):
        super().__init__(source.language, target.language, classic)
        self._lexicon, self._target, self.fitted = source, target, fitted

    def headwords(self) -> list[Sequence[str]]:
        return [self._lexicon.index.keys]

    def zipfs(self, words: Sequence[str]) -> list[float]:
        return self._lexicon.zipfs(words)

    def lookup(self, words: Sequence[str], vocabulary: Vocabulary | None) -> list[Evidence]:
        entries = self._lexicon.entries(words)
        if self.classic:
            entries = [{n: w for n, w in entry.items() if w > RELATIVE} for entry in entries]
            found = self._lexicon.paths(entries, self._target)
            return self._spelled(found.best(len(found.rows)), len(words))
        found = self._lexicon.paths(entries, self._target).best(MOST, NEGLIGIBLE)
        if not self.fitted:  # or else fitting adds them
            found = self._target.with_variants(found).normalised().best(2 * MOST, NEGLIGIBLE)
        numbers = numerals(self.source, self.target)
        return list(map(numbers.get, map(plain, words), self._spelled(found, len(words))))

    def _spelled(self, found: Cells, rows: int) -> list[Evidence]:
        evidence: list[Evidence] = [{} for _ in range(rows)]
        stop_words, words = analyzer_for(self.target).stop_words, self._target.spell(found.items)
        cells = zip(found.rows.tolist(), words, found.weights.tolist(), strict=True)
        for row, word, weight in cells:
            if " " in word and {word.partition(" ")[0], word.rpartition(" ")[2]} & stop_words:
                weight *= LOOSE_PHRASE
            evidence[row][word] = evidence[row].get(word, 0) + weight
        return evidence
