"""From evidence about terms and words to the rows of a thesaurus."""

from itertools import compress

import numpy as np
from scipy import sparse

from clir.analysis.matrix import AnalysedTexts
from clir.corpus.links import Links
from clir.corpus.matrices.neighbours import heaviest
from clir.corpus.matrices.weights import one_hot, scaled, with_weights
from clir.languages.folding import lower
from clir.runtime.ragged import owners
from clir.translation.sources.thesaurus_file import Half

TRANSLATIONS = 12  # the most for a word
LEAST_CHANCE = 0.005  # a less likely translation is dropped
PRIOR_WEIGHT = 2.0  # in occurrences: what is known of a term without any matching sentence
STEM_WEIGHT = 1.5  # in occurrences: what a word learns from the others with its stem
UNSEEN_WEIGHT = 0.5  # of an occurrence outside the matching sentences


class Forms:
    """A collection's content words in lower case, and the term of each."""

    def __init__(self, texts: AnalysedTexts):
        self.texts = texts
        lowered, content = list(map(lower, texts.words)), texts.word_terms >= 0
        self.words = sorted(set(compress(lowered, content.tolist())))
        numbers = {word: number for number, word in enumerate(self.words)}
        self._of_words = np.array([numbers.get(word, -1) for word in lowered], np.int32)
        self.terms = np.empty(len(numbers), np.int32)
        self.terms[self._of_words[content]] = texts.word_terms[content]
        self.totals = np.bincount(self._of_words + 1, texts.word_counts)[1:]
        self.spellings = np.array([numbers[word] for word in texts.spellings], np.int32)

    def at(self, places: np.ndarray) -> np.ndarray:
        """The word of each of these tokens."""
        return self._of_words[self.texts.token_words[places]]

    def counts(self, spans: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """How often each word occurs in these spans, each with its weight."""
        return weights @ self.texts.counts(spans, self._of_words)

    def spelled(self, table: sparse.csr_array) -> sparse.csr_array:
        """A table whose columns are terms, with their commonest words as columns instead."""
        parts = table.data, self.spellings[table.indices], table.indptr
        return sparse.csr_array(parts, shape=(table.shape[0], len(self.words)))

    def half(self, by_term: sparse.csr_array, by_word: sparse.csr_array | None = None) -> Half:
        """Both tables must have each row's entries best first."""
        if by_word is None:
            by_word = sparse.csr_array((len(self.words), by_term.shape[1]), dtype=np.float32)
        rows = sparse.vstack([by_word, by_term], format="csr")
        language = self.texts.analyzer.language
        return Half(language, self.words, self.spellings, rows.indptr, rows.indices, rows.data)


def estimated_half(
    source: Forms, target: Forms, links: Links, seen: np.ndarray, prior: sparse.csr_array
) -> Half:
    """The chance of each translation: a word's own links, backed by its stem's, backed by `prior`.

    Stems alone would confuse "casa" with "caso"; words alone would know too little of each.
    At both levels, chance = (links + trust * backing) / (seen + trust), where `seen` counts each
    source word in the matching sentences, and `trust` is the backing's weight in occurrences.
    """
    shape = len(source.words), len(target.words)
    places = source.at(links.left), target.at(links.right)
    linked = sparse.csr_array((links.scores, places), shape)
    stems = one_hot(source.terms, len(source.spellings)).T.tocsr()
    # Where few of a word's uses are in matching sentences, those say little about the rest.
    unseen = UNSEEN_WEIGHT * (source.totals - seen).clip(0)
    trust = PRIOR_WEIGHT + stems @ unseen
    prior = target.spelled(scaled(prior, trust / np.maximum(prior.sum(axis=1), 1)))
    by_term = _best_forms(scaled(stems @ linked + prior, 1 / (stems @ seen + trust)), target)
    trust = STEM_WEIGHT + unseen
    by_word = scaled(linked + scaled(by_term[source.terms], trust), (seen > 0) / (seen + trust))
    return source.half(by_term, _best_forms(by_word, target))


def _best_forms(table: sparse.csr_array, target: Forms) -> sparse.csr_array:
    """Each row's best translations, with a term's inflections merged into the likeliest."""
    rows, terms = owners(table.indptr), target.terms[table.indices]
    keys = rows.astype(np.int64) << 32 | terms
    order = np.lexsort((-table.data, keys))
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    merged = np.zeros(table.nnz, np.float32)
    merged[order[firsts]] = np.add.reduceat(table.data[order], firsts).clip(max=1)
    return heaviest(with_weights(table, merged * (merged >= LEAST_CHANCE)), TRANSLATIONS)
