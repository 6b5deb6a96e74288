"""Shares a query's weight between a term, or a compound, and the words that it is made of.

"lavado de dinero" is "money laundering". The term is a group. Of its words, dinero agrees with it
and stays; lavado does not, and counts for little; and "laundering", which neither gives, is added.
"""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from clir.translation.evidence import shares
from clir.translation.fitting import Choice
from clir.translation.units import Unit

CREDIBLE = 0.15  # the confidence that a term needs to be taken for one
SURE = 0.7  # and from which its words count as its parts alone
DOUBT = 0.7  # a less sure term weighs its share of SURE, to this power
SOUNDED = 0.2  # likewise, for characters that are only guessed to spell a name
PHRASE = 0.4  # the weight of a term whose translation is searched for word by word too
WORD = 1.2  # and of one that is translated by a single word
PART = 0.65  # the weight of a word that agrees with its term
LITERAL = 0.25  # and of one that does not
AGREEING = 5.0  # how much more a word's translation weighs for being in the term's
ADDED = 0.6  # the weight of a word of the translation that no word of the source gives
LEAST_ADDED = 0.3  # its probability

Placed = tuple[Unit, Choice]


def weighed(row: Sequence[Placed], key: Callable[[str], str]) -> list[Placed]:
    """A topic's units, with the terms that hold. `key` tells which spellings are one word."""
    if not (wholes := [placed for placed in row if placed[0].whole]):
        return sorted(row, key=_order)
    terms = _strongest(wholes)
    words = [(u, c) for u, c in row if not u.phrase and not (u.whole and (u, c) in terms)]
    kept: list[Placed] = []
    for term, choice in terms:
        parts = [(u, c) for u, c in words if term.start <= u.start and u.end <= term.end]
        words = [(u, c) for u, c in words if u.start < term.start or term.end < u.end]
        kept += _term(term, choice, parts, key)
    for unit, choice in words:
        if choice.confidence or not unit.whole:
            kept.append((unit, choice))
    return sorted(kept, key=_order)


def _order(placed: Placed) -> tuple[int, int]:
    return placed[0].start, -placed[0].end


def _strongest(wholes: list[Placed]) -> list[Placed]:
    """Of terms that overlap, the longest and surest."""
    chosen: list[Placed] = []
    for unit, choice in sorted(wholes, key=lambda p: -len(p[0].text) * _strength(p[1])):
        free = all(unit.end <= other.start or other.end <= unit.start for other, _ in chosen)
        if free and _strength(choice) >= (SOUNDED if unit.sounded else CREDIBLE):
            chosen.append((unit, choice))
    return chosen


def _strength(choice: Choice) -> float:
    """The collection may hold a translation's words, though never side by side."""
    return max(choice.confidence, CREDIBLE * bool(choice.parts))


def _term(
    term: Unit, choice: Choice, parts: list[Placed], key: Callable[[str], str]
) -> Iterator[Placed]:
    in_words = sum([p for text, p in choice.alternatives.items() if " " in text])
    sure = min(1.0, choice.confidence / SURE)
    if next(iter(choice.alternatives)) in choice.guesses and not term.sounded:
        sure /= 2  # it may look like just one of its parts
    if sure:
        weight = sure**DOUBT * (WORD + (PHRASE - WORD) * in_words)
        yield term, replace(choice, weight=choice.weight * weight)
    held = {key(word): p for word, p in (*choice.alternatives.items(), *choice.parts.items())}
    given = set[str]()
    for unit, part in parts:
        if "." in term.text and len(unit.text) <= 2:  # EE. UU.
            continue
        agreed = {word: held.get(key(word), 0.0) for word in part.alternatives}
        given.update(map(key, agreed))
        agreement = min(1.0, sum(agreed.values()))
        weight = 1 - sure + sure * (PART * agreement + LITERAL * (1 - agreement))
        favoured = shares({w: p * (1 + AGREEING * agreed[w]) for w, p in part.alternatives.items()})
        if part.confidence or not sure:
            yield unit, replace(part, alternatives=favoured, weight=part.weight * weight)
    for word, p in choice.parts.items():
        if p >= LEAST_ADDED and key(word) not in given:
            given.add(key(word))
            yield term, Choice({word: 1.0}, ADDED * min(p, 1.0))
