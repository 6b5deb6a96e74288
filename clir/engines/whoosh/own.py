"""The Whoosh indexes that clir builds. They hold clir's terms, and need no code of clir to open."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import msgspec

from clir.analysis.analyzer import Analyzer
from clir.engines.external.analysis import GAP, Analysed, Recipe, labels, phrases_of, terms_field
from clir.engines.whoosh.engine import Row, WhooshEngine
from clir.engines.whoosh.library import whoosh
from clir.engines.whoosh.snapshot import Pattern, Snapshot
from clir.engines.writing import Held
from clir.model import Document

FOREIGN = "clir never changes the index of another application"


def new_schema() -> Any:
    """The schema is part of each commit, so what clir keeps on it changes with the documents."""
    fields = whoosh.fields
    schema = fields.Schema(
        id=fields.ID(sortable=True),
        language=fields.ID(sortable=True),
        length=fields.COLUMN(whoosh.columns.NumericColumn("i")),
        day=fields.COLUMN(whoosh.columns.NumericColumn("i")),
        labels=fields.COLUMN(whoosh.columns.VarBytesColumn()),
        document=fields.STORED,
    )
    gaps = whoosh.analysis.StopFilter([GAP], minsize=1, renumber=False)
    terms = fields.TEXT(analyzer=whoosh.analysis.SpaceSeparatedTokenizer() | gaps)
    schema.add(terms_field("*"), terms, glob=True)
    schema.clir_profile, schema.clir_words = msgspec.to_builtins(Recipe()), {}
    return schema


def is_own(schema: Any) -> bool:
    return hasattr(schema, "clir_profile")


def rows_of(analysed: Analysed) -> Iterator[dict[str, object]]:
    """One for each passage. The first also has the document."""
    document, language, passages = analysed
    day = document.date.toordinal() if document.date else 0
    whole = {"document": document.to_record(), "labels": "\n".join(labels(document)).encode()}
    for terms, length in passages:
        row = {"id": document.id, "language": language, "day": day, "length": length}
        yield row | whole | {terms_field(language): terms}
        whole = {"labels": b""}


class OwnCommit:
    """A snapshot, as an external store's Commit."""

    def __init__(self, snapshot: Snapshot):
        self.snapshot, self.stamp = snapshot, snapshot.stamp
        self.recipe = Recipe.of(snapshot.schema.clir_profile, snapshot.folder)
        self.words: dict[str, str] = snapshot.schema.clir_words  # by language, one a line

    @cached_property
    def rows(self) -> dict[str, dict[int, Row]]:
        """By language, and by Whoosh's number."""
        columns = map(self.snapshot.column, ("id", "language", "length", "day"))
        ids, languages, lengths, days = columns
        rows: dict[str, dict[int, Row]] = {code: {} for code in self.recipe.fingerprints}
        for number, language in languages.items():
            rows.setdefault(language, {})[number] = Row(ids[number], lengths[number], days[number])
        return rows

    @cached_property
    def places(self) -> dict[str, tuple[str, list[int]]]:
        """The language and numbers of each id."""
        places: dict[str, tuple[str, list[int]]] = {}
        for language, rows in self.rows.items():
            for number, row in rows.items():
                places.setdefault(row.id, (language, []))[1].append(number)
        return places

    @property
    def known_segments(self) -> set[str]:
        """Those that it names, and those that it retired."""
        named = {reader.segment().segment_id() for reader, _ in self.snapshot.segments}
        return named.union(getattr(self.snapshot.schema, "clir_retired", ()))

    def languages(self) -> dict[str, int]:
        return Counter(language for language, _ in self.places.values())

    def held(self, ids: Sequence[str]) -> list[Held | None]:
        return [
            Held(self.places[id][0], self.document(id)) if id in self.places else None for id in ids
        ]

    def documents(self, language: str) -> Iterator[Document]:
        return (self.document(id) for id, (code, _) in self.places.items() if code == language)

    def document(self, id: str) -> Document:
        language, (number, *_) = self.places[id]
        stored = self.snapshot.stored(number)
        if "document" in stored:
            return Document.from_record(stored["document"])
        day = self.rows[language][number].day  # format 1 stores the fields that have no column
        return Document(id, date=datetime.date.fromordinal(day) if day else None, **stored)

    def sources(self) -> dict[str, list[str]]:
        ids = defaultdict(list)
        for id in self.places:
            ids[self.document(id).source].append(id)
        return dict(ids)

    def state(self) -> bytes:
        return getattr(self.snapshot.schema, "clir_state", b"")


class OwnEngine(WhooshEngine):
    def __init__(self, commit: OwnCommit, analyzer: Analyzer):
        field, rows = terms_field(analyzer.language), commit.rows[analyzer.language]
        super().__init__(commit.snapshot, field, analyzer, rows)
        self._commit, self._spellings = commit, commit.words.get(self.language, "").encode()

    def spellings(self) -> bytes:
        return self._spellings

    def _patterns_of(self, key: str) -> list[Pattern]:
        return [[(at, (t,)) for at, t in enumerate(one) if t != GAP] for one in phrases_of(key)]

    def _read_labels(self) -> Iterator[tuple[int, list[str]]]:
        for number, joined in self._snapshot.column("labels").items():
            if joined and number in self._rows:
                yield number, bytes(joined).decode().split("\n")

    def _document(self, number: int) -> Document:
        return self._commit.document(self._rows[number].id)
