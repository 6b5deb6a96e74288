"""What words mean in the reader's language: those of a document, and a query's translations."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, pairwise

from clir.analysis.analyzer import Token, analyzer_for
from clir.interaction.answers import Gloss, Paragraph
from clir.languages.folding import plain
from clir.model import Group, Role, UnsupportedPair
from clir.translation.meanings import familiarity, meanings, wordnet_lemmas

CANDIDATES = 8  # meanings of a word that are looked at
SURE = 0.25  # the least evidence for a gloss: a wrong one misleads more than none does
POSSIBLE = 0.04  # the least for a meaning that the query bears out, or that is one of several
FREQUENCY = 0.25  # a meaning's probability is weighed by its own frequency, to this power
HEADLINE = 0.6  # the share of capitalised words above which capitals mark no names
OTHER_SENSES = 2  # that are given for a translation, beside the word that was typed
MINOR = 0.2  # of the best meaning's probability, below which another is not worth giving


def word_by_word(
    texts: Sequence[str], language: str, reader: str, asked: Sequence[Group] = ()
) -> list[Gloss]:
    """Gives each word its likeliest meaning, or the query's word if that is one of its meanings.

    Names, numbers and stop words are left as they are.
    """
    analyzer = analyzer_for(language)
    rows = [
        [t for t in row if t.term and t.word[0].isalpha() and not _is_letter(t.word)]
        for row in analyzer.tokens(texts)
    ]
    words = list({token.word: None for row in rows for token in row})
    typed = [group.source for group in asked if group.source and group.role != Role.EXCLUDED]
    chosen = _likeliest(words, language, reader) | _as_asked(words, language, reader, typed)
    names = set() if analyzer.profile.capitalises_nouns else _names(rows)
    glosses = []
    for text, row in zip(texts, rows, strict=True):
        glossed: list[tuple[int, int, str]] = []
        for word, _, start, end, _ in row:
            overlaps = glossed and start < glossed[-1][1]  # as the words of an unspaced script do
            meaning = chosen[word]
            if meaning and plain(meaning) != plain(word) and word not in names and not overlaps:
                glossed.append((start, end, meaning))
        glosses.append(Gloss(_bracketed(text, glossed), glossed))
    return glosses


def joined(text: str, paragraphs: Sequence[Paragraph], glosses: Sequence[Gloss | None]) -> Gloss:
    """The gloss of a text from those of its paragraphs. A blank line parts their translations."""
    pairs = [(one.start, gloss) for one, gloss in zip(paragraphs, glosses, strict=True) if gloss]
    if any(gloss.by_machine for _, gloss in pairs):
        return Gloss("\n\n".join(gloss.text for _, gloss in pairs), [], True)
    words = [(at + a, at + b, meaning) for at, gloss in pairs for a, b, meaning in gloss.words]
    return Gloss(_bracketed(text, words), words)


def senses(
    groups: Sequence[Group], language: str, reader: str, asked_in: str | None
) -> list[dict[str, str]]:
    """For each group, what its translations mean: the word that was typed, and what else.

    A meaning that another translation shares is preferred, as it is likelier to be in the sense
    that was asked for: "match", beside "game", is "encuentro" rather than "cerilla".
    """
    rows = [tuple((group.offered or {}) | group.alternatives) for group in groups]
    words = list({word: None for row in rows for word in row})
    backs: dict[str, dict[str, float]] = {}
    if language != reader:
        with suppress(UnsupportedPair):
            found = meanings(words, language, reader, CANDIDATES, least=POSSIBLE)
            backs = dict(zip(words, found, strict=True))
    if not backs:
        return [{} for _ in groups]
    keys = _keys([*(group.source for group in groups), *chain(*backs.values())], reader)

    @cache  # a query may repeat a word
    def explained(source: str, row: tuple[str, ...], listed: frozenset[str]) -> dict[str, str]:
        shared = Counter(text for word in row for text in backs[word])
        own = {}
        for word in filter(backs.get, row):
            least = MINOR * max(backs[word].values())
            weights = {text: p * shared[text] ** 2 for text, p in backs[word].items()}
            typed = [text for text in weights if keys[text] == keys[source]][:1]
            if not typed and word in listed:  # "rose" translates "subida", though only as a verb
                typed = [source]
            others = {  # one spelling of each, and never the foreign word itself
                keys[text]: text
                for text in sorted(weights, key=weights.__getitem__)
                if weights[text] >= least and keys[text] != keys[source]
                if keys[text] and plain(text) != plain(word)
            }
            best = sorted(others.values(), key=weights.__getitem__, reverse=True)[:OTHER_SENSES]
            own[word] = ", ".join([*typed, *best])
        return own

    def listed(group: Group) -> frozenset[str]:
        """The translations that a dictionary gave for the reader's own word."""
        if not (group.source and group.translated and reader == asked_in):
            return frozenset()
        return frozenset(group.offered or group.alternatives) - group.guesses

    return [explained(g.source, row, listed(g)) for g, row in zip(groups, rows, strict=True)]


def _likeliest(words: list[str], language: str, reader: str) -> dict[str, str]:
    """Each word's meaning, or "" if none is sure."""
    sure = meanings(words, language, reader, CANDIDATES, least=SURE)
    rivals = list({text for one in sure if len(one) > 1 for text in one})
    zipfs = dict(zip(rivals, familiarity(rivals, reader), strict=True))

    def best(found: dict[str, float]) -> str:
        return max(found, key=lambda t: found[t] * 10 ** (FREQUENCY * zipfs.get(t, 0)), default="")

    return dict(zip(words, map(best, sure), strict=True))


def _as_asked(words: list[str], language: str, reader: str, typed: list[str]) -> dict[str, str]:
    """The words that may mean one that was typed, with that meaning.

    A lemma's meanings count too: a table knows "rose" only as a flower, but it matches "subida".
    """
    if not typed:
        return {}
    own, of_lemmas = (
        meanings(some, language, reader, CANDIDATES, least=POSSIBLE)
        for some in (words, wordnet_lemmas(words, language))
    )
    keys = _keys(chain(typed, *own, *of_lemmas), reader)
    asked = {keys[word] for word in typed} - {""}
    return {
        word: meaning
        for word, *possible in zip(words, own, of_lemmas, strict=True)
        if (meaning := next((text for text in chain(*possible) if keys[text] in asked), ""))
    }


def _keys(texts: Iterable[str], language: str) -> dict[str, str]:
    distinct = list(set(texts))
    return dict(zip(distinct, analyzer_for(language).keys(distinct), strict=True))


def _is_letter(word: str) -> bool:
    """Such as the end of "don't". In other scripts, one character may be a word."""
    return len(word) == 1 and word.isascii()


def _names(rows: list[list[Token]]) -> set[str]:
    """Words that have a capital inside a sentence, headlines aside, and so wherever they stand."""
    names = set()
    for row in rows:
        inside = [t.word for t in row if t.word[0].isupper() and not t.starts_sentence]
        if len(inside) <= HEADLINE * len(row):
            names.update(inside)
            # As in "Bill Gates said", a sentence may start with the first half of a name.
            for word, following in pairwise(row):
                adjacent = following.start == word.end + 1
                if adjacent and word.word.istitle() and following.word in names:
                    names.add(word.word)
    return names


def _bracketed(text: str, words: list[tuple[int, int, str]]) -> str:
    pieces, done = [], 0
    for _, end, meaning in words:
        pieces.append(f"{text[done:end]} [{meaning}]")
        done = end
    return "".join(pieces) + text[done:]
