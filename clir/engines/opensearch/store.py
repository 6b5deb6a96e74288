"""The Store protocol over the URL of an OpenSearch index."""

from collections.abc import Iterable
from functools import cached_property

from clir.engines.loading import IndexReport, Intake, Mode
from clir.engines.opensearch import loads, updates
from clir.engines.opensearch.address import Address
from clir.engines.opensearch.cluster import Cluster
from clir.engines.opensearch.engine import OpenSearchEngine
from clir.engines.opensearch.generation import Generation
from clir.model import ClirError, Document


class OpenSearchStore:
    def __init__(self, url: str):
        self._address = Address.parse(url)
        self._opened: tuple[tuple[str, str], list[OpenSearchEngine]] | None = None

    @cached_property
    def _cluster(self) -> Cluster:
        return Cluster(self._address)

    def engines(self) -> list[OpenSearchEngine]:
        index, opened = self._existing(), self._opened
        if not opened or opened[0] != (index.name, index.commit):
            totals = index.totals()
            engines = [
                OpenSearchEngine(index, analyzer, *totals.get(analyzer.language, (0, 0)))
                for analyzer in index.profile.analyzers(totals)
            ]
            opened = self._opened = (index.name, index.commit), engines
        return opened[1]

    def describe(self) -> dict[str, object]:
        index = self._existing()
        stats = self._cluster.request("GET", f"/{index.name}/_stats/docs,store")["_all"]
        health = self._cluster.request("GET", f"/_cluster/health/{index.name}", local="true")
        return {
            "engine": "opensearch",
            **index.profile.describe(),
            "generation": index.name,
            "shards": index.shards,
            "replicas in place": health["active_shards"] // index.shards - 1,
            "health": health["status"],
            "bytes": stats["primaries"]["store"]["size_in_bytes"],
        }

    def write(self, documents: Iterable[Document], mode: Mode, intake: Intake) -> IndexReport:
        old = Generation.current(self._cluster)
        mode.check(self._address.shown, old is not None)
        if old and mode.adds:
            return updates.append(old, documents, mode, intake)
        return loads.load(self._cluster, old, documents, intake)

    def delete(self, ids: Iterable[str]) -> int:
        return updates.delete(self._existing(), ids)

    def compact(self) -> None:
        loads.compact(self._existing())

    def check(self) -> None:
        raise ClirError(
            "OpenSearch verifies its own checksums as it merges and copies shards, and clir "
            "cannot. `clir info` shows the index's health",
            self._address.shown,
        )

    def _existing(self) -> Generation:
        if index := Generation.current(self._cluster):
            return index
        raise ClirError(
            "there is no such index. Build one with: clir index URL FILE --lang LANG",
            self._address.shown,
        )
