"""Translates a quoted phrase: its words' translations, in any order that the collection has."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clir.analysis.analyzer import analyzer_for
from clir.model import Vocabulary

ALTERNATIVES = 8  # of each word
BEAM = 12  # beginnings that are kept, and continued
REACH = 3  # a phrase goes on with one of its first few words that are still unplaced
GAP = 0.8  # the weight of a phrase for each stop word in it

# In a phrase any stop word stands for all the others. These read best.
_LINKS = ("of", "di", "de", "der", "af", "av")
# These languages link nouns that others set side by side: "tasa de paro", "unemployment rate".
_LINKING = {"ca", "es", "fr", "gl", "it", "pt", "ro"}


class _Beginning(NamedTuple):
    text: str
    weight: float
    unplaced: tuple[int, ...]
    gaps: int


def gaps_allowed(stop_words: int, words: int, source: str, target: str) -> int:
    """How many stop words a translation may hold. "del" becomes two: "of the"."""
    links = words - 1 if target in _LINKING and source not in _LINKING else 0
    return stop_words + bool(stop_words) + links


def arrangements(
    words: Sequence[dict[str, float]], gaps: int, language: str, vocabulary: Vocabulary | None
) -> dict[str, float]:
    """Phrases with one translation of each word, and their weights. A beam search.

    Only phrases that occur in the vocabulary's documents are given, so there may be none.
    """
    stop_words = analyzer_for(language).stop_words
    link = next((word for word in (*_LINKS, *sorted(stop_words)) if word in stop_words), "")
    beam = [_Beginning("", 1.0, tuple(range(len(words))), gaps if link else 0)]
    for _ in words:
        grown = [longer for one in beam for longer in _continued(one, words, link)]
        if grown and vocabulary is not None:
            held = vocabulary.frequencies([one.text for one in grown])
            grown = [one for one, frequency in zip(grown, held, strict=True) if frequency]
        grown.sort(key=lambda one: -one.weight)
        beam = grown if not beam or not beam[0].text else grown[:BEAM]
    return {one.text: one.weight for one in reversed(beam)}


def _continued(
    beginning: _Beginning, words: Sequence[dict[str, float]], link: str
) -> Iterator[_Beginning]:
    text, weight, unplaced, gaps = beginning
    for number in unplaced[:REACH]:
        others = tuple(other for other in unplaced if other != number)
        for word, probability in list(words[number].items())[:ALTERNATIVES]:
            for gap in range(min(gaps, 2) + 1 if text else 1):
                longer = " ".join([text, *[link] * gap, word]).strip()
                yield _Beginning(longer, weight * probability * GAP**gap, others, gaps - gap)
