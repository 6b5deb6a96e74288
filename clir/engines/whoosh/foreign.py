"""A field of a Whoosh index that another application made, searched through its own analyser."""

import datetime
import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from msgspec.structs import replace

from clir.analysis.analyzer import Analyzer, analyzer_for
from clir.analysis.matrix import analyse
from clir.engines.builtin.memory import memory_engine
from clir.engines.builtin.planning import Planner
from clir.engines.external.engine import Norm, Search, hits_of, weakly
from clir.engines.whoosh.engine import Row, WhooshEngine
from clir.engines.whoosh.library import whoosh
from clir.engines.whoosh.snapshot import Pattern, Snapshot
from clir.languages.codes import language_code
from clir.model import ClirError, Document, Filter, Match, Query, Ranking, Scoring, passages_of
from clir.runtime.memo import Memo

ID_NAMES = ("id", "docno", "docid", "doc_id", "path", "url")

log = logging.getLogger("clir")


class _AsAsked(Analyzer):
    """A key is the word as it was asked for, after "=" if it may not be inflected."""

    def __init__(self, language: str, patterns: Memo[Pattern]):
        super().__init__(language)
        self._patterns = patterns

    def keys(self, texts: Sequence[str], match: Match | None = None) -> list[str]:
        keys = ["=" * (match == Match.EXACT) + " ".join(text.split()).lstrip("=") for text in texts]
        return [key if found else "" for key, found in zip(keys, self._patterns(keys), strict=True)]

    def preferred_keys(self, texts: Sequence[str], match: Match = Match.TYPED) -> list[str]:
        return [""] * len(texts)


class ForeignEngine(WhooshEngine):
    """Whole documents are ranked, since its postings know no passages."""

    def __init__(self, snapshot: Snapshot, field: str | None, language: str | None):
        schema, types = snapshot.schema, whoosh.fields
        textual = types.TEXT, types.KEYWORD, types.NGRAM
        searchable = [name for name, kind in schema.items() if isinstance(kind, textual)]
        if not (language and field and field in schema and isinstance(schema[field], textual)):
            raise ClirError(
                "another application made this index. Give its language with --index-lang, and "
                f"with --field the one to search: {', '.join(searchable) or 'it has none'}",
                snapshot.folder,
            )
        self._field, self._type = field, schema[field]
        self._stems = self._type.analyzer.has_morph()
        self._patterns = Memo(weakly(self._analyse))
        dates = [
            n for n, kind in schema.items() if isinstance(kind, types.DATETIME) and kind.stored
        ]
        self._date_field = "date" if "date" in dates else dates[0] if len(dates) == 1 else None
        super().__init__(
            snapshot, field, analyzer_for(language_code(language)), self._scan(snapshot)
        )
        self._planner = Planner(_AsAsked(self.language, self._patterns))
        if not self._type.stored:
            log.warning(
                "The index does not store the text of %r, so there are no snippets, and "
                "proximity, feedback and reranking see only titles.",
                field,
            )
        if not self._type.supports("positions"):
            log.warning("%r has no positions: a phrase matches wherever its words all are.", field)

    def spellings(self) -> bytes:
        return self._spellings

    @cached_property
    def _spellings(self) -> bytes:
        """Real words make better cognates than stems do."""
        if self._stems and self._type.stored:
            texts = (self._document(number).text for number in self._rows)
            words = analyse(texts, self.analyzer).words
        else:
            words = self._lexicon(self._type.spelling_fieldname(self._field))
        return "".join(f"{word}\n" for word in words).encode()

    @cached_property
    def _inflections(self) -> dict[str, list[str]]:
        """By our term. A dictionary gives lemmas, so a field that is not stemmed needs these."""
        words, inflections = self._lexicon(self._field), defaultdict(list)
        for word, term in zip(words, self.analyzer.terms(words), strict=True):
            if term:
                inflections[term].append(word)
        return inflections

    def _lexicon(self, field: str) -> list[str]:
        with self._snapshot.reading() as reader:
            terms = [term.decode() for term in reader.lexicon(field)]
        return [term for term in terms if term.isprintable()]

    def _scan(self, snapshot: Snapshot) -> dict[int, Row]:
        """An id is the first likely stored field that tells all documents apart, or a number."""
        unique = [name for name, kind in snapshot.schema.items() if kind.unique]
        ids: dict[str, list[str]] = {name: [] for name in (*unique, *ID_NAMES)}
        facts = {}
        with snapshot.reading():
            for segment, base in snapshot.segments:
                for number, stored in segment.iter_docs():
                    date = stored.get(self._date_field)
                    facts[base + number] = (
                        segment.doc_field_length(number, self._field) or 0,
                        date.toordinal() if isinstance(date, datetime.date) else 0,
                    )
                    for name, values in ids.items():
                        if (id := _as_text(stored.get(name))) and id.isprintable():
                            values.append(id)
        chosen = next((values for values in ids.values() if len(set(values)) == len(facts)), None)
        if chosen is None:
            log.warning("No stored field is unique, so ids are Whoosh's document numbers.")
            chosen = list(map(str, facts))
        return {number: Row(id, *facts[number]) for number, id in zip(facts, chosen, strict=True)}

    def _term_frequencies(self, words: list[str]) -> Sequence[int]:
        return self._frequencies(self._keys(words))

    def _analyse(self, words: list[str]) -> list[Pattern]:
        patterns: list[Pattern] = []
        with self._snapshot.reading():
            for word in words:
                tokens = self._type.tokenize(word.removeprefix("="), positions=True, mode="query")
                placed = [(token.pos, token.text) for token in tokens]
                patterns.append([(at - placed[0][0], self._forms(t, word)) for at, t in placed])
        return patterns

    def _forms(self, term: str, word: str) -> tuple[str, ...]:
        if word.startswith("="):
            return (term,)
        if not self._stems:
            return tuple({term, *self._inflections.get(self.analyzer.terms([term])[0], ())})
        with self._snapshot.reading() as reader:
            # Without stored text the spellings are stems, and a second stemming may spoil one.
            spoiled = (self._field, term) not in reader and (self._field, word) in reader
        return (word if spoiled else term,)

    def _patterns_of(self, key: str) -> list[Pattern]:
        return self._patterns([key])

    def _document(self, number: int) -> Document:
        stored, (id, _, day) = self._snapshot.stored(number), self._rows[number]
        title = "" if self._field == "title" else _as_text(stored.get("title"))
        date = datetime.date.fromordinal(day) if day else None
        return Document(id, _as_text(stored.get(self._field)), title, date)

    def _read_labels(self) -> Iterator[tuple[int, list[str]]]:
        dated = ((n, datetime.date.fromordinal(r.day)) for n, r in self._rows.items() if r.day)
        return ((number, [f"year\t{date.year}"]) for number, date in dated)

    def _passing(self, wanted: Filter) -> np.ndarray:
        if not self._date_field and (wanted.since or wanted.until):
            raise ClirError(
                "to filter by date, the index needs one stored DATETIME field, or one named 'date'",
                self._snapshot.folder,
            )
        return super()._passing(wanted)

    def search(
        self, queries: Sequence[Query | str], k: int, scoring: Scoring, by_passage: bool = False
    ) -> list[Ranking]:
        """A long hit's best passage is found afterwards, in its text."""
        rankings = super().search(queries, k, scoring)
        ids = list({id for ranking in rankings for id in ranking.ids})
        long = [d for d in self.documents(ids) if d and len(passages_of(d)) > 1]
        if not long:
            return rankings
        best = memory_engine(long, self.analyzer).search(queries, len(long), scoring)
        places = (dict(hits_of(ranking)) for ranking in best)
        return [
            replace(ranking, passages=np.array([own.get(id, 0) for id in ranking.ids], np.int64))
            for ranking, own in zip(rankings, places, strict=True)
        ]

    def _score(
        self, searches: list[Search], rankings: Sequence[Ranking], norm: Norm
    ) -> list[float]:
        return super()._score(searches, [replace(one, passages=None) for one in rankings], norm)


def _as_text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(_as_text, value))
    return "" if value is None else str(value)
