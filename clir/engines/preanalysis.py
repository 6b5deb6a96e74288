"""Analyses documents before another engine indexes them, so that all hold the same terms."""

from collections import defaultdict
from collections.abc import Container, Sequence
from os import PathLike
from typing import Any, NamedTuple

import msgspec
import numpy as np

from clir.analysis import analyzer
from clir.analysis.analyzer import Analyzer
from clir.analysis.matrix import analyse
from clir.analysis.scan_kernel import PARAGRAPH
from clir.engines.loading import IndexReport, Intake
from clir.model import ClirError, Document

VERSION = 1
# No word analyses to these. They keep a phrase from matching across a stop word or a paragraph.
STOP_WORD, BREAK = "_", "|"


def terms_field(language: str) -> str:
    return f"terms_{language}"


def key_terms(key: str) -> list[str]:
    return [term or STOP_WORD for term in key.split(" ")]


class Profile(msgspec.Struct):
    """What an index records of how it was analysed."""

    version: int = VERSION
    analyzer: int = analyzer.VERSION
    stop_words: dict[str, list[str]] = {}  # by language

    @classmethod
    def of(cls, stored: dict[str, Any], index: str | PathLike[str]) -> "Profile":
        if stored["version"] > VERSION or stored["analyzer"] > analyzer.VERSION:
            raise ClirError("a later version of clir built this index. Upgrade clir", index)
        return msgspec.convert(stored, cls)

    def analyzers(self, held: Container[str]) -> list[Analyzer]:
        """For the languages that have documents, or for all if none has."""
        languages = [code for code in self.stop_words if code in held] or self.stop_words
        return [Analyzer(code, self.stop_words[code]) for code in sorted(languages)]

    def describe(self) -> dict[str, object]:
        return {"format version": self.version, "analyser version": self.analyzer}


class Analysed(NamedTuple):
    document: Document
    language: str
    terms: str  # with spaces between
    length: int  # not counting stop words


class Preanalyser:
    """Adds each language that it meets to `profile`, and counts the documents in `report`."""

    def __init__(self, profile: Profile):
        self.profile, self.report = profile, IndexReport()
        self.words: dict[str, set[str]] = defaultdict(set)  # by language, as written

    def analyse(self, batch: Sequence[Document], intake: Intake) -> list[Analysed]:
        if intake.embedding_model:
            raise ClirError("only the built-in engine stores vectors. Search with --rerank instead")
        by_language = defaultdict(list)
        for document, language in zip(batch, intake.languages(batch), strict=True):
            by_language[language].append(document)
        return [one for pair in by_language.items() for one in self.in_language(*pair)]

    def in_language(self, language: str, documents: list[Document]) -> list[Analysed]:
        rules = Analyzer(language, self.profile.stop_words.get(language))
        self.profile.stop_words[language] = sorted(rules.stop_words)
        self.report.count(language, documents)
        texts = analyse([document.content for document in documents], rules, threads=1)
        self.words[language].update(texts.words)

        numbers = texts.word_terms[texts.token_words]
        terms = np.array([*texts.terms, STOP_WORD], object)[numbers]
        openers = np.setdiff1d(np.flatnonzero(texts.tokens >= PARAGRAPH), texts.spans[:, 0])
        terms[openers] = f"{BREAK} " + terms[openers]
        counted = np.concatenate([[0], np.cumsum(numbers >= 0)])
        lengths, flat = np.diff(counted[texts.spans]).ravel().tolist(), terms.tolist()
        return [
            Analysed(document, language, " ".join(flat[start:end]), length)
            for document, (start, end), length in zip(
                documents, texts.spans.tolist(), lengths, strict=True
            )
        ]
