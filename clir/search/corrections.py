"""A user's corrections to translations: alternatives that are pinned, and others banned."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from clir.analysis.analyzer import analyzer_for
from clir.languages.folding import plain
from clir.model import Group, Role
from clir.translation.evidence import shares


class Correction(NamedTuple):
    """`word` is to be searched for in `language` only as its pinned translations, or never so."""

    word: str
    language: str
    translation: str
    pinned: bool

    def concerns(self, other: "Correction") -> bool:
        """Whether both are about the same translation of the same word."""
        return self.language == other.language and all(
            map(same_word, (self.word, self.translation), (other.word, other.translation))
        )


def same_word(one: str, other: str) -> bool:
    return _padded(one) == _padded(other)


def corrected(
    groups: Sequence[Group], language: str, given: Sequence[Correction], text: str = ""
) -> list[Group]:
    """The groups in `language`. One whose alternatives were all banned is left with none.

    A word's corrections also choose among the translations of a phrase that holds it. A pinned
    phrase of `text`, the topic, becomes one group even where the translator split it.
    """
    phrases = {c.word for c in given if c.pinned and c.language == language}
    for span in _spans_of(phrases, text):
        groups = _with_phrase(groups, text, span)
    own, kept = [(_padded(c.word), c) for c in given if c.language == language], list[Group]()
    for group in groups:
        label = _padded(group.label)
        found = [c for word, c in own if word in label] if group.offered is None else []
        made = _corrected(group, language, found) if found else group
        # Where a word gave several groups, its pins stand for them all.
        again = found and kept and group.span and group.span == kept[-1].span
        if not (again and any(c.pinned for c in found)):
            kept.append(made)
    return kept


def _spans_of(phrases: set[str], text: str) -> Iterator[tuple[int, int]]:
    """Where the text holds any of these that has several words."""
    typed, *sought = analyzer_for("und").tokens([text, *sorted(phrases)])
    words = [plain(token.word) for token in typed]
    for phrase in ([plain(token.word) for token in tokens] for tokens in sought if len(tokens) > 1):
        for first in range(len(words)):
            if words[first] == phrase[0] and words[first : first + len(phrase)] == phrase:
                yield typed[first].start, typed[first + len(phrase) - 1].end


def _with_phrase(groups: Sequence[Group], text: str, span: tuple[int, int]) -> list[Group]:
    """One group in the place of those within the span."""
    within = [
        n for n, g in enumerate(groups) if g.span and span[0] <= g.span[0] and g.span[1] <= span[1]
    ]
    if not within or any(groups[n].role != Role.OPTIONAL for n in within):
        return list(groups)
    whole = next((groups[n] for n in within if groups[n].span == span), None)
    kept = [group for n, group in enumerate(groups) if n not in within]
    kept.insert(within[0], whole or Group({}, source=text[slice(*span)], span=span))
    return kept


def _corrected(group: Group, language: str, corrections: list[Correction]) -> Group:
    offered = group.alternatives
    named = {word for word in {c.word for c in corrections} if same_word(word, group.label)}
    whole = {c for c in corrections if c.word in named}  # the others are of a phrase's words
    if pins := [c.translation for c in corrections if c.pinned and c in whole]:
        # A pin that was not offered is as likely as the best that was.
        best = max(offered.get(pin, 0) for pin in pins) or 1
        alternatives = shares({pin: offered.get(pin, best) for pin in pins})
        return replace(
            group, alternatives=alternatives, weight=1.0, translated=True, offered=offered
        )
    texts = [*offered, *(correction.translation for correction in corrections)]
    keys = dict(zip(texts, analyzer_for(language).keys(texts), strict=True))

    def is_named(alternative: str, pinned: bool) -> bool:
        held = f" {keys[alternative]} "
        own = [(c, f" {keys[c.translation]} ") for c in corrections if c.pinned == pinned]
        return any(key == held if c in whole else key in held for c, key in own)

    kept = {text: p for text, p in offered.items() if not is_named(text, pinned=False)}
    preferred = {text: p for text, p in kept.items() if is_named(text, pinned=True)}
    return replace(group, alternatives=shares(preferred or kept), offered=offered)


def _padded(text: str) -> str:
    """Plain words with a space around each, so that `in` finds only whole ones."""
    return f" {' '.join(plain(text).split())} "
