"""The stretches of a text that could name its cluster: whole names, and short phrases."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from clir.analysis.scanner import Scanner
from clir.corpus.clustering.classic.names import ARTICLES, PARTICLES
from clir.corpus.clustering.terms import Terms
from clir.languages.folding import lower
from clir.model import Document

OPENING = 1200  # characters of a document, from which its phrases come
LONGEST = 3  # content words in a phrase that is no name
LONGEST_NAME = 6  # words: a longer run of capitals is a headline or a menu

# As in "LONDON – ", "Madrid, 3 may (EFE).- " and "NEW YORK (Reuters) - ".
_DATELINE = re.compile(r"\A\s*(?:[^\s.–—]{1,20}[ .]{0,2}){1,6}?(?:\s--?\s|\.-|[–—])")
_POSSESSIVE = re.compile(r"['’]s\b")


class Phrase(NamedTuple):
    text: str
    terms: tuple[int, ...]  # of its content words, by number
    is_name: bool


class _Word(NamedTuple):
    """Tokens that no space parts, such as "al-Assad", are one word."""

    start: int
    end: int
    text: str
    terms: tuple[int, ...]
    opens: bool  # a sentence, so that its capital says nothing


def opening_of(document: Document) -> str:
    text = _DATELINE.sub("", document.text[:OPENING])
    if len(document.text) > OPENING:  # the cut may have left half a name
        text = text[: max(text.rfind(mark) for mark in ".,\n。") + 1] or text
    # In a Title Like This, capitals would make names of common words.
    long_words = [word for word in document.title.split() if len(word) > 4]
    capitalised = text and all(word != word.lower() for word in long_words)
    return text if capitalised else f"{document.title[:OPENING]}\n\n{text}"


def phrases(openings: Sequence[str], part: Terms) -> list[list[Phrase]]:
    """Each text's, with repeats."""
    openings = [_POSSESSIVE.sub(",", text) for text in openings]
    analyzer, known = part.texts.analyzer, {term: n for n, term in enumerate(part.texts.terms)}
    placed = (scanner := Scanner()).place(openings)
    written = scanner.new_words().split()
    empty = set(analyzer.profile.function_words)
    pairs = zip(written, analyzer.terms(written), strict=True)
    terms = [(known[t],) if t in known and lower(word) not in empty else () for word, t in pairs]
    columns = placed.starts, placed.ends, placed.numbers, placed.starts_sentence
    tokens = list(zip(*(column.tolist() for column in columns), strict=True))
    found = []
    for text, (first, end) in zip(openings, pairwise(placed.bounds), strict=True):
        words = [_Word(a, b, text[a:b], terms[n], opens) for a, b, n, opens in tokens[first:end]]
        own: list[Phrase] = []
        for stretch in _stretches(words, text, analyzer.profile.unspaced):
            own += _in_stretch(stretch, text, part)
        found.append(own)
    return found


def _stretches(tokens: list[_Word], text: str, unspaced: bool) -> Iterator[list[_Word]]:
    """The words between one punctuation mark or line break and the next."""
    words: list[_Word] = []
    for token in tokens:
        gap = text[words[-1].end : token.start] if words else ""
        if words and (gap in ("-", "&") or not (gap or unspaced)):
            last = words.pop()
            whole = text[last.start : token.end]
            token = _Word(last.start, token.end, whole, last.terms + token.terms, last.opens)
        elif gap not in ("", " ", " & ") or token.opens:
            yield words
            words = []
        words.append(token)
    yield words


def _in_stretch(words: list[_Word], text: str, part: Terms) -> Iterator[Phrase]:
    def phrase(run: list[_Word], is_name: bool) -> Phrase:
        written = text[run[0].start : run[-1].end]
        terms = tuple(term for word in run for term in word.terms)
        return Phrase(written if is_name else lower(written), terms, is_name)

    profile, at = part.texts.analyzer.profile, 0
    capitals = [word.text != word.text.lower() for word in words]
    content = [capital for capital, word in zip(capitals, words, strict=True) if word.terms]
    headline = len(content) > LONGEST and all(content)
    while at < len(words):
        if not words[at].terms or words[at].text[0].isdigit():
            at += 1
            continue
        run = words[at : at if headline else _name_end(words, capitals, at)]
        if len(run) > 1 or (run and not (words[at].opens or profile.capitalises_nouns)):
            if len(run) <= LONGEST_NAME:
                yield phrase(run, True)
            at += len(run)
            continue
        if capitals[at] and part.names[words[at].terms[0]] and not profile.capitalises_nouns:
            at += 1  # perhaps a name, or a scrap of one. Its other mentions will tell
            continue
        yield phrase(words[at : at + 1], False)
        for end in range(at + 1, min(at + LONGEST + 1, len(words))):
            if capitals[end] and not profile.capitalises_nouns:
                break
            if words[end].terms and not words[end].text[0].isdigit():
                yield phrase(words[at : end + 1], False)
            elif not (words[end].text == profile.link_word and words[end - 1].terms):
                break
        at += 1


def _name_end(words: list[_Word], capitals: list[bool], start: int) -> int:
    """Where the capitals end. Particles may stand between them, as in "Banco de la Nación"."""
    end = start
    for at in range(start, len(words)):
        text = words[at].text
        if capitals[at]:
            end = at + 1
        elif not (text in PARTICLES and at == end > start) and not (text in ARTICLES and at > end):
            break
    return end
