"""Sending records to a generation, and committing them."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from clir.engines.opensearch import layout
from clir.engines.opensearch.generation import Generation
from clir.engines.preanalysis import Preanalyser
from clir.model import ClirError
from clir.runtime.progress import Advance

REQUEST_BYTES = 2_000_000
SENDERS = 4  # requests in flight, unless --threads says otherwise


def send(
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


def new_words(analysis: Preanalyser) -> Iterator[bytes]:
    for language, words in analysis.words.items():
        yield from layout.word_entries(language, words)


def as_changed(index: Generation) -> Generation:
    """The generation as others have changed it since, with the languages that `index` has added."""
    latest = Generation.current(index.cluster)
    if not latest or latest.name != index.name:
        raise ClirError("another process replaced the index", index.cluster.address.shown)
    latest.profile.stop_words |= index.profile.stop_words
    return latest


def commit(index: Generation) -> None:
    """Show the changes, and then tell readers that their statistics are out of date."""
    refreshed = index.cluster.request("POST", f"/{index.name}/_refresh")
    if refreshed["_shards"]["failed"]:
        index.cluster.whole(refreshed)
    record_meta(index._replace(commit=os.urandom(8).hex()))


def record_meta(index: Generation) -> None:
    meta = layout.meta(index.profile, index.commit)
    index.cluster.request("PUT", f"/{index.name}/_mapping", {"_meta": meta})
