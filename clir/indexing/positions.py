"""Keeps a record under the same id when its position in its file changes.

Some ids are positions: `notes.csv:3`, and `inbox.mbox#3` in indexes of format 1. Once an earlier
record is deleted they name other texts, and an update would lose one record and double another.
So the records of a file that the index knows are recognised by their text.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, groupby
from operator import attrgetter
from pathlib import PurePath

from msgspec.structs import replace

from clir.indexing.holdings import Holdings, share_kept, text_digest
from clir.indexing.ids import with_parent
from clir.model import Document

_POSITION = re.compile(r"(.*[:#])([0-9]+)")
_PART = re.compile(r"(.*[:#])([0-9]+|m[0-9a-f]{12})")  # a position, or a message's own mark
SAME_MESSAGE = 0.8  # the share of a stored message's words that a later reading of it still has


def with_stored_positions(documents: Iterable[Document], held: Holdings) -> Iterator[Document]:
    namesakes: dict[str, list[str]] = defaultdict(list)  # stored sources, by their file's name
    for source, records in groupby(documents, attrgetter("source")):
        first = next(records)
        stored = []
        if first.scope and _PART.fullmatch(first.id):
            if not namesakes:
                for known in held.sources:
                    namesakes[PurePath(known).name].append(known)
            alike = namesakes[PurePath(source).name]
            stored = [known for known in alike if held.same_file(known, source)]
            stored = stored or [known for known in alike if held.is_gone(known)]
        again = chain([first], records)  # noqa: B031 (it goes on where `next` stopped)
        earlier = chain.from_iterable(held.from_sources(stored))
        yield from _recognised(again, earlier) if stored else again


def _recognised(records: Iterable[Document], stored: Iterable[Document]) -> Iterator[Document]:
    by_text: dict[bytes, list[int]] = defaultdict(list)
    unmatched: dict[int, Document] = {}
    for old in stored:
        if position := _POSITION.fullmatch(old.id):
            unmatched[int(position[2])] = old
    for number in sorted(unmatched, reverse=True):
        by_text[text_digest(unmatched[number])].append(number)
    has_positions, unused = bool(unmatched), count(max(unmatched, default=0) + 1)

    changed = []
    renamed: dict[str, str] = {}  # the latest message, whose attachments come next
    for record in records:
        if not (has_positions and _PART.fullmatch(record.id)):
            yield with_parent(record, renamed)
        elif numbers := by_text.get(text_digest(record)):
            del unmatched[numbers[-1]]
            placed = _at(record, numbers.pop())
            renamed = {record.id: placed.id}
            yield placed
        else:
            changed.append(record)  # which stored record it is shows once the rest are matched

    by_heading = defaultdict(list)
    for number, old in unmatched.items():
        by_heading[old.title, old.date].append(number)
    for record in changed:
        if position := _POSITION.fullmatch(record.id):  # an edited row, or else a new one
            number = int(position[2])
            yield record if unmatched.pop(number, None) else _at(record, next(unused))
            continue
        numbers = by_heading[record.title, record.date]
        shares = {number: share_kept(unmatched[number], record) for number in sorted(numbers)}
        if shares and shares[best := max(shares, key=shares.__getitem__)] >= SAME_MESSAGE:
            numbers.remove(best)
            record = _at(record, best)
        yield record


def _at(record: Document, number: int) -> Document:
    return replace(record, id=_PART.sub(lambda id: f"{id[1]}{number}", record.id, 1))
