"""How documents, their terms and the collection's words lie in an OpenSearch index."""

import datetime
from collections.abc import Iterator
from itertools import islice

import msgspec
from xxhash import xxh3_128_hexdigest, xxh3_128_intdigest

from clir.engines.opensearch.cluster import Json, as_lines
from clir.engines.preanalysis import Analysed, Profile, terms_field
from clir.model import Document

STORED = ("id", "language", "title", "text", "date", "source")
SAMPLES = 16
WORDS_PER_RECORD = 2_000

# A term's or phrase's score is p * tf, whatever the shard holds: clir supplies all statistics.
_SIMILARITY = {"type": "scripted", "script": {"source": "return query.boost * doc.freq;"}}
_TERMS = {"type": "text", "analyzer": "whitespace", "similarity": "counts", "norms": False}


def definition(profile: Profile, shards: int, replicas: int) -> Json:
    return {
        "settings": {
            "number_of_shards": shards,
            "auto_expand_replicas": f"0-{replicas}",  # as many as there are nodes for
            "refresh_interval": "-1",  # a change shows when it is committed
            "similarity": {"counts": _SIMILARITY},
        },
        "mappings": {
            "_meta": meta(profile, ""),
            "_source": {"includes": [*STORED, "words"]},
            "dynamic_templates": [{"terms": {"match": terms_field("*"), "mapping": _TERMS}}],
            "properties": {
                **{name: {"type": "keyword"} for name in ("id", "language", "words_of")},
                **{
                    name: {"type": "keyword", "index": False, "doc_values": False}
                    for name in ("title", "text", "source", "words")
                },
                "date": {"type": "date", "format": "strict_date"},
                "length": {"type": "integer", "index": False},
                "samples": {"type": "keyword", "doc_values": False},
            },
        },
    }


def meta(profile: Profile, commit: str) -> Json:
    return {"clir": msgspec.to_builtins(profile), "commit": commit}


def record_id(id: str) -> str:
    """OpenSearch's own ids end at 512 bytes, and a file's path may be longer."""
    return xxh3_128_hexdigest(id.encode(errors="replace"))


def document_entry(analysed: Analysed) -> bytes:
    """Sample n holds one document in 2**n, by the hash of its id."""
    document, language, terms, length = analysed
    lot = xxh3_128_intdigest(document.id.encode()) % 2**SAMPLES
    record = {
        "id": document.id,
        "language": language,
        "title": _valid(document.title),
        "text": _valid(document.text),
        "date": document.date,
        "source": _valid(document.source),
        "length": length,
        "samples": list(range(1, SAMPLES + 1 - lot.bit_length())),
        terms_field(language): terms,
    }
    return as_lines({"index": {"_id": record_id(document.id)}}, record)


def deletion_entry(id: str) -> bytes:
    return as_lines({"delete": {"_id": record_id(id)}})


def word_entries(language: str, words: set[str]) -> Iterator[bytes]:
    """Records that are no documents. No document has their ids, which hold line ends."""
    remaining = iter(sorted(words))
    while lines := "".join(f"{word}\n" for word in islice(remaining, WORDS_PER_RECORD)):
        id = f"\n{record_id(language + lines)}"
        record = {"id": id, "words_of": language, "words": lines}
        yield as_lines({"index": {"_id": record_id(id)}}, record)


def as_document(record: Json) -> Document:
    date = datetime.date.fromisoformat(record["date"]) if record.get("date") else None
    return Document(record["id"], record["text"], record["title"], date, record["source"])


def _valid(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode()
