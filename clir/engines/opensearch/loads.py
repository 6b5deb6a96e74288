"""Full loads: each fills a new generation, which takes the old one's place when it is whole."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain

from clir.engines.loading import IndexReport, Intake, batches, checked_batches
from clir.engines.opensearch import layout
from clir.engines.opensearch.cluster import Cluster, Refusal
from clir.engines.opensearch.generation import Generation, is_generation, new_name
from clir.engines.opensearch.writing import as_changed, commit, new_words, send
from clir.engines.preanalysis import Analysed, Preanalyser, Profile
from clir.model import ClirError, Document
from clir.runtime.progress import progress

SHARDS, REPLICAS = 3, 1  # unless the URL or the index that is replaced says otherwise


def load(
    cluster: Cluster, old: Generation | None, documents: Iterable[Document], intake: Intake
) -> IndexReport:
    analysis = Preanalyser(Profile())
    analysed = (analysis.analyse(batch, intake) for batch in checked_batches(documents))
    with _next_generation(cluster, old, analysis.profile) as new:
        _fill(new, chain.from_iterable(analysed), analysis, intake.threads)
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

    with _next_generation(old.cluster, old, analysis.profile) as new:
        _fill(new, analysed(), analysis)
        if as_changed(old).commit != old.commit:
            raise ClirError("another process changed the index", old.cluster.address.shown)


@contextmanager
def _next_generation(
    cluster: Cluster, old: Generation | None, profile: Profile
) -> Iterator[Generation]:
    """One to fill. Searches see the old one until the alias moves, in one step."""
    address = cluster.address
    shards, replicas = (old.shards, old.replicas) if old else (SHARDS, REPLICAS)
    shards = address.shards or shards
    replicas = replicas if address.replicas is None else address.replicas
    name = new_name(address.name)
    new = Generation(cluster, name, profile, "", shards, replicas)
    try:
        definition = layout.definition(new.profile, shards, replicas)
        cluster.request("PUT", f"/{name}", definition | {"aliases": {new.inlet: {}}})
        yield new
    except BaseException as error:
        with suppress(ClirError):  # if the server is gone, the next load removes it
            cluster.request("DELETE", f"/{name}")
        if isinstance(error, ClirError) and error.path == address.shown:
            outcome = "The load failed, and the old index stays" if old else "No index was made"
            raise ClirError(f"{error.message}. {outcome}", error.path) from None
        raise
    _switch(new, old)


def _fill(
    new: Generation, documents: Iterable[Analysed], analysis: Preanalyser, threads: int = 0
) -> None:
    send(new, chain(map(layout.document_entry, documents), new_words(analysis)), threads)
    commit(new)
    _verify(new, analysis.report)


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
