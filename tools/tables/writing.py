"""Chooses what is worth its bytes, and writes a language's table."""

from pathlib import Path

import numpy as np
import wordfreq

from clir.analysis.analyzer import analyzer_for
from clir.translation.compiling.tables import Words, write_table
from tables import pooling
from tables.evidence import Evidence, Side, witnesses_of
from tables.spelling import key
from tables.vocabulary import vocabulary

LEAST = 0.01  # probability
# The least share of a word's likeliest translation that another must have, by its Zipf value.
ZIPFS, SHARES = (2.0, 2.5, 3.3), (0.4, 0.1, 0.015)
GUESS = 0.12  # a word that only has neighbours is left out, unless one is this likely
OUT_OF_ENGLISH = 0.17  # that direction serves fewer searches, so it keeps only these, relatively
HEADWORDS = 90_000  # of a language, the commonest
ENGLISH_FORMS = 3  # Zipf; rarer forms are left to the stemmer
FALSE_LEMMA = 20  # a listed word this many times commoner than its lemma is not taken for a form
CREDITS = ["See README.md beside this table"]


def write(path: Path, evidence: Evidence) -> None:
    foreign, english = evidence.foreign, evidence.english
    forward, backward = _pruned(evidence, foreign, english), _pruned(evidence, english, foreign)
    kept = np.flatnonzero(forward + backward)
    words = [[side.words[n] for n in side.numbers[kept].tolist()] for side in (foreign, english)]
    pairs = zip(*words, forward[kept].tolist(), backward[kept].tolist(), strict=True)
    sides = _words(evidence, foreign, words[0]), _words(evidence, english, words[1], ENGLISH_FORMS)
    write_table(path, *sides, pairs, CREDITS)


def _pruned(evidence: Evidence, source: Side, target: Side) -> np.ndarray:
    chances = _by_stem(pooling.probabilities(evidence, source, target), source, target)
    best = np.zeros(len(source.words))
    np.maximum.at(best, source.numbers, chances)
    relative = np.interp(source.zipfs, ZIPFS, SHARES)
    if source is evidence.english:
        relative = np.maximum(relative, OUT_OF_ENGLISH)
    witnesses = witnesses_of(evidence.masses)
    worthy = (np.bincount(source.numbers, witnesses) > 0) | (best >= GUESS)
    kept = worthy[source.numbers] & (chances >= np.maximum(LEAST, relative * best)[source.numbers])
    foreign = evidence.foreign
    written = np.bincount(foreign.numbers, evidence.masses["entries"]) > 0
    support = np.bincount(foreign.numbers, witnesses)
    places = np.lexsort((-support, -foreign.zipfs, ~written)).argsort()
    return chances * (kept & (places[foreign.numbers] < HEADWORDS))


def _by_stem(chances: np.ndarray, source: Side, target: Side) -> np.ndarray:
    """A search can't tell bank from banking, so the likelier takes the probability of both."""
    terms = analyzer_for(target.language).terms(target.words)
    names = [
        term if term and word.isalpha() else word
        for word, term in zip(target.words, terms, strict=True)
    ]
    stems = np.unique(names, return_inverse=True)[1][target.numbers]
    order = np.lexsort((-chances, stems, source.numbers))
    firsts = np.flatnonzero(
        np.diff(stems[order], prepend=-1) | np.diff(source.numbers[order], prepend=-1)
    )
    merged = np.zeros(len(chances))
    merged[order[firsts]] = np.add.reduceat(chances[order], firsts)
    return merged


def _words(evidence: Evidence, side: Side, paired: list[str], least: float = 0) -> Words:
    language, masses = side.language, evidence.masses
    found = side.numbers[masses["dictionaries"] + masses["wiktionary"] + masses["entries"] > 0]
    listed = {key(side.words[n], language) for n in np.unique(found)}
    known, spellings = vocabulary(language), {key(word, language): word for word in paired}

    def spelled(word: str) -> str:
        return spellings.get(key(word, language), word)

    def credible(form: str, lemma: str) -> bool:
        """Spanish serie is a form of the rare verb seriar, but hardly ever means it."""
        shares = wordfreq.get_frequency_dict(language)
        rare = FALSE_LEMMA * shares.get(lemma.casefold(), 0) < shares.get(form.casefold(), 0)
        return not (rare and key(form, language) in listed)

    lemmas = {
        spelled(form): [*dict.fromkeys(spelled(one) for one in found if credible(form, one))]
        for form, found in known.lemmas.items()
        if known.zipf(key(form, language)) >= least
    }
    words = [*spellings.values(), *lemmas]
    return Words(language, lemmas, {word: known.zipf(key(word, language)) for word in words})
