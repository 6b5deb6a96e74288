"""Translation by a thesaurus that was learned from a corpus."""

import os
from collections.abc import Sequence

from clir.model import Vocabulary
from clir.translation.evidence import Evidence, Pruning
from clir.translation.sources.thesaurus_file import Thesaurus, ThesaurusEntry
from clir.translation.word_by_word import WordTranslator

CLASSIC_CUTOFF = 0.5  # the paper's best cosine
SHARPNESS = 6  # cosines to this power behave like probabilities
LEAST_SHARE = 0.03  # of the best translation's weight
BY_STEM = 0.5  # the trust in an entry that was found through the stem alone


class ThesaurusTranslator(WordTranslator):
    """Offers the translations that `pruning` leaves."""

    fitted = steady = True

    def __init__(
        self,
        path: str | os.PathLike[str],
        source: str,
        target: str,
        pruning: Pruning,
        classic: bool = False,
    ):
        super().__init__(source, target, classic)
        if classic and pruning.cutoff is None:
            pruning = pruning._replace(cutoff=CLASSIC_CUTOFF)
        self._thesaurus, self._pruning = Thesaurus(path, self.source, self.target), pruning

    def lookup(self, words: Sequence[str], vocabulary: Vocabulary | None) -> list[Evidence]:
        return list(map(self._evidence, self._thesaurus.entries(words, *self._pruning)))

    def _evidence(self, entry: ThesaurusEntry) -> Evidence:
        kept = entry.translations
        if self.classic or not kept:
            return kept
        if self._thesaurus.classic:
            scale = max(kept.values()) / sum(weight**SHARPNESS for weight in kept.values())
            kept = {word: scale * weight**SHARPNESS for word, weight in kept.items()}
        least, trust = LEAST_SHARE * max(kept.values()), 1 if entry.seen else BY_STEM
        return {word: trust * weight for word, weight in kept.items() if weight >= least}
