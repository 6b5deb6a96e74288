"""Joins acronyms and their long forms, as the collection defines them: "Monetary Fund (IMF)".

A definition is recognised much as by Schwartz and Hearst (2003): the acronym stands in brackets,
and its letters occur in order in the words before it, the first at the start of a word.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, groupby
from typing import TypeVar, cast
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from clir.analysis.analyzer import analyzer_for
from clir.model import Engine, Group, Match, Query, Scoring, Topic, Translator, Vocabulary
from clir.translation.keys import keys_of

READ = 48  # documents that hold an acronym are read for its definition, at most
AT_ONCE = 8
SHORTEST_RUN, LONGEST_RUN = 3, 6  # words that are tried as a long form, where no dictionary has it
LIKELY = 0.5  # of the best alternative's weight: a lesser one is not looked into
DEFINED = 0.8  # the weight of the other form, beside the one that was asked for

T = TypeVar("T")

_ACRONYM = re.compile(r"[^\W\d_]{2,6}")
_known: WeakKeyDictionary[Vocabulary, dict[tuple[int, str], str]] = WeakKeyDictionary()


class WithAcronyms:
    def __init__(self, translator: Translator, reorders: bool):
        self._translator, self._reorders = translator, reorders

    def translate(
        self, topics: Sequence[Topic], vocabulary: Vocabulary | None = None
    ) -> list[Query]:
        queries = self._translator.translate(topics, vocabulary)
        if not vocabulary or not hasattr(vocabulary, "documents"):
            return queries
        engine = cast(Engine, vocabulary)
        rows = [list(query.groups) for query in queries]
        self._add_long_forms(topics, rows, engine)
        self._add_acronyms(topics, rows, engine)
        return [replace(q, groups=tuple(row)) for q, row in zip(queries, rows, strict=True)]

    def _add_long_forms(
        self, topics: Sequence[Topic], rows: list[list[Group]], engine: Engine
    ) -> None:
        for topic, row in zip(topics, rows, strict=True):
            shouted = len(row) > 2 and topic.text.isupper()
            for n, group in enumerate(row):
                if group.source.isupper() and not shouted and group.alternatives:
                    best = next(iter(group.alternatives))
                    acronym = group.source if best == group.source.lower() else best
                    if acronym.isupper() and _ACRONYM.fullmatch(acronym):
                        row[n] = _extended(group, _long_form(acronym, engine))

    def _add_acronyms(
        self, topics: Sequence[Topic], rows: list[list[Group]], engine: Engine
    ) -> None:
        """Only where the last word is followed somewhere by the initials are documents read."""
        stop_words, tried = analyzer_for(engine.language).stop_words, []
        for topic, row in zip(topics, rows, strict=True):
            for run, text in self._possible_long_forms(row):
                words = [word for word in text.split() if word.lower() not in stop_words]
                if _ACRONYM.fullmatch(initials := "".join([word[0] for word in words]).upper()):
                    tried.append((topic, row, run, words, initials))
        tried = _held(engine, tried, [acronym for *_, acronym in tried])  # most are no word at all
        tried = _held(engine, tried, [f"{words[-1]} {acronym}" for *_, words, acronym in tried])
        for topic, row, run, words, acronym in tried:
            defined = keys_of(
                _long_form(acronym, engine).replace("-", " ").split(), engine.language
            )
            if set(keys_of(words, engine.language)).issubset(defined):
                if len(run) > 1 and run[0].span and run[-1].span:
                    span = run[0].span[0], run[-1].span[1]
                    if all(group.span != span for group in row):
                        row.append(
                            Group({acronym: 1.0}, source=topic.text[slice(*span)], span=span)
                        )
                elif run[0] in row:
                    row[row.index(run[0])] = _extended(run[0], acronym)

    def _possible_long_forms(self, row: list[Group]) -> Iterator[tuple[list[Group], str]]:
        """A group's phrases, words with capitals in a row, and the whole of a short query."""
        singles = []
        for group in row:
            top = max(group.alternatives.values(), default=0)
            for text, p in group.alternatives.items():
                if " " in text and p >= LIKELY * top:
                    yield [group], text
            if top and " " not in group.source:
                singles.append(group)
        runs = [
            list(run) for capital, run in groupby(singles, lambda g: g.source.istitle()) if capital
        ]
        for run in [*runs, singles]:
            named = run in runs and len(run) == len(singles)
            if SHORTEST_RUN - named <= len(run) <= LONGEST_RUN:
                words = [next(iter(group.alternatives)) for group in run]
                # English reverses Fondo Monetario, and turns Organización Mundial de la Salud.
                orders = (words, words[::-1], words[1:] + words[:1])
                yield from (
                    (run, " ".join(order)) for order in orders[: 3 if self._reorders else 1]
                )


def _held(engine: Engine, items: list[T], texts: list[str]) -> list[T]:
    """The items whose texts the collection holds."""
    return list(compress(items, engine.frequencies(texts).tolist())) if items else []


def _extended(group: Group, other: str) -> Group:
    if not other or other.lower() in map(str.lower, group.alternatives):
        return group
    found = group.alternatives | {other: DEFINED * max(group.alternatives.values())}
    return replace(group, alternatives=dict(sorted(found.items(), key=lambda item: -item[1])))


def _long_form(acronym: str, engine: Engine) -> str:
    known, name = _known.setdefault(engine, {}), (len(engine), acronym)
    if name not in known:
        query = Query((Group({acronym: 1.0}, match=Match.TRANSLATED),))
        (ranking,) = engine.search([query], READ, Scoring())
        forms, ids = list[str](), ranking.ids
        for start in range(0, len(ids), AT_ONCE):
            documents = filter(None, engine.documents(ids[start : start + AT_ONCE]))
            forms = [
                form for d in documents for form in definitions(acronym, f"{d.title}\n{d.text}")
            ]
            if forms:
                break
        known[name] = max(forms, key=forms.count, default="")
    return known[name]


def definitions(acronym: str, text: str) -> Iterator[str]:
    """The long forms that a text gives for an acronym, before it or in brackets after it."""
    letters = r"[\w '’-]*?".join(acronym)
    by_initials = r"[\w'’]*(?:[ -][\w'’]{1,4}){0,2}?[ -]".join(acronym)
    strict, loose = (rf"(?i).*\b({pattern}\w*)$" for pattern in (by_initials, letters))
    # In some collections the acronym has lost its capitals: "(Otan)".
    bracketed = rf"\((?:[“\"]?(?i:{acronym})s?[”\"]?|(?<={acronym} \()([^()]{{5,80}}))\)"
    for found in re.finditer(bracketed, text):
        before = found[1] or text[max(0, found.start() - 120) : found.start()]
        words = " ".join(before.split()[-(len(acronym) + min(len(acronym), 5)) :])
        form = re.match(strict, words) or (not found[1] and re.match(loose, words))
        if form and len(form[1]) > len(acronym) + 2:
            yield form[1]
