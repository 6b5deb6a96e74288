"""Compile the shipped English and Spanish lexicons from NLTK's WordNet and its multilingual data.

    python -m nltk.downloader wordnet omw-1.4 extended_omw
    python tools/build_lexicons.py

English comes first: its synsets number the concepts, and its counts say how common they are.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from nltk.corpus import wordnet

from clir.translation.compiling import omw
from clir.translation.compiling.languages import (
    FORMS_CREDIT,
    compile_language,
    inflections,
    offset_number,
)
from clir.translation.compiling.writer import Contents, Sense, write_lexicon
from clir.translation.lexicon import PARTS_OF_SPEECH, SHIPPED

CREDIT = "WordNet 3.0, https://wordnet.princeton.edu/, WordNet licence"
DAMPING = 0.8  # the tagged corpus is small and old
UNSEEN = 0.3  # the mass of a word's first sense before any evidence
DERIVATIVE, LEAST_DERIVATIVE = 0.3, 0.05

Masses = dict[tuple[str, str], float]  # by concept and word


def concept_of(synset: Any) -> str:
    return f"{synset.offset():08d}-{synset.pos().replace('s', 'a')}"


def sense_masses(synsets: Iterable[Any], headwords: set[tuple[str, str]]) -> Masses:
    """Counts in WordNet's tagged corpus, raised where Wiktionary translates the sense widely."""
    with wordnet.open("index.sense") as lines:
        tagged = {key: (int(rank), int(count)) for key, _, rank, count in map(str.split, lines)}
    languages = Counter()
    for table in omw.wiktionary_tables():
        languages.update({member.concept for member in table.members})
    masses = {}
    for synset in synsets:
        concept = concept_of(synset)
        for lemma in synset.lemmas():
            word = lemma.name().replace("_", " ")
            rank, count = tagged.get(lemma.key(), (1, 0))
            listed = ((concept, word) in headwords) * (1 + languages[concept] ** 0.5)
            masses[concept, word] = count**DAMPING + UNSEEN * (1 / rank + listed)
    return masses


def derivatives(synsets: Iterable[Any], masses: Masses) -> dict[str, dict[str, float]]:
    """Links such as die and death, or China and Chinese, by the share of the senses linked."""
    links = set()
    for synset in synsets:
        for lemma in synset.lemmas():
            for other in lemma.derivationally_related_forms() + lemma.pertainyms():
                links.add((concept_of(synset), lemma.name(), other.name()))
                links.add((concept_of(other.synset()), other.name(), lemma.name()))
    totals, found = Counter(), defaultdict(Counter)
    for (_, word), mass in masses.items():
        totals[word] += mass
    for concept, word, other in sorted(links):
        if "_" not in word + other:
            found[word][other] += DERIVATIVE * masses[concept, word] / totals[word]
    return {
        word: {other: weight for other, weight in others.items() if weight > LEAST_DERIVATIVE}
        for word, others in found.items()
    }


def irregular_forms() -> dict[str, str]:
    """WordNet's own lists know that "won" and "left" are also verb forms."""
    forms = dict(inflections("en"))
    for part in ("adv", "adj", "noun", "verb"):
        with wordnet.open(f"{part}.exc") as lines:
            forms |= {form: lemma for form, lemma, *_ in map(str.split, lines)}
    return forms


def compile_english() -> None:
    # This order numbers the synsets as the Collaborative Interlingual Index does, from i1.
    synsets = [
        synset
        for part in PARTS_OF_SPEECH
        for synset in sorted(wordnet.all_synsets(part), key=lambda synset: synset.offset())
    ]
    numbers = {concept_of(synset): number for number, synset in enumerate(synsets, 1)}
    tables = omw.tables("en")
    masses = sense_masses(synsets, {(m.concept, m.word) for t in tables for m in t.members})
    contents = Contents(
        "en",
        [Sense(numbers[c], word, c[-1], mass) for (c, word), mass in masses.items()],
        [CREDIT, *(table.credit for table in tables), FORMS_CREDIT],
        irregular_forms(),
        derivatives(synsets, masses),
        [offset_number(concept) for concept in numbers],
    )
    write_lexicon(SHIPPED / "en.lexicon", contents)


if __name__ == "__main__":
    compile_english()
    compile_language("es", SHIPPED / "es.lexicon")
