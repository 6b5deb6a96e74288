"""Tells a topic's subject from its wording: "find documents that discuss" is no part of it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from clir.analysis.analyzer import analyzer_for
from clir.model import Topic
from clir.translation.lexicon import plain
from clir.translation.segments import Unit
from clir.translation.word_lists import FUNCTION_WORDS, REQUESTS

# A sentence's first words, up to a dozen.
_OPENING = re.compile(r"(?:^|[.?!]\s+|\n\n)\W*((?:\w+[ ,'’\n]{1,2}){2,12})(?=\W*\w)")
# Over the kinds of words: an asking verb and a document noun, and what leads on to the subject.
_REQUEST = re.compile(r"[.l]*(?:v[.l]*n|n[.l]*v)[.lnv]*l")
_DESCRIBED_REQUEST = re.compile(r"[.l]*[vn][.lnv]*[lnv]")


def content_units(topics: Sequence[Topic], rows: list[list[Unit]], language: str) -> list[list[Unit]]:
    """Each topic's units without function words and requests, unless nothing else is left."""
    function_words = _function_words(language)
    empty = cache(lambda word: plain(word) in function_words)
    kept = []
    for topic, row in zip(topics, rows, strict=True):
        units = [unit for unit in row if unit.capitalised or not empty(unit.text)]
        for start, end in _requests(topic, language):
            units = [unit for unit in units if not start <= unit.start < end]
        kept.append(units or row)
    return kept


def _requests(topic: Topic, language: str) -> Iterator[tuple[int, int]]:
    """The stretches that only ask. A description is read more freely than what a user types."""
    if language not in REQUESTS:
        return
    title = len(topic.fields.get("title", ""))
    for opening in _OPENING.finditer(topic.text):
        pattern = _REQUEST if opening.start(1) < title else _DESCRIBED_REQUEST
        words, kinds = [], ""
        for word in re.finditer(r"\w+", opening[1]):
            if not (kind := _kind(word[0], language)):
                break
            words.append(word)
            kinds += kind
        if request := pattern.match(kinds):
            yield opening.start(1), opening.start(1) + words[request.end() - 1].end()


def _kind(word: str, language: str) -> str:
    """v, n or l for the three lists of a request, a dot for another empty word, or nothing."""
    word = plain(word)
    if found := _request_words(language).fullmatch(word):
        return found.lastgroup or ""
    return "." * (word in analyzer_for(language).stop_words or word in _function_words(language))


@cache
def _request_words(language: str) -> re.Pattern[str]:
    choices = (words.replace("*", r"\w{0,6}").replace(" ", "|") for words in map(plain, REQUESTS[language]))
    return re.compile("|".join(f"(?P<{k}>{words})" for k, words in zip("vnl", choices, strict=True)))


@cache
def _function_words(language: str) -> frozenset[str]:
    return frozenset(plain(FUNCTION_WORDS.get(language, "")).split())
