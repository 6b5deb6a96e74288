"""How a phrase of a cluster is shown to a reader of another language, or of the same."""

import unicodedata
from collections.abc import Sequence

from clir.corpus.clustering.naming.phrases import Phrase
from clir.corpus.clustering.terms import Terms
from clir.corpus.translating import Translators, word_translations
from clir.languages.folding import plain
from clir.languages.profile import profile_for
from clir.model import Translator
from clir.translation.lexicon import lexicon_path, open_lexicon
from clir.translation.meanings import wordnet_lemmas

NOT_A_NOUN = 0.1  # the worth of a phrase whose head is no noun, beside 1
UNKNOWN_WORD = 0.7  # the chance that a word which the lexicon lacks is a noun
FOREIGN_NAME = 0.8  # the worth of a name as another language writes it
ONE_WAY = 0.1  # stands for the chance of the way back, where a dictionary has none
LIKELY = 0.15  # a translation is believed from this probability on

Weights = dict[str, float]  # of wordings


def wordings(
    phrases: Sequence[Phrase], part: Terms, language: str, translators: Translators
) -> dict[Phrase, Weights]:
    """How each may be shown, weighted by how good a label that makes. Some may not be at all."""
    texts, own = [phrase.text for phrase in phrases], part.language == language
    # Without spaces, only a dictionary can tell a word from characters that happen to meet.
    into = "en" if own and part.texts.analyzer.profile.unspaced else language
    translated = word_translations(texts, translators.between(part.language, into))
    believed = [{t: p for t, p in found.items() if p >= LIKELY} for found in translated]
    if not own:
        back = Translators(quiet=True).between(language, part.language)
        believed = _round_trip(texts, believed, back)
    worded: dict[Phrase, Weights] = {}
    lemmas, worths = wordnet_lemmas(texts, part.language), _noun_worths(texts, part.language)
    for phrase, found, lemma, worth in zip(phrases, believed, lemmas, worths, strict=True):
        if own and phrase.is_name:
            worded[phrase] = {phrase.text: 1.0}
        elif own:
            worded[phrase] = {phrase.text: worth} if found or into == language else {}
        elif phrase.is_name:
            worded[phrase] = _foreign_name(phrase.text, lemma, found, language)
        else:
            worded[phrase] = {text: worth * p for text, p in found.items()}
    return worded


def _round_trip(
    texts: list[str], found: list[Weights], back_translator: Translator | None
) -> list[Weights]:
    """Favours the translations that lead back to the phrase, since the others may mislead.

    Each weighs sqrt(P(there) * P(back)). A phrase comes back if its first letters do.
    """
    words = list({word: None for weights in found for word in weights})
    back = dict(zip(words, word_translations(words, back_translator), strict=True))

    def returning(word: str, text: str) -> float:
        return sum(p for other, p in back[word].items() if plain(other)[:4] == plain(text)[:4])

    return [
        {word: (p * max(returning(word, text), ONE_WAY)) ** 0.5 for word, p in weights.items()}
        for text, weights in zip(texts, found, strict=True)
    ]


def _noun_worths(texts: list[str], language: str) -> list[float]:
    """By the chance that its head is a noun, and that no other word is a verb."""
    words = list({word: None for text in texts for word in text.split()})
    head_first, tagged = profile_for(language).links_nouns, words
    if not lexicon_path(language):  # then a word's English translation stands for it
        english = word_translations(words, Translators(quiet=True).between(language, "en"))
        language, tagged = "en", [next(iter(found), "") for found in english]
    tags = dict(zip(words, open_lexicon(language).parts_of_speech(tagged), strict=True))

    def worth(text: str) -> float:
        head, *others = text.split()[:: 1 if head_first else -1]
        chance = tags[head].get("n", 0) if tags.get(head) else UNKNOWN_WORD
        for word in others:
            chance *= 1 - sum(tags.get(word, {}).get(tag, 0) for tag in "vr")
        return NOT_A_NOUN + (1 - NOT_A_NOUN) * chance

    return list(map(worth, texts))


def _foreign_name(name: str, lemma: str, found: Weights, language: str) -> Weights:
    """Turkey is Turquía, but Bush is no shrub, nor one of the known Bushes."""
    if same := [text for text in found if plain(text) == plain(name)]:
        return {same[0] if same[0][0].isupper() else name: FOREIGN_NAME}
    shorter = any(plain(name) in plain(text).split() for text in found)
    if (names := [text for text in found if text[0].isupper()]) and not shorter:
        return {max(names, key=found.__getitem__): FOREIGN_NAME}
    if not unicodedata.name(name[0], "").startswith(("LATIN", *profile_for(language).scripts)):
        return {}
    # A capital that only one of the dictionaries writes marks a day, a month or a people.
    return {name: FOREIGN_NAME * (NOT_A_NOUN if found and lemma == name and not shorter else 1)}
