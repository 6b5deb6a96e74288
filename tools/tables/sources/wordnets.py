"""Words that share a synset of WordNet 3.0, in the Open Multilingual Wordnet's tables."""

from collections import Counter, defaultdict

from clir.translation.compiling import omw
from tables.downloads import remembered
from tables.sources.listing import Pair
from tables.spelling import written

HEADWORD = 4  # the mass of the word that Wiktionary translated, beside its synonyms
_LEFT_OUT = "CeCILL"  # the French wordnet, whose licence is like the LGPL


@remembered
def wordnet(language: str) -> list[Pair]:
    return _pairs(language, wiktionary=False)


@remembered
def wiktionary(language: str) -> list[Pair]:
    return _pairs(language, wiktionary=True)


def _pairs(language: str, wiktionary: bool) -> list[Pair]:
    members = {
        (member.concept, written(member.word, language))
        for table in omw.tables(language)
        if ("Wiktionary" in table.credit) == wiktionary and _LEFT_OUT not in table.credit
        for member in table.members
    }
    senses, sizes = _english_senses(), Counter(concept for concept, _ in members)
    return [
        (word, meaning, mass * HEADWORD ** (wiktionary and listed) / sizes[concept] ** 0.5)
        for concept, word in sorted(members)
        for meaning, mass, listed in senses.get(concept, ())
        if word
    ]


@remembered
def _english_senses() -> dict[str, list[tuple[str, float, bool]]]:
    """Each synset's words, with how often each is used in that sense, and if Wiktionary has it."""
    import build_lexicons
    from nltk.corpus import wordnet

    listed = {(m.concept, m.word) for table in omw.tables("en") for m in table.members}
    senses = defaultdict(list)
    for (concept, word), mass in build_lexicons.sense_masses(wordnet.all_synsets(), listed).items():
        if meaning := written(word, "en"):
            senses[concept].append((meaning, mass, (concept, word) in listed))
    return senses
