"""Carries phrases, required and excluded words and filters across translation."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from clir.analysis.analyzer import Token, analyzer_for
from clir.model import Group, Match, Query, Role, Topic, Translator, Vocabulary
from clir.search.fields import Fields
from clir.search.phrases import Part, arrangements, gaps_allowed
from clir.search.syntax import Clause, parse
from clir.translation.evidence import shares

# A translation this much less likely than the best neither admits a document nor rules one out.
UNLIKELY = 0.4  # for a word
UNLIKELY_PHRASE = 0.2  # for a phrase, whose p is a product


class OperatorTranslator:
    """Reads each topic as a typed query. A clause, or a run of them with OR, is one group."""

    def __init__(
        self, translator: Translator, source: str, target: str, fields: Fields | None = None
    ):
        self._translator, self._source, self._target = translator, source, target
        self._fields = fields

    def translate(
        self, topics: Sequence[Topic], vocabulary: Vocabulary | None = None
    ) -> list[Query]:
        parsed = [parse(topic.text, self._fields) for topic in topics]
        texts = []
        for topic, one in zip(topics, parsed, strict=True):
            texts.append(topic if one.rest == topic.text else Topic.of(one.rest, topic.id))
            texts += [Topic.of(clause.text) for clause in one.clauses if not clause.verbatim]
        translated, queries = iter(self._translator.translate(texts, vocabulary)), []
        for one in parsed:
            groups, runs = list(next(translated).groups), list[list[Group]]()
            for clause in one.clauses:
                found = () if clause.verbatim else next(translated).groups
                if not clause.joined:
                    runs.append([])
                runs[-1] += self._clause_group(clause, found, vocabulary)
            if runs:
                groups += [_either(run) for run in runs if run]
                groups.sort(key=lambda group: group.span[0] if group.span else len(one.rest))
            queries.append(Query(_sparing_the_wanted(groups), one.filter))
        return queries

    def _clause_group(
        self, clause: Clause, groups: Sequence[Group], vocabulary: Vocabulary | None
    ) -> list[Group]:
        """The clause's group, or none if it holds nothing to search for."""
        language = self._target if clause.verbatim else self._source
        if not (tokens := analyzer_for(language).tokens([clause.text])[0]):
            return []
        words = [token for token in tokens if token.term]
        source = clause.text[tokens[0].start : tokens[-1].end]
        own = self._source == self._target
        if clause.verbatim:
            alternatives, match = {source: 1.0}, Match.EXACT
        elif (own and len(tokens) > 1) or ((own or clause.quoted) and self._is_bare(source, words)):
            alternatives, match = {source: 1.0}, Match.QUOTED
        elif words and groups:
            inner = tokens[tokens.index(words[0]) : tokens.index(words[-1]) + 1]
            alternatives, match = self._alternatives(inner, groups, vocabulary), groups[0].match
        else:
            return []
        start = clause.start + tokens[0].start
        as_typed = match in (Match.EXACT, Match.QUOTED)
        return [
            Group(
                alternatives,
                weight=max(len(words), 1) * max((group.weight for group in groups), default=1.0),
                role=clause.role,
                source=source,
                span=(start, start + len(source)),
                translated=as_typed or any(group.translated for group in groups),
                guesses=frozenset(alternatives) & {w for group in groups for w in group.guesses},
                match=match,
            )
        ]

    def _is_bare(self, text: str, words: list[Token]) -> bool:
        """Whether it is all stop words in either language, as "The Who" is."""
        return not (words and any(analyzer_for(self._target).sequences([text])[0]))

    def _alternatives(
        self, tokens: Sequence[Token], groups: Sequence[Group], vocabulary: Vocabulary | None
    ) -> dict[str, float]:
        """The translations of the whole, and the phrases that its parts' translations make."""
        by_span = {
            span: _translations([group for group in groups if group.span == span])
            for span in sorted({group.span for group in groups if group.span})
        }
        start, end = tokens[0].start, tokens[-1].end
        evidence = [by_span.pop((a, b)) for a, b in list(by_span) if a <= start and b >= end]
        loose = [group.alternatives for group in groups if not group.span]  # from MT
        if len(tokens) == 1 and evidence:
            evidence.append(_merged(loose))
        words = [(a, b) for a, b in by_span if not _within(a, b, by_span.keys() - {(a, b)})]
        parts = [Part(_within(*span, words), found) for span, found in by_span.items()]
        if not (evidence or parts):
            parts = [Part(frozenset([n]), found) for n, found in enumerate(loose)]
        singles = [next(iter(part.alternatives)) for part in parts if len(part.words) == 1]
        stop_words = sum(not token.term for token in tokens)
        gaps = gaps_allowed(stop_words, len(singles), self._source, self._target)
        evidence.append(shares(arrangements(parts, gaps, self._target, vocabulary)))
        alternatives = self._distinct(evidence) or {" ".join(singles): 1.0}
        least = (UNLIKELY if len(tokens) == 1 else UNLIKELY_PHRASE) * max(alternatives.values())
        return shares({text: p for text, p in alternatives.items() if p >= least})

    def _distinct(self, evidence: list[dict[str, float]]) -> dict[str, float]:
        """Spellings that are searched for alike become the first: "unit state", "United States"."""
        pairs = [pair for alternatives in evidence for pair in alternatives.items()]
        sequences = analyzer_for(self._target).sequences([text for text, _ in pairs])
        first: dict[tuple[str, ...], str] = {}
        return _merged(
            {first.setdefault(tuple(terms), text): p}
            for (text, p), terms in zip(pairs, sequences, strict=True)
        )


def _sparing_the_wanted(groups: list[Group]) -> tuple[Group, ...]:
    """In "huelga -paro", paro's lesser sense "strike" must not rule out what huelga asks for."""
    wanted = {next(iter(g.alternatives), "") for g in groups if g.role != Role.EXCLUDED}

    def spared(group: Group) -> Group:
        lesser = wanted.intersection([*group.alternatives][1:])
        kept = {text: p for text, p in group.alternatives.items() if text not in lesser}
        return replace(group, alternatives=kept)

    return tuple(
        spared(g) if g.role == Role.EXCLUDED and g.match == Match.TRANSLATED else g for g in groups
    )


def _either(groups: list[Group]) -> Group:
    """The groups that OR joins, as one. It is matched as loosely as a translation needs."""
    if len(groups) == 1:
        return groups[0]
    spans, matches = [group.span for group in groups if group.span], {g.match for g in groups}
    return replace(
        groups[0],
        alternatives={text: p for group in groups for text, p in group.alternatives.items()},
        weight=max(group.weight for group in groups),
        source=" OR ".join(group.source for group in groups),
        span=(spans[0][0], spans[-1][1]),
        guesses=frozenset().union(*(group.guesses for group in groups)),
        match=min(matches, key=[Match.TRANSLATED, Match.EXACT, Match.QUOTED, Match.TYPED].index),
    )


def _translations(groups: list[Group]) -> dict[str, float]:
    """Of one span. Later groups may only spell out the words of the first one's phrases."""
    first, *others = (group.alternatives for group in groups)
    words = {word for text in first if " " in text for word in text.split()}
    return _merged([first, *(one for one in others if not words.issuperset(one))])


def _within(start: int, end: int, spans: Iterable[tuple[int, int]]) -> frozenset[int]:
    return frozenset(n for n, (a, b) in enumerate(spans) if start <= a and b <= end)


def _merged(evidence: Iterable[dict[str, float]]) -> dict[str, float]:
    total = Counter[str]()
    for alternatives in evidence:
        total.update(alternatives)
    return shares(dict(total))
