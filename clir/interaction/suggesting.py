"""Guesses what was meant by a query that holds unknown words: another language, or a typo."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from clir.analysis.analyzer import Token, analyzer_for
from clir.interaction.near_words import CANDIDATES, LONGEST, words_in, words_of
from clir.languages.folding import lower, plain
from clir.model import Engine
from clir.search.corrections import same_word
from clir.search.index import Index
from clir.search.settings import Settings
from clir.search.translating import Translation
from clir.translation.detection import language_odds
from clir.translation.meanings import familiarity, is_translatable

SHORTEST = 4  # letters; a shorter word is close to too many others
LONG = 8  # letters from which a word may have two slips
ENDING = 3  # the most letters by which an inflected form is taken to differ from its headword
MOST_WORDS = 5  # that are respelled in one query
SHORTLIST = 4  # respellings of a word that are tried on the index
COMMON = 4.0  # Zipf frequency; a query of words as common as this raises no doubt
COMMONER = 1.0  # by how much, on average, its words must be commoner in another language
LEAST_GAIN = 2.5  # and by how much in all, so that one borrowed word is not enough
CERTAIN = 0.8  # the least probability of a language that is offered on its looks alone

# A respelling scores FREQUENCY * its Zipf frequency + FINDS - the costs of its slips, as in
# a noisy channel. A letter that is left out, doubled, swapped or misspelt by ear costs SLIP alone.
FREQUENCY = 0.5
FINDS = 1.5  # if a document holds it, or a translation
SLIP = 2.0
STRAY_LETTER = 1.5  # more, for a letter too many
WRONG_LETTER = 2.0  # more, for one letter in place of another
WRONG_VOWEL = 1.0  # more, where both are vowels
_SOUND_ALIKE = ("bvw", "csz", "ckq", "gj", "ijy", "mn", "dt", "ао", "еи", "зс", "ηιυ", "οω")


def suggestions(translation: Translation, index: Index, settings: Settings) -> tuple[str, str]:
    """The language that the query seems to be in instead, or else its respelling. Or neither."""
    language = translation.source or index.languages[0]
    tokens = _searched_words(translation, language)
    if translation.source and (other := _other_language(tokens, language, index)):
        return other, ""
    return "", _respelled(tokens, language, translation, index, settings)


def _other_language(tokens: list[Token], source: str, index: Index) -> str:
    """A language in which the query's words are all known, and far commoner, or else ""."""
    if not is_translatable(source):
        return ""
    # Names belong to no language.
    words = [
        t.word for t in tokens if not t.word[0].isupper() or (t.starts_sentence and tokens[1:])
    ]
    own = dict(zip(words, familiarity(words, source), strict=True)) if words else {}
    if min(own.values(), default=COMMON) >= COMMON:
        return ""
    candidates = [*index.languages, "en"]
    if not any(own.values()) and (len(words) > 1 or not words[0].isascii()):
        odds = language_odds(" ".join(token.word for token in tokens))
        candidates[:0] = [language for language, p in odds.items() if p >= CERTAIN]
    for language in dict.fromkeys(candidates):
        if language != source and is_translatable(language):
            there = familiarity(words, language)
            gain = sum(there) - sum(own[word] for word in words)
            if all(there) and gain >= max(COMMONER * len(words), LEAST_GAIN):
                return language
    return ""


def _respelled(
    tokens: list[Token], language: str, translation: Translation, index: Index, settings: Settings
) -> str:
    """The query with the words that nothing knows put right, or "" if there are none."""
    text, engines = translation.topic.text, index.engines
    unknown = [token for token in tokens if SHORTEST <= len(token.word) <= LONGEST]
    judges: list[Callable[[list[str]], Iterable[object]]] = [
        partial(familiarity, language=language),
        *(engine.frequencies for engine in engines),
        partial(_listed, index, settings, translation.source),
    ]
    for knows in judges:
        known = knows([token.word for token in unknown]) if unknown else ()
        unknown = [token for token, count in zip(unknown, known, strict=True) if not count]
    for word, _, start, end, _ in reversed(unknown[:MOST_WORDS]):
        if meant := _meant(word, language, index):
            text = text[:start] + (meant.capitalize() if word.istitle() else meant) + text[end:]
    return text if text != translation.topic.text else ""


def completions(prefix: str, language: str | None, engines: Sequence[Engine]) -> list[str]:
    """Words that begin so, from the language's dictionary and its documents, shortest first."""
    lists = [words_of(engine) for engine in engines if language in (engine.language, None)]
    lists += [words_in(language)] if language else []
    found = {word for words in lists for word in words.beginning(plain(prefix))}
    return sorted(found, key=lambda word: (len(word), word))[:CANDIDATES]


def _searched_words(translation: Translation, language: str) -> list[Token]:
    spans = {group.span for query in translation.queries for group in query.groups if group.span}
    return [
        token
        for token in analyzer_for(language).tokens([translation.topic.text])[0]
        if token.term and token.word.isalpha() and any(a <= token.start < b for a, b in spans)
    ]


def _listed(index: Index, settings: Settings, source: str | None, words: list[str]) -> list[bool]:
    """Whether a pin, or a file of the user's that translates word by word, has each word."""
    pinned = [correction.word for correction in settings.corrections if correction.pinned]
    known = [any(same_word(pin, word) for pin in pinned) for word in words]
    if files := [spec for spec in settings.specs if spec.files and not spec.whole_topics]:
        for n, found in enumerate(index.translate(words, source, translator=files)):
            kept = [{lower(words[n]): 1.0}]
            known[n] |= any([g.alternatives for g in q.groups] != kept for q in found.queries)
    return known


def _meant(word: str, language: str, index: Index) -> str:
    """The best respelling, among the forms of the dictionary's words and the documents' words."""
    typed, engines = plain(word), index.engines
    slips = 1 if len(typed) < LONG else 2
    forms = {
        (plain(near) if cut < len(typed) else near) + typed[cut:]
        for cut in range(max(len(typed) - ENDING, SHORTEST - 1), len(typed) + 1)
        for near in words_in(language).close_to(typed[:cut], slips)
    }
    held = {near for engine in engines for near in words_of(engine).close_to(typed, slips)}
    candidates = sorted(forms | held)
    scores = {
        near: FREQUENCY * common - _cost(typed, plain(near))
        for near, common in zip(candidates, familiarity(candidates, language), strict=True)
        if common or (near in held and any(engine.frequencies([near])[0] for engine in engines))
    }
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:SHORTLIST]
    if len(best) > 1 and is_translatable(language):
        for near, found in zip(best, index.translate(best, language), strict=True):
            scores[near] += FINDS * any(
                engine.frequencies([a for a in group.alternatives if a not in group.guesses]).any()
                for engine, query in zip(engines, found.queries, strict=False)
                for group in query.groups
            )
    meant = max(best, key=scores.__getitem__, default="")
    # Another form of the same word would find the same documents.
    return meant if len(set(analyzer_for(language).terms([word, meant or word]))) > 1 else ""


def _cost(typed: str, meant: str) -> float:
    from rapidfuzz.distance import OSA, Levenshtein

    cost = SLIP * OSA.distance(typed, meant)
    if sorted(typed) == sorted(meant):
        return cost
    for slip in Levenshtein.editops(typed, meant):
        kind, at, other = slip.tag, slip.src_pos, slip.dest_pos
        if kind == "delete" and 2 * typed[at] not in typed:
            cost += STRAY_LETTER
        elif kind == "replace":
            pair = {typed[at], meant[other]}
            if not any(pair <= set(letters) for letters in _SOUND_ALIKE):
                cost += WRONG_VOWEL if pair <= set("aeiou") else WRONG_LETTER
    return cost
