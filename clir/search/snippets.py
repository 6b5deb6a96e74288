"""Finds a query's words in a text, and the passage that shows them best."""

from collections import defaultdict
from typing import NamedTuple

from clir.analysis.analyzer import Token, analyzer_for
from clir.model import Query, Role

CHUNK = 100_000  # characters; a longer text gives its snippet from the first chunk with a match
LEAD = 60  # the most characters of a sentence that are shown before its first match


class Marked(NamedTuple):
    """A text, and the separate, ordered spans of it that match."""

    text: str
    spans: list[tuple[int, int]]

    def parts(self) -> list[tuple[str, bool]]:
        """The text in pieces, each with whether it matches."""
        cuts = [0, *(cut for span in self.spans for cut in span), len(self.text)]
        pieces = [(self.text[cuts[n] : cuts[n + 1]], n % 2 == 1) for n in range(len(cuts) - 1)]
        return [piece for piece in pieces if piece[0]]


class Match(NamedTuple):
    start: int
    end: int
    group: int
    probability: float


class Highlighter:
    def __init__(self, query: Query, language: str):
        self._analyzer = analyzer_for(language)
        wanted = [
            (word, number, probability)
            for number, group in enumerate(query.groups)
            if group.role != Role.EXCLUDED
            for word, probability in group.alternatives.items()
        ]
        self._by_first_term = defaultdict(list)
        sequences = self._analyzer.sequences([word for word, _, _ in wanted])
        for terms, (_, number, probability) in zip(sequences, wanted, strict=True):
            if key := " ".join(terms).strip():
                pattern = key.split(" ")
                self._by_first_term[pattern[0]].append((pattern, number, probability))

    def mark(self, text: str) -> Marked:
        spans: list[tuple[int, int]] = []
        for start, end, _, _ in self._matches(self._analyzer.tokens([text])[0]):
            if spans and start <= spans[-1][1]:
                spans[-1] = spans[-1][0], max(end, spans[-1][1])
            else:
                spans.append((start, end))
        return Marked(text, spans)

    def snippet(self, text: str, width: int = 240) -> Marked:
        """About `width` characters, on one line, where most of the query's groups meet."""
        start = self._best_start(text, width)
        end = start + width
        if end < len(text) and (space := text.rfind(" ", end - width // 4, end + 1)) > 0:
            end = space
        shown = " ".join(text[start:end].split())
        return self.mark("… " * (start > 0) + shown + " …" * (end < len(text)))

    def _best_start(self, text: str, width: int) -> int:
        if len(text) <= width:
            return 0
        for offset in range(0, len(text), CHUNK):
            chunk = text[offset : offset + CHUNK + width]
            if len(text) > CHUNK and self._by_first_term.keys().isdisjoint(
                self._analyzer.sequences([chunk])[0]
            ):
                continue
            tokens = self._analyzer.tokens([chunk])[0]
            if matches := self._matches(tokens):
                first = _densest(matches, width - LEAD)
                near = [token for token in tokens if first - LEAD <= token.start <= first]
                openers = [token for token in near if token.starts_sentence]
                start = (openers[-1] if openers else near[0]).start
                return 0 if offset + first <= LEAD else offset + start
        return 0

    def _matches(self, tokens: list[Token]) -> list[Match]:
        terms = [token.term for token in tokens]
        return [
            Match(tokens[n].start, tokens[n + len(pattern) - 1].end, group, probability)
            for n, term in enumerate(terms)
            if term in self._by_first_term
            for pattern, group, probability in self._by_first_term[term]
            if terms[n : n + len(pattern)] == pattern
        ]


def _densest(matches: list[Match], width: int) -> int:
    """Where the window starts that holds the most groups, by their likeliest alternatives."""

    def value(first: int) -> float:
        held: dict[int, float] = {}
        for match in matches[first : first + width]:
            if match.end > matches[first].start + width:
                break
            held[match.group] = max(held.get(match.group, 0), match.probability**0.5)
        return sum(held.values())

    return matches[max(range(len(matches)), key=value)].start
