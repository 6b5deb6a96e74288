"""Analyses documents before another engine indexes them, so that all engines match alike.

The engine only splits at spaces, and leaves a position empty for each GAP. A word takes three
positions, one for each kind of slot in a key (see analysis/analyzer.py), and so does a break:

    WHO acts. Años   ->   _ |WHO =who   act ^ act=acts   . ^ ^   ano ano|añ ano=años

So any key is a plain phrase with gaps.
"""

from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import islice, product
from os import PathLike
from typing import Any, NamedTuple

import msgspec
import numpy as np

from clir.analysis.analyzer import Analyzer, analyzer_for
from clir.analysis.matrix import analyse
from clir.analysis.scan_kernel import AFTER_STOP, PARAGRAPH
from clir.engines.fields import labels_of
from clir.model import ClirError, Document, passage_texts

VERSION = 2
# No word analyses to these.
GAP = "^"
STOP_WORD = "_"
SENTENCE_END = "."
PARAGRAPH_END = "¶"
FREE_STOPS = 3  # with more sentence ends in a phrase, a match has all of them or none


def terms_field(language: str) -> str:
    return f"terms_{language}"


def phrases_of(key: str) -> list[list[str]]:
    """The sequences of tokens that a key matches: each of its sentence ends is optional."""
    slots = key.split(" ")
    stops = sum(slot.startswith(".") for slot in slots)
    choices = product((True, False), repeat=stops)
    phrases = []
    for kept in map(iter, choices if stops <= FREE_STOPS else ([True] * stops, [False] * stops)):
        tokens = []
        for slot in slots:
            if slot.startswith(".") and next(kept):
                tokens += [SENTENCE_END, GAP, GAP]
            triple = [GAP, GAP, GAP]
            position = 2 if "=" in slot else 1 if "|" in slot else 0
            triple[position] = slot.removeprefix(".") or STOP_WORD
            tokens += triple
        phrases.append(" ".join(tokens).strip(f"{GAP} ").split(" "))
    return phrases


class Recipe(msgspec.Struct):
    """What an index records of how it was analysed."""

    version: int = VERSION
    fingerprints: dict[str, str] = {}  # by language
    stop_words: dict[str, list[str]] = {}  # for the languages whose list the user gave

    @classmethod
    def of(cls, stored: dict[str, Any], index: str | PathLike[str]) -> "Recipe":
        if stored["version"] > VERSION:
            raise ClirError("a later version of clir built this index. Upgrade clir", index)
        if stored["version"] == 1:  # it names its languages, but not what analysed them
            return cls(1, dict.fromkeys(stored["stop_words"], ""))
        return msgspec.convert(stored, cls)

    @property
    def is_outdated(self) -> bool:
        return any(
            self.analyzer(code).fingerprint != was for code, was in self.fingerprints.items()
        )

    def analyzer(self, language: str) -> Analyzer:
        words = self.stop_words.get(language)
        return analyzer_for(language) if words is None else _with_stop_words(language, *words)

    def analyzers(self, held: Container[str]) -> list[Analyzer]:
        """For the languages that have documents, or for all if none has."""
        languages = [code for code in self.fingerprints if code in held] or self.fingerprints
        return [self.analyzer(code) for code in sorted(languages)]


@lru_cache
def _with_stop_words(language: str, *words: str) -> Analyzer:
    return Analyzer(language, words)


class Analysed(NamedTuple):
    document: Document
    language: str
    passages: list[tuple[str, int]]  # the tokens of each, and its length without stop words


def labels(document: Document) -> list[str]:
    """Each is a field, a tab and a value."""
    return [f"{field}\t{value}" for field, some in labels_of(document).items() for value in some]


def analysed(documents: Sequence[Document], rules: Analyzer, words: set[str]) -> list[Analysed]:
    """Their words, as written, are added to `words`."""
    passages = list(map(passage_texts, documents))
    texts = analyse((text for some in passages for text in some), rules, threads=1)
    words.update(texts.words)
    triples = []
    for term, variant, form in rules.slots(texts.words):
        is_asked_for = not variant.endswith("|") or rules.has_homographs(term)
        triples.append(f"{term or STOP_WORD} {variant if is_asked_for else GAP} {form}")
    tokens = np.array(triples, object)[texts.token_words]
    openers = np.setdiff1d(np.flatnonzero(texts.tokens >= AFTER_STOP), texts.spans[:, 0])
    breaks = np.array([f"{end} {GAP} {GAP} " for end in (SENTENCE_END, PARAGRAPH_END)], object)
    tokens[openers] = breaks[(texts.tokens[openers] >= PARAGRAPH).astype(int)] + tokens[openers]
    counted = np.append(0, np.cumsum(texts.word_terms[texts.token_words] >= 0))
    lengths, flat = np.diff(counted[texts.spans]).ravel().tolist(), tokens.tolist()
    joined = (" ".join(flat[start:end]) for start, end in texts.spans.tolist())
    rows = zip(joined, lengths, strict=True)
    return [
        Analysed(document, rules.language, list(islice(rows, len(some))))
        for document, some in zip(documents, passages, strict=True)
    ]
