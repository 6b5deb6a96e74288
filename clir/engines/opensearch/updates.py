"""Loading an index, and appending to and deleting from one."""

import logging
import os
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import chain

from clir.engines.loading import IndexReport, Intake, Mode, batches, checked_batches, needs_writing
from clir.engines.opensearch import layout
from clir.engines.opensearch.cluster import Cluster, Refusal
from clir.engines.opensearch.generation import Generation, is_generation, new_name
from clir.engines.preanalysis import Analysed, Preanalyser, Profile
from clir.model import ClirError, Document
from clir.runtime.progress import Advance, progress

SHARDS, REPLICAS = 3, 1  # unless the URL or the index that is replaced says otherwise
REQUEST_BYTES = 2_000_000
SENDERS = 4  # requests in flight, unless --threads says otherwise


def load(
    cluster: Cluster, old: Generation | None, documents: Iterable[Document], intake: Intake
) -> IndexReport:
    analysis = Preanalyser(Profile())
    analysed = (analysis.analyse(batch, intake) for batch in checked_batches(documents))
    _replace(cluster, old, chain.from_iterable(analysed), analysis, intake.threads)
    return analysis.report


def compact(old: Generation) -> None:
    """Load the live documents anew, which drops all trace of deleted ones and can reshard."""
    analysis, totals = Preanalyser(old.profile), old.totals()

    def analysed() -> Iterator[Analysed]:
        with progress("Compacting", sum(count for count, _ in totals.values())) as advance:
            for language in totals:
                records = filter(None, old.records(old.ids({"term": {"language": language}})))
                for batch in batches(map(layout.as_document, records)):
                    yield from analysis.in_language(language, batch)
                    advance(len(batch))
        current = Generation.current(old.cluster)
        if not current or current.commit != old.commit:
            raise ClirError("another process changed the index", old.cluster.address.shown)

    _replace(old.cluster, old, analysed(), analysis)


def _replace(
    cluster: Cluster,
    old: Generation | None,
    documents: Iterable[Analysed],
    analysis: Preanalyser,
    threads: int = 0,
) -> None:
    """Fill a new generation. Searches see the old one until the alias moves, in one step."""
    address = cluster.address
    shards, replicas = (old.shards, old.replicas) if old else (SHARDS, REPLICAS)
    shards = address.shards or shards
    replicas = replicas if address.replicas is None else address.replicas
    name = new_name(address.name)
    new = Generation(cluster, name, analysis.profile, "", shards, replicas)
    try:
        definition = layout.definition(new.profile, shards, replicas)
        cluster.request("PUT", f"/{name}", definition | {"aliases": {new.inlet: {}}})
        _send(new, chain(map(layout.document_entry, documents), _word_entries(analysis)), threads)
        _commit(new)
        _verify(new, analysis.report)
    except BaseException as error:
        with suppress(ClirError):  # if the server is gone, the next load removes it
            cluster.request("DELETE", f"/{name}")
        if isinstance(error, ClirError) and error.path == address.shown:
            outcome = "The load failed, and the old index stays" if old else "No index was made"
            raise ClirError(f"{error.message}. {outcome}", error.path) from None
        raise
    _switch(new, old)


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
            # Words go first, since a second run skips the documents that arrived.
            _record(index, index.commit)
            _send(index, _word_entries(analysis), intake.threads)
            entries = (action + next(spool) for action in spool)
            _send(index, entries, intake.threads, advance)
    return analysis.report


def delete(index: Generation, ids: Iterable[str]) -> int:
    wanted = list(dict.fromkeys(ids))
    for id, record in zip(wanted, index.records(wanted), strict=True):
        if not (record and "language" in record):
            place = index.cluster.address.shown
            raise ClirError(f"no document has the id {id!r}, so nothing was deleted", place)
    with _changing(index):
        _send(index, map(layout.deletion_entry, wanted))
    return len(wanted)


@contextmanager
def _changing(index: Generation) -> Iterator[None]:
    """Commit a change to the index that is being served."""
    try:
        yield
        current = Generation.current(index.cluster)
        if not current or current.name != index.name:
            raise ClirError("another process replaced the index meanwhile")
        index.profile.stop_words |= current.profile.stop_words
        _commit(index)
    except ClirError as error:
        raise ClirError(
            f"{error.message}. Part of the change may have been made: run the command again",
            index.cluster.address.shown,
        ) from None


def _word_entries(analysis: Preanalyser) -> Iterator[bytes]:
    for language, words in analysis.words.items():
        yield from layout.word_entries(language, words)


def _send(
    index: Generation, entries: Iterable[bytes], threads: int = 0, advance: Advance = lambda _: None
) -> None:
    """Entries are made while earlier ones travel, and only a few requests are held at a time."""
    senders = threads or SENDERS
    sent: deque[Future[None]] = deque()
    with ThreadPoolExecutor(senders) as pool:
        for request in _requests(entries):
            if len(sent) == senders:
                sent.popleft().result()
            sent.append(pool.submit(index.cluster.bulk, index.inlet, request))
            advance(len(request))
        for future in sent:
            future.result()


def _requests(entries: Iterable[bytes]) -> Iterator[list[bytes]]:
    request: list[bytes] = []
    size = 0
    for entry in entries:
        if request and size + len(entry) > REQUEST_BYTES:
            yield request
            request, size = [], 0
        request.append(entry)
        size += len(entry)
    if request:
        yield request


def _commit(index: Generation) -> None:
    """Show the changes, and then tell readers that their statistics are out of date."""
    refreshed = index.cluster.request("POST", f"/{index.name}/_refresh")
    if refreshed["_shards"]["failed"]:
        index.cluster.whole(refreshed)
    _record(index, os.urandom(8).hex())


def _record(index: Generation, commit: str) -> None:
    meta = layout.meta(index.profile, commit)
    index.cluster.request("PUT", f"/{index.name}/_mapping", {"_meta": meta})


def _verify(index: Generation, report: IndexReport) -> None:
    address = index.cluster.address
    held, sent = sum(count for count, _ in index.totals().values()), report.languages.total()
    if held != sent:
        raise ClirError(f"the server holds {held:,} of the {sent:,} documents sent", address.shown)
    try:
        index.cluster.request("GET", f"/_cluster/health/{index.name}", wait_for_status="green")
    except Refusal as refusal:
        if refusal.status != 408:
            raise
        logging.getLogger("clir").warning("Some of the index's replicas are not in place yet.")


def _switch(new: Generation, old: Generation | None) -> None:
    """Point the alias at `new`, and remove the old generation and those with only an inlet.

    Of two loads that race, the later one fails: its generation, or the one that it means to
    replace, is gone, or the alias has a write index already.
    """
    cluster, alias = new.cluster, new.cluster.address.name
    found = cluster.request("GET", f"/{alias}.clir-*/_alias")
    stale = {n for n in found if is_generation(n, alias) and len(found[n]["aliases"]) <= 1}
    stale = (stale | {old.name} if old else stale) - {new.name}
    actions = [
        {"add": {"index": new.name, "alias": alias, "is_write_index": True}},
        *({"remove_index": {"index": name}} for name in stale),
    ]
    cluster.request("POST", "/_aliases", {"actions": actions})
