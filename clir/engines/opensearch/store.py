"""The Store protocol over the URL of an OpenSearch index."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from clir.engines.external.store import ExternalStore
from clir.engines.opensearch import layout, writers
from clir.engines.opensearch.address import Address
from clir.engines.opensearch.cluster import Cluster
from clir.engines.opensearch.engine import OpenSearchEngine
from clir.engines.opensearch.generation import Generation, Totals
from clir.engines.writing import Mode
from clir.model import ClirError


class OpenSearchStore(ExternalStore[Generation]):
    def __init__(self, url: str):
        self._address = Address.parse(url)
        super().__init__(self._address.shown)

    @cached_property
    def _cluster(self) -> Cluster:
        return Cluster(self._address)

    def describe(self) -> dict[str, object]:
        index = self._existing()
        stats = self._cluster.request("GET", f"/{index.name}/_stats/docs,store")["_all"]
        health = self._cluster.request("GET", f"/_cluster/health/{index.name}", local="true")
        return {
            "engine": "opensearch",
            "format version": index.recipe.version,
            "generation": index.name,
            "shards": index.shards,
            "replicas in place": health["active_shards"] // index.shards - 1,
            "health": health["status"],
            "bytes": stats["primaries"]["store"]["size_in_bytes"],
        }

    def check(self) -> None:
        raise ClirError(
            "OpenSearch verifies its own checksums as it merges and copies shards, and clir "
            "cannot. `clir info` shows the index's health",
            self.location,
        )

    def recover(self) -> int:
        raise ClirError(
            "an OpenSearch index is recovered from the cluster's snapshots", self.location
        )

    def _latest(self) -> Generation | None:
        return Generation.current(self._cluster)

    def _missing(self) -> ClirError:
        return ClirError(
            "there is no such index. Build one with: clir index URL FILE", self.location
        )

    def _engines(self, commit: Generation) -> list[OpenSearchEngine]:
        totals = commit.totals()
        return [
            OpenSearchEngine(commit, rules, totals.get(rules.language, Totals()))
            for rules in commit.recipe.analyzers(totals)
        ]

    @contextmanager
    def _writing(
        self, mode: Mode | None, threads: int = 0
    ) -> Iterator[tuple[Generation | None, writers.OpenSearchWriter]]:
        old, asked = self._latest(), self._address
        if mode:
            mode.check(self.location, old is not None)
        if old and old.is_blocked:
            raise ClirError("the cluster blocks writes to this index", self.location)
        if old and mode and mode.adds:
            replicas = old.replicas if asked.replicas is None else layout.replicas(asked.replicas)
            if (asked.shards or old.shards, replicas) != (old.shards, old.replicas):
                message = "shards and replicas change only with --replace or clir compact"
                raise ClirError(message, self.location)
            writing = writers.amending(old, threads)
        else:
            writing = writers.loading(self._cluster, old, threads, is_copy=mode is None)
        with writing as writer:
            yield old, writer
