"""Translation through the concepts that two wordnets share."""

from collections.abc import Sequence

from clir.model import Vocabulary
from clir.translation.lexicon import Lexicon
from clir.translation.words import Evidence, WordTranslator


class WordnetTranslator(WordTranslator):
    def __init__(self, source: Lexicon, target: Lexicon, classic: bool = False):
        super().__init__(source.language, target.language, classic)
        self.lexicon, self._target = source, target

    def lookup(self, words: Sequence[str], vocabulary: Vocabulary | None) -> list[Evidence]:
        return self.lexicon.translations(words, self._target)
