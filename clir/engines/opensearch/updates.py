"""Appending to and deleting from the generation that is being served."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from clir.engines.loading import IndexReport, Intake, Mode, checked_batches, needs_writing
from clir.engines.opensearch import layout
from clir.engines.opensearch.generation import Generation
from clir.engines.opensearch.writing import as_changed, commit, new_words, record_meta, send
from clir.engines.preanalysis import Preanalyser
from clir.model import ClirError, Document
from clir.runtime.progress import progress


def append(
    index: Generation, documents: Iterable[Document], mode: Mode, intake: Intake
) -> IndexReport:
    """The input is read to its end before any of it is sent, so a fault in it changes nothing."""
    asked = index.cluster.address
    if asked.shards not in (None, index.shards) or asked.replicas not in (None, index.replicas):
        raise ClirError(
            "shards and replicas change only with --replace or clir compact", asked.shown
        )
    analysis = Preanalyser(index.profile)
    with tempfile.TemporaryFile() as spool:
        for batch in checked_batches(documents):
            stored = index.records([document.id for document in batch])
            wanted = [
                new
                for new, record in zip(batch, stored, strict=True)
                if not record
                or needs_writing(new, layout.as_document(record), mode, analysis.report)
            ]
            spool.writelines(map(layout.document_entry, analysis.analyse(wanted, intake)))
        for language, words in analysis.words.items():
            words.difference_update(index.words(language).split())
        spool.seek(0)
        with _changing(index), progress("Sending", analysis.report.languages.total()) as advance:
            # Languages and words go first, since a second run skips the documents that arrived.
            record_meta(as_changed(index))
            send(index, new_words(analysis), intake.threads)
            entries = (action + next(spool) for action in spool)
            send(index, entries, intake.threads, advance)
    return analysis.report


def delete(index: Generation, ids: Iterable[str]) -> int:
    wanted = list(dict.fromkeys(ids))
    for id, record in zip(wanted, index.records(wanted), strict=True):
        if not (record and "language" in record):
            place = index.cluster.address.shown
            raise ClirError(f"no document has the id {id!r}, so nothing was deleted", place)
    with _changing(index):
        send(index, map(layout.deletion_entry, wanted))
    return len(wanted)


@contextmanager
def _changing(index: Generation) -> Iterator[None]:
    """Commit a change to the index that is being served."""
    try:
        yield
        commit(as_changed(index))
    except ClirError as error:
        raise ClirError(
            f"{error.message}. Part of the change may have been made: run the command again",
            index.cluster.address.shown,
        ) from None
