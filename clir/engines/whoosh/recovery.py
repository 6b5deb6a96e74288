"""Makes an index again from its segments alone, when its table of contents is lost or stale."""

import logging
from pathlib import Path
from typing import Any

from clir.engines.whoosh import folder, own
from clir.engines.whoosh.library import whoosh
from clir.engines.whoosh.snapshot import USUAL_NAME, Snapshot, explaining, no_index
from clir.engines.whoosh.writer import writing
from clir.engines.writing import batches
from clir.model import ClirError


def recover(place: Path) -> int:
    """Keep the latest version of each document. Returns how many there are."""
    paths = sorted(place.glob("*.seg"), key=lambda path: path.stat().st_mtime_ns, reverse=True)
    if not paths:
        raise no_index(place)
    _last_commit(place)  # another application's folder doesn't even get a lock
    with folder.locked(place) as storage:
        old = _last_commit(place)
        named = [reader.segment() for reader, _ in old.segments] if old else []
        known = {segment.segment_id(): segment for segment in named}
        parts = [_segment_alone(storage, path, known.get(path.stem)) for path in paths]
        if not old:
            if not all(part.rows for part in parts):
                raise ClirError(own.FOREIGN, place)
            storage.create_index(own.new_schema())
        seen: set[str] = set()
        with writing(storage, None) as writer:
            if old:
                commit = own.OwnCommit(old)
                writer.state, writer.recipe.stop_words = commit.state(), commit.recipe.stop_words
            for part in parts:
                for language in part.rows:
                    for batch in batches(d for d in part.documents(language) if d.id not in seen):
                        writer.add(language, batch)
                seen.update(part.places)
    if len(known) < len(parts):
        logging.getLogger("clir").warning("Documents that had been deleted may have come back.")
    return len(seen)


def _last_commit(place: Path) -> Snapshot | None:
    try:
        snapshot = Snapshot(place)
    except ClirError:
        return None
    if not own.is_own(snapshot.schema):
        raise ClirError(own.FOREIGN, place)
    return snapshot


def _segment_alone(storage: folder.Storage, path: Path, segment: Any) -> own.OwnCommit:
    """`segment` has its size and deletions, if a table of contents still names it."""
    schema, codec = own.new_schema(), whoosh.codec.whoosh3
    for name in ("text", "title", "source"):  # as format 1 stores a document
        schema.add(name, whoosh.fields.STORED)
    with explaining(path):
        if not segment:
            id = path.stem.partition("_")[2]
            segment = codec.W3Segment(codec.W3Codec(), USUAL_NAME, segid=id)
            segment.compound = True
            with whoosh.reading.SegmentReader(storage, schema, segment) as reader:
                languages = reader.iter_field("language")  # each row has one
                segment.set_doc_count(sum(info.doc_frequency() for _, info in languages))
        reader = whoosh.reading.SegmentReader(storage, schema, segment)
    return own.OwnCommit(Snapshot(path.parent, reader))
