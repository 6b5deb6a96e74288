"""Translations through a third language: P(e | f) is the sum over its words of P(x | f) P(e | x).

One language's route leads to every sense of x. Routes through several meet at the right one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from tables.downloads import remembered
from tables.sources import freedict, han, wordnets
from tables.sources.listing import Pair
from tables.spelling import key

MEANINGS = 6  # of a word of the third language
KEPT = 12  # translations of a word
AGREEMENT = 0.5  # a pair's mass is multiplied by this power of the number of routes


@remembered
def triangulation(language: str) -> list[Pair]:
    if language in ("ko", "vi"):
        return han.loans(language)
    masses, routes = defaultdict(Counter), Counter()
    for third in freedict.partners(language):
        meanings, reached = _meanings(third), set()
        for word, middles in _shares(freedict.between(language, third)).items():
            for middle, share in middles:
                for meaning, chance in meanings.get(key(middle, third), ()):
                    masses[word][meaning] += share * chance
                    reached.add((word, meaning))
        routes.update(reached)
    return [
        (word, meaning, mass * routes[word, meaning] ** AGREEMENT)
        for word, found in masses.items()
        for meaning, mass in found.most_common(KEPT)
    ]


@cache
def _meanings(language: str) -> dict[str, list[tuple[str, float]]]:
    sources = [
        freedict.between(language, "en"),
        wordnets.wiktionary(language),
        han.dictionary(language),
    ]
    return _shares(
        (key(word, language), meaning, share)
        for source in sources
        for word, found in _shares(source).items()
        for meaning, share in found
    )


def _shares(pairs: Iterable[Pair]) -> dict[str, list[tuple[str, float]]]:
    """Each word's likeliest translations, with their shares of its mass."""
    masses = defaultdict(lambda: defaultdict(float))
    for word, meaning, mass in pairs:
        masses[word][meaning] += mass
    shares = {}
    for word, found in masses.items():
        total = sum(found.values())
        best = sorted(found, key=found.get, reverse=True)[:MEANINGS]
        shares[word] = [(meaning, found[meaning] / total) for meaning in best]
    return shares
