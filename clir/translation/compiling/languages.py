"""Makes a lexicon of any language's wordnets. The English lexicon says how common concepts are."""

import logging
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from clir.formats.dictionaries.wordnets import EUROWORDNET, Member
from clir.languages.codes import language_code, language_name
from clir.model import ClirError
from clir.runtime.progress import progress
from clir.translation.compiling import omw
from clir.translation.compiling.sisters import borrowed, sisters_of
from clir.translation.compiling.writer import Contents, Sense, write_lexicon
from clir.translation.lexicon import PARTS_OF_SPEECH, SHIPPED, Lexicon, added_path, open_lexicon

FORMS_CREDIT = "Simplemma, https://github.com/adbar/simplemma, ODbL and others"
OFFSET_LIMIT = 10**8  # offsets have eight digits
UNLINKED = 10**9  # EuroWordNet's concepts are numbered from here, clear of the interlingual index
PRIOR_POWER = 0.7  # English counts tell only so much about another language


def add_language(name: str) -> Lexicon:
    """Compile a language of the Open Multilingual Wordnet into the user's own folder."""
    language = language_code(name)
    if not (SHIPPED / f"{language}.lexicon").exists():
        compile_language(language, added_path(language))
    return open_lexicon(language)


def compile_language(language: str, path: Path) -> None:
    with progress(f"Compiling the {language_name(language)} lexicon"):
        tables = [table for table in omw.tables(language) if table.members]
        if not tables:
            raise ClirError(
                f"the Open Multilingual Wordnet has no {language_name(language)}. Translate it "
                "with -t cognates, dict:FILE, thesaurus:FILE or cmd:COMMAND"
            )
        members, forms = _members(tables), inflections(language)
        lenders = [omw.tables(sister) for sister in sisters_of(language)]
        votes = _votes(members)
        if lenders and forms:
            lent = borrowed(members, forms.values(), map(_members, lenders))
            for (concept, word), vote in lent.items():
                votes[concept, word, concept[-1]] += vote
        credits = dict.fromkeys(table.credit for table in chain(tables, *lenders))
        credits[FORMS_CREDIT] = None
        write_lexicon(path, Contents(language, _senses(votes), list(credits), forms))


def compile_members(members: Sequence[Member], language: str, path: Path) -> None:
    votes = _votes(members)
    senses = _senses(votes)
    if lost := len({concept for concept, _, _ in votes}) - len({s.concept for s in senses}):
        logging.getLogger("clir").warning(
            f"Left out {lost:,} of this {language_name(language)} wordnet's offsets, which match "
            "no synset of WordNet 3.0. Is it made for another version?"
        )
    write_lexicon(path, Contents(language, senses, (), inflections(language)))


def _members(tables: Sequence[omw.Table]) -> list[Member]:
    return [member for table in tables for member in table.members]


def _votes(members: Sequence[Member]) -> dict[tuple[str, str, str], float]:
    """How many wordnets list each concept, word and part of speech."""
    return defaultdict(float, Counter((m.concept, m.word, m.part_of_speech) for m in members))


def _senses(votes: Mapping[tuple[str, str, str], float]) -> list[Sense]:
    """A concept's words share its mass by their votes, and many votes make it larger."""
    english = open_lexicon("en")
    indexes = {offset: number for number, offset in enumerate(english.array("offsets").tolist(), 1)}
    priors = np.bincount(english.array("sense_concepts"), english.array("sense_masses")).tolist()
    totals: dict[str, float] = defaultdict(float)
    for (concept, _, _), vote in votes.items():
        totals[concept] += vote
    senses = []
    for (concept, word, part), vote in votes.items():
        if number := _concept_number(concept, indexes):
            prior = priors[number] if number < len(priors) else 1.0
            mass = prior**PRIOR_POWER * vote / totals[concept] ** 0.5
            senses.append(Sense(number, word, part, mass))
    if not senses:
        raise ClirError("none of this wordnet's offsets is in WordNet 3.0")
    return senses


def offset_number(concept: str) -> int:
    """One number for "00001740-n"."""
    offset, _, part = concept.partition("-")
    return PARTS_OF_SPEECH.index(part) * OFFSET_LIMIT + int(offset) % OFFSET_LIMIT


def _concept_number(concept: str, indexes: Mapping[int, int]) -> int:
    """The concept's number in the interlingual index, or 0 for an unknown offset."""
    if concept.startswith(EUROWORDNET):
        return UNLINKED + offset_number(concept.removeprefix(EUROWORDNET))
    if concept.startswith("i"):
        return int(concept[1:])
    return indexes.get(offset_number(concept), 0)


def inflections(language: str) -> Mapping[str, str]:
    """Simplemma's lemma for each inflected form, if it has the language."""
    from simplemma.strategies import DefaultDictionaryFactory

    code = (omw.SERBO_CROATIAN | {"no": "nb"}).get(language, language)
    try:
        return DefaultDictionaryFactory().get_dictionary(code)
    except ValueError:
        return {}
