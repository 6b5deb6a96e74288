"""The Whoosh indexes that clir builds. They hold clir's terms, and need no code of clir to open."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import msgspec

from clir.analysis.analyzer import Analyzer
from clir.engines.preanalysis import Analysed, Profile, key_terms, terms_field
from clir.engines.whoosh.engine import Entry, WhooshEngine
from clir.engines.whoosh.library import whoosh
from clir.engines.whoosh.snapshot import Postings, Snapshot


def new_schema() -> Any:
    fields = whoosh.fields
    schema = fields.Schema(
        id=fields.ID(unique=True, sortable=True),
        language=fields.ID(sortable=True),
        length=fields.COLUMN(whoosh.columns.NumericColumn("i")),
        day=fields.COLUMN(whoosh.columns.NumericColumn("i")),
        text=fields.STORED,
        title=fields.STORED,
        source=fields.STORED,
    )
    terms = fields.TEXT(analyzer=whoosh.analysis.SpaceSeparatedTokenizer())
    schema.add(terms_field("*"), terms, glob=True)
    record(schema, Profile(), {})
    return schema


def is_own(schema: Any) -> bool:
    return hasattr(schema, "clir_profile")


def record(schema: Any, profile: Profile, words: Mapping[str, set[str]]) -> None:
    """The schema is part of each commit, so what is kept on it changes with the documents."""
    schema.clir_profile = msgspec.to_builtins(profile)
    schema.clir_words = {
        language: "".join(f"{word}\n" for word in sorted(some)) for language, some in words.items()
    }


def profile_of(snapshot: Snapshot) -> Profile:
    return Profile.of(snapshot.schema.clir_profile, snapshot.folder)


def fields_of(analysed: Analysed) -> dict[str, object]:
    document, language, terms, length = analysed
    return {
        "id": document.id,
        "language": language,
        "length": length,
        "day": document.date.toordinal() if document.date else 0,
        "text": document.text,
        "title": document.title,
        "source": document.source,
        terms_field(language): terms,
    }


def engines_of(snapshot: Snapshot) -> list["OwnEngine"]:
    profile = profile_of(snapshot)
    ids, languages, lengths, days = map(snapshot.column, ("id", "language", "length", "day"))
    entries: dict[str, dict[int, Entry]] = defaultdict(dict)
    for number, language in languages.items():
        entries[language][number] = Entry(ids[number], lengths[number], days[number])
    return [OwnEngine(snapshot, a, entries[a.language]) for a in profile.analyzers(entries)]


class OwnEngine(WhooshEngine):
    def __init__(self, snapshot: Snapshot, analyzer: Analyzer, entries: dict[int, Entry]):
        super().__init__(snapshot, analyzer, entries)
        self._spellings = snapshot.schema.clir_words.get(self.language, "").encode()

    def spellings(self) -> bytes:
        return self._spellings

    def _read_postings(self, key: str) -> Postings:
        pattern = [(offset, (term,)) for offset, term in enumerate(key_terms(key))]
        return self._snapshot.postings(terms_field(self.language), pattern)

    def _texts(self, stored: dict) -> tuple[str, str, str]:
        return stored["text"], stored["title"], stored["source"]
