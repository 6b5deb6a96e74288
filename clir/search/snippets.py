"""Marks a query's words in texts, and finds the stretches that show them best."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from clir.analysis.scanner import Places
from clir.model import Query
from clir.search.matches import Match, Matcher
from clir.search.stages.proximity_kernel import densest_window

LEAD = 60  # the most characters of a sentence that are shown before its first match
WIDTH = 240


class Marked(NamedTuple):
    """A text, and the separate, ordered spans of it that match."""

    text: str
    spans: list[tuple[int, int]]

    def parts(self) -> list[tuple[str, bool]]:
        """The text in pieces, each with whether it matches."""
        cuts = [0, *(cut for span in self.spans for cut in span), len(self.text)]
        pieces = [(self.text[cuts[n] : cuts[n + 1]], n % 2 == 1) for n in range(len(cuts) - 1)]
        return [piece for piece in pieces if piece[0]]


class Highlighter:
    def __init__(self, query: Query, language: str):
        self._made_of, self._matcher = (query, language), Matcher(query, language)

    def __reduce__(self) -> tuple[type, tuple[Query, str]]:
        return Highlighter, self._made_of

    def matches(self, texts: Sequence[str]) -> list[list[Match]]:
        """Each text's matches, in order."""
        return self._matcher.find(texts)[0]

    def mark(self, texts: Sequence[str]) -> list[Marked]:
        return list(map(Marked, texts, map(_joined, self.matches(texts))))

    def excerpts(self, texts: Sequence[str], width: int = WIDTH) -> list[str]:
        """About `width` characters of each, on one line, where most of the query's groups meet."""
        matches, places = self._matcher.find([text if len(text) > width else "" for text in texts])
        starts = [_opening(_densest(found, width), places) if found else 0 for found in matches]
        return [_excerpt(text, start, width) for text, start in zip(texts, starts, strict=True)]

    def snippets(self, texts: Sequence[str], width: int = WIDTH) -> list[Marked]:
        return self.mark(self.excerpts(texts, width))

    def best_place(self, text: str) -> int:
        """Where the first match of the text's snippet starts, or 0."""
        found = self.matches([text])[0]
        return _densest(found, WIDTH).start if found else 0


def _opening(match: Match, places: Places) -> int:
    """The start of the match's text or sentence, or else of the first word within LEAD of it."""
    token, starts, firsts = match.token, places.starts.data, places.starts_sentence.data
    while not firsts[token] and starts[token - 1] >= match.start - LEAD:
        token -= 1
    return starts[token] if match.start > LEAD else 0


def _joined(matches: list[Match]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for start, end, *_ in matches:
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans


def _excerpt(text: str, start: int, width: int) -> str:
    end = start + width
    if end < len(text) and (space := text.rfind(" ", end - width // 4, end + 1)) > 0:
        end = space
    return "… " * (start > 0) + " ".join(text[start:end].split()) + " …" * (end < len(text))


def _densest(matches: list[Match], width: int) -> Match:
    """The first match of the window that holds the most groups, by their likeliest alternatives."""
    starts, ends, _, probabilities, groups = zip(*matches, strict=True)
    values, held = np.sqrt(probabilities, dtype=float), np.zeros(max(groups) + 1)
    return matches[densest_window(np.array([starts, ends, groups]), values, width - LEAD, held)]
