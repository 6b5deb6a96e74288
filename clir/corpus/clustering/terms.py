"""What each language's documents say, as weighted terms."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from clir.analysis.matrix import AnalysedTexts
from clir.corpus.collection import Collection, term_totals
from clir.corpus.matrices.weights import document_frequencies, inverse

NAME_SHARE = 0.9  # of a term's occurrences inside sentences that are capitalised, if it is a name
NAME_WEIGHT = 1.25  # beside 1 for other terms
UNSEEN_DOCUMENTS = 20  # what a handful of documents share is their subject, not their language


@dataclass
class Terms:
    """One language's documents by terms, weighted log(1 + tf), before any idf."""

    language: str
    texts: AnalysedTexts
    days: np.ndarray
    weights: sparse.csr_array
    frequencies: np.ndarray  # how many documents hold each term
    names: np.ndarray  # whether it is a name

    @classmethod
    def of(cls, collection: Collection) -> "Terms":
        texts = collection.texts
        capitalised = np.array([word[0].isupper() for word in texts.words], np.bool_)
        firsts = texts.token_words[texts.sentence_starts()]
        inner = texts.word_counts - np.bincount(firsts, minlength=len(texts.words))
        shares = term_totals(texts, inner * capitalised) * inverse(term_totals(texts, inner))
        names = shares >= NAME_SHARE
        weights = collection.counts.copy()
        np.log1p(weights.data, out=weights.data)
        weights.data *= np.where(names, NAME_WEIGHT, 1).astype(np.float32)[weights.indices]
        frequencies = document_frequencies(weights)
        return cls(collection.language, texts, collection.days, weights, frequencies, names)

    def __len__(self) -> int:
        return len(self.texts)


def rarity(frequencies: np.ndarray, documents: int) -> np.ndarray:
    """Inverse document frequency, smoothed: log((N + UNSEEN_DOCUMENTS) / df)."""
    return np.log((documents + UNSEEN_DOCUMENTS) / np.clip(frequencies, 1, max(documents, 1)))
