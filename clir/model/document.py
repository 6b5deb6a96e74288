"""The one record of a document, and its one codec.

Engines store documents, and front ends print them, through the functions here. So a field that is
added to `Document`, with a default, is stored and shown everywhere, and older records still open.
"""

import datetime
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec


class Document(msgspec.Struct, frozen=True, gc=False):
    """`source` and `line` say where it was read. A blank line in `text` ends a paragraph.

    `metadata` holds whatever else is known of it, and is stored as JSON. An id that was made up by
    a reader, such as a file's name, is unique only within the path `scope`. A stated id has none.
    """

    id: str
    text: str
    title: str = ""
    date: datetime.date | None = None
    source: str = ""
    line: int = 0
    metadata: dict[str, Any] = {}
    scope: str = ""
    keywords: str = ""  # searched but not shown, such as the names of its file and its sender

    @property
    def content(self) -> str:
        """What it says: the title, as a paragraph of its own, and the text."""
        return f"{self.title}\n\n{self.text}" if self.title else self.text

    def to_record(self) -> dict[str, Any]:
        """Every field, as JSON values. Two documents are stored alike if these are equal."""
        return msgspec.json.decode(encode_documents([self]))[0]

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Document":
        """The reverse of `to_record`. Other keys are ignored, and missing ones get defaults."""
        return msgspec.convert(record, cls)


def encode_documents(documents: Sequence[Document]) -> bytes:
    """A JSON list of records. Half of a surrogate pair, which UTF-8 cannot hold, becomes "?"."""
    # A date may be given with a time of day, which the record has no place for.
    documents = [
        msgspec.structs.replace(d, date=d.date.date())
        if isinstance(d.date, datetime.datetime)
        else d
        for d in documents
    ]
    return _encode(documents)


def decode_documents(data: bytes | memoryview, only: Iterable[int] | None = None) -> list[Document]:
    """All the documents, or `only` those at some places: the others are merely skipped."""
    if only is None:
        return _decode_all(data)
    return list(map(_decode_one, map(_split(data).__getitem__, only)))


_decode_all = msgspec.json.Decoder(list[Document]).decode
_decode_one = msgspec.json.Decoder(Document).decode
_split = msgspec.json.Decoder(list[msgspec.Raw]).decode


def as_json(value: Any) -> Any:
    """A metadata value as it comes back once it has been stored."""
    return msgspec.json.decode(_encode(value))


def _encode(value: Any) -> bytes:
    try:
        return msgspec.json.encode(value, enc_hook=_as_json_value)
    except UnicodeEncodeError:
        simple = msgspec.to_builtins(value, enc_hook=_as_json_value, str_keys=True)
        text = json.dumps(simple, ensure_ascii=False).encode(errors="replace")
        return msgspec.json.encode(json.loads(text))  # which turns NaN into null, as above


def _as_json_value(value: Any) -> Any:
    """For what JSON has no type for: numpy's values become Python's, and the rest text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)
