"""An index's name is an alias. Each full load makes a new generation for it to point to."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from clir.engines.opensearch import layout
from clir.engines.opensearch.cluster import Cluster, Json, Refusal
from clir.engines.preanalysis import Profile
from clir.model import ClirError

WINDOW = 10_000  # the server's default limit on hits in one answer
FETCH = 500  # documents in one request


def new_name(alias: str) -> str:
    return f"{alias}.clir-{os.urandom(8).hex()}"


def is_generation(name: str, alias: str) -> bool:
    return bool(re.fullmatch(re.escape(alias) + r"\.clir-[0-9a-f]{16}", name))


class Generation(NamedTuple):
    """One OpenSearch index. `commit` changes with each append and deletion."""

    cluster: Cluster
    name: str
    profile: Profile
    commit: str
    shards: int
    replicas: int

    @classmethod
    def current(cls, cluster: Cluster) -> "Generation | None":
        address = cluster.address
        try:
            # Any node knows this, even while the cluster has no manager.
            found = cluster.request("GET", f"/{address.name}", local="true")
        except Refusal as refusal:
            if refusal.status == 404:
                return None
            raise
        try:
            ((name, index),) = found.items()
            meta, settings = index["mappings"]["_meta"], index["settings"]["index"]
            if not is_generation(name, address.name):
                raise ValueError("another alias, or none")
            return cls(
                cluster,
                name,
                Profile.of(meta["clir"], address.shown),
                meta["commit"],
                int(settings["number_of_shards"]),
                int(settings["auto_expand_replicas"].removeprefix("0-")),
            )
        except (KeyError, TypeError, ValueError):
            raise ClirError(
                "this exists and is not the name of a clir index. Use another name", address.shown
            ) from None

    @property
    def inlet(self) -> str:
        """An alias of this generation alone, for bulk requests."""
        return f"{self.name}.in"

    def search(self, bodies: Sequence[Json]) -> Iterator[Json]:
        return self.cluster.search(self.name, bodies)

    def hits(self, bodies: Sequence[Json], k: int) -> Iterator[list[list]]:
        """The sort values of each search's first k hits, in as many pages as that takes."""
        common = {"track_total_hits": False, "stored_fields": "_none_", "size": min(k, WINDOW)}
        bodies = [body | common for body in bodies]
        for body, answer in zip(bodies, self.search(bodies), strict=True):
            found = page = _sort_values(answer)
            while len(page) == WINDOW and len(found) < k:
                more = {"search_after": page[-1], "size": min(k - len(found), WINDOW)}
                page = _sort_values(next(self.search([body | more])))
                found = found + page
            yield found

    def ids(self, query: Json) -> Iterator[str]:
        body: Json = {"query": query, "sort": ["id"]}
        while page := next(self.hits([body], WINDOW)):
            yield from (id for (id,) in page)
            if len(page) < WINDOW:
                break
            body["search_after"] = page[-1]

    def records(self, ids: Iterable[str]) -> Iterator[Json | None]:
        """As of the latest commit, and None for an id that the index lacks."""
        remaining = map(layout.record_id, ids)
        while some := list(islice(remaining, FETCH)):
            parts = "docs.found,docs._source,docs.error"
            answer = self.cluster.request(
                "POST", f"/{self.name}/_mget", {"ids": some}, realtime="false", filter_path=parts
            )
            for found in answer["docs"]:
                if "error" in found:
                    gone = found["error"].get("type") == "index_not_found_exception"
                    raise Refusal(404 if gone else 503, found["error"], self.cluster.address)
                yield found.get("_source")

    def words(self, language: str) -> str:
        """Every word that this language's documents have held, one a line."""
        ids = self.ids({"term": {"words_of": language}})
        return "".join(record["words"] for record in self.records(ids) if record)

    def totals(self) -> dict[str, tuple[int, float]]:
        """For each language, the number of live documents and the sum of their lengths."""
        languages = {
            "terms": {"field": "language", "size": 1000},
            "aggs": {"length": {"sum": {"field": "length"}}},
        }
        (answer,) = self.search([{"size": 0, "aggs": {"languages": languages}}])
        buckets = answer["aggregations"]["languages"]["buckets"]
        return {b["key"]: (b["doc_count"], b["length"]["value"]) for b in buckets}


def _sort_values(answer: Json) -> list[list]:
    return [hit["sort"] for hit in answer["hits"]["hits"]] if "hits" in answer else []
