"""Fits what the sources say of a word to the collection: one choice of alternatives for each word.

Dictionaries' evidence is added up, by trust. What the collection lacks is dropped, and what is rare
in it is doubted. The word's own spelling and its look-alikes fill the confidence that is left.
"""

from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import TYPE_CHECKING

from msgspec import Struct

from clir.analysis.analyzer import analyzer_for
from clir.languages.folding import lower
from clir.languages.scripts import may_occur_in
from clir.model import Vocabulary
from clir.translation.evidence import Evidence, add
from clir.translation.keys import keys_of
from clir.translation.units import Unit, searched_form
from clir.translation.variants import variants_in

if TYPE_CHECKING:
    from clir.translation.word_by_word import WordTranslator

MOST = 10  # alternatives of a word
NEGLIGIBLE = 0.03  # of the best alternative's weight
VARIANT = 0.5  # the weight of an irregular form or a derivative, beside its lemma
VARIED = 0.5  # of the best translation's weight: from here on its variants are added
# A word in df of N passages has its evidence multiplied by (df / (df + RARE × N)) ^ RARITY.
RARE = 0.002
RARITY = 0.15
LOOSE_PHRASE = 0.1  # an engine drops the stop word of "go up", which leaves another meaning
# A look-alike's evidence is its p × (GUESS + the confidence that the dictionaries leave).
GUESS = 0.08
SURE = 0.8  # with this much, none is sought but for a name
NAME = 0.6  # in place of GUESS, for a word with a capital
ITSELF = 0.1  # the p of a word's own spelling, unless it is a name or a number
REAL = 0.3  # no look-alike outweighs a translation with this much evidence
CONFIDENT = 0.15  # a group's weight is its confidence to this power


class Choice(Struct, frozen=True):
    alternatives: dict[str, float]  # probabilities, best first
    weight: float = 1.0
    confidence: float = 0.0  # that they are right, from 0 to 1
    translated: bool = True
    guesses: frozenset[str] = frozenset()
    listed: bool = False  # whether it has a likely translation, which no guess may outweigh
    parts: Mapping[str, float] = {}  # the words of its translations that have several, and their p


class Fitter:
    """Holds what it has learned of one collection, but not the collection: that may be closed."""

    def __init__(self, sources: Sequence["WordTranslator"]):
        self._target = sources[0].target
        self._dictionaries = [source for source in sources if source.knows_words]
        self._guessers = [source for source in sources if not source.knows_words]
        self._stop_words = analyzer_for(self._target).stop_words
        # What the engine makes of each spelling: its key, which is "" for only stop words, and
        # its prior, which is 0 if the collection lacks it.
        self._terms: dict[str, tuple[str, float]] = {}

    def choices(self, units: Sequence[Unit], vocabulary: Vocabulary | None) -> list[Choice]:
        texts = [unit.sought for unit in units]
        asked = [unit.sought for unit in units if not unit.sounded]
        found = iter(_pooled(self._dictionaries, asked, vocabulary))
        listed = [{} if unit.sounded else next(found) for unit in units]
        doubtful = [
            unit.sought
            for unit, evidence in zip(units, listed, strict=True)
            if unit.capitalised or sum(evidence.values()) < SURE
        ]
        self._add_variants(listed)
        guesses = dict(zip(doubtful, _pooled(self._guessers, doubtful, vocabulary), strict=True))
        guessed = [guesses.get(text, {}) for text in texts]
        spellings = {word for evidence in (*listed, *guessed) for word in evidence}
        spellings.update([part for word in spellings if " " in word for part in word.split()])
        self._learn(
            list(spellings.union(map(searched_form, texts)).difference(self._terms)), vocabulary
        )
        return list(map(self._choice, units, listed, guessed, repeat(vocabulary is not None)))

    def key(self, spelling: str) -> str:
        return self._terms[spelling][0]

    def _add_variants(self, listed: list[Evidence]) -> None:
        likely = [
            [word for word, p in evidence.items() if p >= least]
            for evidence in listed
            for least in [VARIED * max(evidence.values(), default=0)]
        ]
        found = iter(variants_in(self._target)([word for some in likely for word in some]))
        for evidence, some in zip(listed, likely, strict=True):
            for p in [evidence[word] for word in some]:
                add(evidence, next(found), VARIANT * p)

    def _learn(self, spellings: list[str], vocabulary: Vocabulary | None) -> None:
        if not spellings:
            return
        priors = [1.0] * len(spellings)
        if vocabulary is not None:
            held = vocabulary.frequencies(spellings)
            priors = ((held / (held + RARE * max(len(vocabulary), 1))) ** RARITY).tolist()
        stops = self._stop_words
        for text, key, prior in zip(
            spellings, keys_of(spellings, self._target), priors, strict=True
        ):
            words = [text] if text.isupper() else text.lower().split()  # WHO is no stop word
            if stops.issuperset(words):
                key, prior = "", 0.0
            elif words[0] in stops or words[-1] in stops:
                prior *= LOOSE_PHRASE
            self._terms[text] = key, prior

    def _choice(self, unit: Unit, listed: Evidence, guessed: Evidence, checked: bool) -> Choice:
        """If `checked`, there is a collection to tell which spellings are words."""
        terms, own = self._terms, searched_form(unit.sought)
        weights, spelled = dict[str, float](), dict[str, str]()  # by key
        total = empty = found = 0.0
        for word in sorted(listed, key=listed.__getitem__, reverse=True):
            (key, prior), p = terms[word], listed[word]
            total, empty = total + p, empty + p * (not key)
            if prior:
                found += p
                weights[key] = weights.get(key, 0) + p * prior
                spelled.setdefault(key, word)

        certain = unit.capitalised or own[0].isdigit() or not (listed or unit.whole)
        if not unit.phrase and may_occur_in(own, self._target) and (certain or checked):
            guessed = guessed | {own: max(1.0 if certain else ITSELF, guessed.get(own, 0))}
        room = (NAME if unit.capitalised else GUESS) + max(0.0, 1 - found - empty)
        best = max(weights.values(), default=0.0)
        limit = best if best >= REAL else 1.0
        likenesses: dict[str, float] = {}
        for word in sorted(guessed, key=lambda word: (word == own, guessed[word]), reverse=True):
            key, prior = terms[word]
            if prior:
                likenesses[key] = min(1.0, likenesses.get(key, 0) + guessed[word])
                spelled.setdefault(key, word)
        if unit.capitalised and self.key(own) in weights and own not in map(lower, listed):
            spelled[self.key(own)] = own  # Virgin shows as itself, and not as virginity
        guesses = frozenset(spelled[key] for key in likenesses if key not in weights)
        guesses -= {own} if certain else set()
        for key, p in likenesses.items():
            weight = p * room * terms[spelled[key]][1]
            weights[key] = weights[key] + weight if key in weights else min(weight, 0.99 * limit)
        confidence = min(1.0, found + room * max(likenesses.values(), default=0))

        parts: Evidence = {}
        for phrase in [word for word in listed if " " in word]:
            held = [word for word in phrase.split() if terms[word][1]]
            add(parts, dict.fromkeys(held if len(held) > 1 else (), 1 / total), listed[phrase])
        # A word of which the collection has nothing keeps its translations, for the user to see.
        ranked = _best({spelled[key]: w for key, w in weights.items()} or listed or {own: 1.0})
        weight = confidence**CONFIDENT * (1 - empty / max(total, SURE)) if weights else 1.0
        translated = bool(listed) or next(iter(ranked)) != own or own[0].isdigit()
        return Choice(ranked, weight, confidence, translated, guesses, best >= REAL, parts)


def _pooled(
    sources: Sequence["WordTranslator"], texts: list[str], vocabulary: Vocabulary | None
) -> list[Evidence]:
    pooled: list[Evidence] = [{} for _ in texts]
    if not texts:
        return pooled
    top = max((source.trust for source in sources), default=1.0)
    for source in sources:
        for evidence, found in zip(pooled, source.lookup(texts, vocabulary), strict=True):
            add(evidence, found, source.trust / top)
    return pooled


def _best(weights: Evidence) -> dict[str, float]:
    ranked = sorted(weights, key=weights.__getitem__, reverse=True)[:MOST]
    kept = [word for word in ranked if weights[word] >= NEGLIGIBLE * weights[ranked[0]]]
    total = sum([weights[word] for word in kept])
    return {word: weights[word] / total for word in kept}
