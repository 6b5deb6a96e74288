"""A tagger without a trained model: it has the lexicon, and the corpus that it is given."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from clir.analysis.analyzer import analyzer_for
from clir.analysis.matrix import AnalysedTexts, analyse
from clir.analysis.scan_kernel import SENTENCE
from clir.corpus.clustering.classic.mentions import ENTITY, PARTS_OF_SPEECH, Feature, Mentions
from clir.corpus.clustering.classic.names import PAUSE, QUOTE, find_names
from clir.languages.folding import lower
from clir.translation.lexicon import open_lexicon

TAGS = "nvar"  # the lexicon's noun, verb, adjective and adverb
NAME, OTHER = len(TAGS), len(TAGS) + 1
UNKNOWN_WORD = {"n": 0.6, "v": 0.15, "a": 0.25}  # the chance of each tag
ROUNDS = 3  # of estimating what the clues say
SMOOTHING = 3.0  # in occurrences: how far a clue is drawn to the corpus's mix of tags

_PAUSES = re.compile(r"[,;()\[\]/|—–]| - ")
_QUOTES = re.compile(r'[:"“”„«»‘`¿¡]')


class Tagged(NamedTuple):
    texts: AnalysedTexts
    lemmas: list[str]  # of each word as written
    tags: np.ndarray  # of each token: a position in TAGS, or NAME or OTHER
    continues: np.ndarray  # whether a token belongs to the same name as the one before it


def tag(texts: Sequence[str], language: str) -> Tagged:
    lexicon = open_lexicon(language)
    # The scanner drops punctuation, which ends names. Two numbers stand in for it.
    marked = (_QUOTES.sub(f" {QUOTE} ", _PAUSES.sub(f" {PAUSE} ", text)) for text in texts)
    analysed = analyse(marked, analyzer_for(language))
    words = [lower(word) for word in analysed.words]
    lemmas = lexicon.lemmas(words)
    shares = [found or UNKNOWN_WORD for found in lexicon.parts_of_speech(words)]
    priors = np.array([[share.get(tag, 0) for tag in TAGS] for share in shares], np.float32)
    priors = priors.reshape(-1, len(TAGS))

    in_name, continues = find_names(analysed, lemmas, priors[:, 0] > 0.5)
    tags = np.where(in_name, NAME, OTHER).astype(np.int8)
    wordlike = np.array([len(word) > 1 and word[0].isalpha() for word in words], np.bool_)
    meaningful = wordlike & (analysed.word_terms >= 0)
    content = np.flatnonzero(meaningful[analysed.token_words] & ~in_name)
    if len(content):
        tags[content] = _parts_of_speech(analysed, words, priors, content)
    lemmas = [lemma or word for lemma, word in zip(lemmas, words, strict=True)]
    return Tagged(analysed, lemmas, tags, continues)


def mentions(texts: Sequence[str], language: str) -> Mentions:
    """Nouns, verbs, adjectives and entities. Entities have no type."""
    analysed, lemmas, tags, continues = tag(texts, language)
    words, count = analysed.token_words, len(PARTS_OF_SPEECH)
    numbers, features = np.full(len(words), -1, np.int32), dict[Feature, int]()

    common = np.flatnonzero(tags < count)
    codes = words[common] * count + tags[common]
    table = np.zeros(len(lemmas) * count, np.int32)
    for code in np.flatnonzero(np.bincount(codes)).tolist():
        feature = Feature(lemmas[code // count], PARTS_OF_SPEECH[code % count])
        table[code] = features.setdefault(feature, len(features))
    numbers[common] = table[codes]

    named = np.flatnonzero(tags == NAME)
    spelled = [analysed.words[word] for word in words[named].tolist()]
    firsts = np.flatnonzero(~continues[named]).tolist()
    numbers[named[firsts]] = [
        features.setdefault(Feature(" ".join(spelled[start:end]), ENTITY), len(features))
        for start, end in zip(firsts, [*firsts[1:], len(spelled)], strict=False)
    ]
    kept = np.flatnonzero(numbers >= 0)
    bounds = kept.searchsorted(np.append(analysed.spans[:, 0], len(words)))
    return Mentions(list(features), numbers[kept], bounds)


def _parts_of_speech(
    texts: AnalysedTexts, words: list[str], priors: np.ndarray, places: np.ndarray
) -> np.ndarray:
    """The tags of some tokens, by naive Bayes over the word before, the word after and the ending.

    What each clue says is estimated from the corpus itself, starting from the lexicon's guesses.
    """
    forms = np.unique(words, return_inverse=True)[1] + 1
    endings = np.unique([word[-3:] for word in words], return_inverse=True)[1]
    own = texts.token_words[places]
    before = forms[texts.token_words[places - 1]] * (texts.tokens[places] < SENTENCE)
    following = (places + 1) % len(texts.tokens)
    after = forms[texts.token_words[following]] * (texts.tokens[following] < SENTENCE)
    start = beliefs = priors[own].T + 1e-3
    for _ in range(ROUNDS):
        overall, scores = beliefs.mean(axis=1, keepdims=True) + 1e-6, start.copy()
        for clue in (before, after, endings[own]):
            totals = np.array([np.bincount(clue, row) for row in beliefs]) + SMOOTHING * overall
            scores *= (totals / totals.sum(axis=0) / overall).astype(np.float32)[:, clue]
        beliefs = scores / scores.sum(axis=0)
    return beliefs.argmax(axis=0)
