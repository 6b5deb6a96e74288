"""Every pair of words that a source proposes for a language, and all that speaks for each."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from anyascii import anyascii
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from tables import vectors
from tables.sources import chromium, cldr, entries, freedict, han, triangulation, wordnets
from tables.sources.listing import Pair
from tables.spelling import key
from tables.vocabulary import vocabulary

_PHRASEBOOK = re.compile(r"^(what|where|how|I|it.s) | (you|your|my|me)\b")  # no terms
TEMPERATURE = 0.06  # a neighbour's mass is exp(similarity / TEMPERATURE)


def _dictionaries(language: str) -> list[Pair]:
    return [*freedict.between(language, "en"), *cldr.cldr(language), *han.dictionary(language)]


def _neighbours(language: str) -> list[Pair]:
    return [(f, e, np.exp(score / TEMPERATURE)) for f, e, score in vectors.neighbours(language)]


SOURCES = {
    "dictionaries": _dictionaries,
    "entries": entries.entries,
    "wiktionary": wordnets.wiktionary,
    "wordnets": wordnets.wordnet,
    "triangulation": triangulation.triangulation,
    "software": chromium.chromium,
    "neighbours": _neighbours,
}


class Side(NamedTuple):
    """One language's words, and which of them each pair has."""

    language: str
    words: list[str]
    zipfs: np.ndarray
    counted: np.ndarray  # whether that frequency is known, and not a guess
    numbers: np.ndarray


class Evidence(NamedTuple):
    """Each array has a value for each pair."""

    foreign: Side
    english: Side
    masses: dict[str, np.ndarray]  # by source
    cosines: dict[str, np.ndarray]  # by model; 0 where a word was not encoded
    likeness: np.ndarray  # of the spellings in Latin letters, from 0 to 1


def witnesses_of(masses: dict[str, np.ndarray]) -> np.ndarray:
    """For each pair, how many sources list it. To be a neighbour is not to be listed."""
    return sum(mass > 0 for name, mass in masses.items() if name != "neighbours")


def gather(language: str) -> Evidence:
    listed = {
        name: [pair for pair in source(language) if not _PHRASEBOOK.search(pair[1])]
        for name, source in SOURCES.items()
    }
    sizes = [len(pairs) for pairs in listed.values()]
    *spellings, masses = zip(*(pair for pairs in listed.values() for pair in pairs), strict=True)
    # A neighbour's case is a guess, so it has no vote on a word's spelling.
    attested = [pair for name, pairs in listed.items() if name != "neighbours" for pair in pairs]
    foreign, rows = _numbered(spellings[0], language, Counter(pair[0] for pair in attested))
    english, columns = _numbered(spellings[1], "en", Counter(pair[1] for pair in attested))
    codes, places = np.unique(rows * len(english) + columns, return_inverse=True)
    rows, columns = np.divmod(codes, len(english))
    parts = (np.split(array, np.cumsum(sizes)[:-1]) for array in (places, np.array(masses)))
    spaces = vectors.Space(language).of(foreign), vectors.english_space().of(english)
    latin = [np.array([anyascii(w).lower() for w in side], object) for side in (foreign, english)]
    return Evidence(
        _side(language, foreign, rows),
        _side("en", english, columns),
        {name: np.bincount(*part, len(codes)) for name, *part in zip(listed, *parts, strict=True)},
        vectors.cosines(*spaces, rows, columns),
        cpdist(latin[0][rows], latin[1][columns], scorer=Indel.normalized_similarity),
    )


def _numbered(
    spellings: Sequence[str], language: str, votes: Counter[str]
) -> tuple[list[str], np.ndarray]:
    """The distinct words, each as most `votes` spell it, and the number of each given one."""
    by_key = defaultdict(list)
    ranked = sorted(dict.fromkeys(spellings), key=lambda s: -votes[s] * (1 + 2 * s.islower()))
    for spelling in ranked:
        acronym = not votes[spelling] and spelling.upper() in by_key
        by_key[spelling.upper() if acronym else key(spelling, language)].append(spelling)
    numbers = {spelling: n for n, alike in enumerate(by_key.values()) for spelling in alike}
    return [alike[0] for alike in by_key.values()], np.array([numbers[s] for s in spellings])


def _side(language: str, words: list[str], numbers: np.ndarray) -> Side:
    known, keys = vocabulary(language), [key(word, language) for word in words]
    counted = [one.casefold() in known.zipfs for one in keys]
    return Side(language, words, np.array(list(map(known.zipf, keys))), np.array(counted), numbers)
