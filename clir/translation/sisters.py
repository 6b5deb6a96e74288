"""Fills a wordnet's gaps from related languages: Portuguese três and Catalan tres vouch for tres."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from clir.formats.wordnets import Member
from clir.storage.strings import to_lines
from clir.translation.cognates import CognateMatcher

# Each family's languages, and those of them that lend.
FAMILIES = {
    "ca es fr gl it pt ro": "ca es gl it pt ro",
    "be bg bs cs hr mk pl ru sk sl sr uk": "bg cs hr pl ru sk sl uk",
    "af da de nl no sv": "da de nl no sv",
}
ALIKE, NO_SUPPORT = 0.82, 0.6  # similarities; an identical word lends a support of 1
NEW_WORD, NEW_SENSE = 0.7, 1.2  # the support needed. A known word needs two sisters: false friends
VOTE = 0.3  # of a unit of support, beside a listing in the language's own wordnet

Votes = dict[tuple[str, str], float]  # by concept and word


def sisters_of(language: str) -> list[str]:
    lenders = next((them for family, them in FAMILIES.items() if language in family.split()), "")
    return [lender for lender in lenders.split() if lender != language]


def borrowed(
    own: Sequence[Member], lemmas: Iterable[str], sisters: Iterable[list[Member]]
) -> Votes:
    """Votes for senses of the language's `lemmas`, from sisters' words that sound like them."""
    parts = defaultdict(set)
    for member in own:
        parts[member.word].add(member.part_of_speech)
    # The matcher answers in lower case. Where a lemma is spelled so too, that one is meant.
    spellings = {word.lower(): word for word in sorted({*lemmas, *parts}) if word.isalpha()}
    matcher, support = CognateMatcher(to_lines(list(spellings))), Counter[tuple[str, str]]()
    for members in sisters:
        found = _counterparts([member.word for member in members], matcher, spellings)
        lent: Votes = {}
        for _, concept, lender, part in members:
            for word, similarity in found[lender]:
                if part in parts.get(word, part):
                    strength = (similarity - NO_SUPPORT) / (1 - NO_SUPPORT)
                    lent[concept, word] = max(strength, lent.get((concept, word), 0))
        support.update(lent)
    listed = {(member.concept, member.word) for member in own}
    return {
        sense: VOTE * strength
        for sense, strength in support.items()
        if sense in listed or strength >= (NEW_SENSE if sense[1] in parts else NEW_WORD)
    }


def _counterparts(
    texts: Sequence[str], matcher: CognateMatcher, spellings: Mapping[str, str]
) -> dict[str, list[tuple[str, float]]]:
    """The closest lemmas to each word, and to each phrase of two words, word for word."""
    split = {text: text.split() for text in texts}
    words = list({w: None for some in split.values() for w in some if w.isalpha() and len(w) > 2})
    closest = {
        word: [(spellings[w], s) for w, s in row if s == row[0][1] and w in spellings]
        for word, row in zip(words, matcher.match(words, ALIKE, 2), strict=True)
    }
    found = {text: closest.get(text, []) for text in split}
    for text, pair in split.items():
        if len(pair) == 2 and all(map(closest.get, pair)):
            (first, one), (second, other) = (closest[word][0] for word in pair)
            found[text] = [(f"{first} {second}", min(one, other))]
    return found
