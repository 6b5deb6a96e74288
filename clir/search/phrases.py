"""Translates a quoted phrase: its words' translations, in any order that the collection has."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clir.languages.profile import profile_for
from clir.model import Vocabulary

ALTERNATIVES = 8  # of each word
BEAM = 12  # beginnings that are kept, and continued
REACH = 4  # a phrase goes on with one of its first few words that are still unplaced
USAGE = 0.5  # the power of a phrase's document frequency in its weight
GAP = 0.8  # the weight of a phrase for each stop word in it


class Part(NamedTuple):
    """The numbers of one or more words of a phrase, and their translations."""

    words: frozenset[int]
    alternatives: dict[str, float]


class _Beginning(NamedTuple):
    text: str
    weight: float
    unplaced: frozenset[int]
    gaps: int


def gaps_allowed(stop_words: int, words: int, source: str, target: str) -> int:
    """How many stop words a translation may hold. "del" becomes two: "of the"."""
    links = (words - 1) * (profile_for(target).links_nouns > profile_for(source).links_nouns)
    return stop_words + bool(stop_words) + links


def arrangements(
    parts: Sequence[Part], gaps: int, language: str, vocabulary: Vocabulary | None
) -> dict[str, float]:
    """Phrases that translate each word once, and their weights. A beam search.

    Only phrases that occur in the vocabulary's documents are given, so there may be none.
    """
    profile = profile_for(language)
    link = profile.link_word or min(profile.stop_words, default="")  # stands for any stop word
    everything = frozenset(number for part in parts for number in part.words)
    beam, finished = [_Beginning("", 1.0, everything, gaps if link else 0)], dict[str, float]()
    while grown := [longer for one in beam for longer in _continued(one, parts, link)]:
        texts = [one.text for one in grown]
        held = [1] * len(texts) if vocabulary is None else vocabulary.frequencies(texts).tolist()
        scored = [(one.weight * df**USAGE, one) for one, df in zip(grown, held, strict=True) if df]
        scored.sort(key=lambda pair: -pair[0])
        for score, one in [pair for pair in scored if not pair[1].unplaced][:BEAM]:
            finished.setdefault(one.text, score)
        width = BEAM if beam[0].text else None  # a lone word says too little to be dropped
        beam = [one for _, one in scored if one.unplaced][:width]
    return finished


def _continued(beginning: _Beginning, parts: Sequence[Part], link: str) -> Iterator[_Beginning]:
    text, weight, unplaced, gaps = beginning
    near = sorted(unplaced)[:REACH]
    for words, alternatives in parts:
        if words <= unplaced and min(words) in near:
            for word, probability in list(alternatives.items())[:ALTERNATIVES]:
                for gap in range(min(gaps, 2) + 1 if text else 1):
                    longer = " ".join([text, *[link] * gap, word]).strip()
                    share = probability * GAP**gap
                    yield _Beginning(longer, weight * share, unplaced - words, gaps - gap)
