"""Requests to a cluster. Each gives a whole answer or a ClirError; a busy server is waited for."""

import ipaddress
import os
import random
import ssl
import time
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

import msgspec

from clir.engines.opensearch.address import Address
from clir.model import ClirError, require

Json = dict[str, Any]

PAUSES = (0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 6.4, 12.8, 25.6)  # seconds, between tries
SEARCHES = 50  # in one multi-search
TOO_BUSY = 429
UNAVAILABLE = 503
_ENCODER = msgspec.json.Encoder()
_ANSWER = (
    "status",
    "error",
    "timed_out",
    "_shards",
    "hits.hits.sort",
    "hits.hits.inner_hits.*.hits.hits.sort",
    "aggregations",
)
_AUTHORITIES = "OPENSEARCH_CA_CERTS"
_LOGIN = "Check OPENSEARCH_USERNAME and OPENSEARCH_PASSWORD, and what that user may do"
_EXPENSIVE = "search.allow_expensive_queries"
_REMEDIES = {
    401: _LOGIN,
    403: _LOGIN,
    404: "If another process was replacing the index, try again",
    413: "Raise the server's http.max_content_length, or split the largest documents",
    TOO_BUSY: "The cluster stayed overloaded or its disks are full. Try again later",
}


class Refusal(ClirError):
    """The server answered, with an error."""

    def __init__(self, status: int, error: Any, address: Address):
        remedy = _REMEDIES.get(status, "Check the cluster's health and its log")
        if _EXPENSIVE in str(error):
            remedy = f"clir scores with scripts, so the cluster must set {_EXPENSIVE} to true"
        super().__init__(f"OpenSearch answered {status}{_cause(error)}. {remedy}", address.shown)
        self.status = status


class Cluster:
    """Safe to share among threads. If one of the address's nodes is down, the others are tried."""

    def __init__(self, address: Address):
        self.address, self._library = address, require("opensearchpy", "opensearch")
        self._client = self._library.OpenSearch(
            [{"host": host, "port": port} for host, port in address.nodes],
            url_prefix=address.prefix,
            timeout=address.timeout,
            max_retries=len(address.nodes),
            retry_on_status=(502, 504),
            pool_maxsize=32,
            serializer=_Serializer(),
            **_security(address),
        )
        weakref.finalize(self, self._client.close)

    def request(
        self, method: str, path: str, body: Json | bytes | None = None, **params: str
    ) -> Json:
        kind = "x-ndjson" if isinstance(body, bytes) else "json"
        transport, headers = self._client.transport, {"content-type": f"application/{kind}"}
        url = f"{path}?{urlencode(params)}"  # the client would take a `timeout` for its own
        for pause in _pauses():
            try:
                answer = transport.perform_request(method, url, body=body, headers=headers)
                break
            except self._library.OpenSearchException as error:
                if not (pause and error.args[0] == TOO_BUSY):
                    raise self._explained(error) from None
            time.sleep(pause)
        if not isinstance(answer, dict):
            raise ClirError("this server does not answer as OpenSearch does", self.address.shown)
        return answer

    def whole(self, answer: Json) -> Json:
        """The answer, unless a shard failed to give its part."""
        shards = answer["_shards"]
        if answer.get("timed_out"):
            raise ClirError("the search timed out on the server. Try again", self.address.shown)
        if shards["failed"] or shards["successful"] < shards["total"]:
            raise ClirError(
                f"only {shards['successful']} of {shards['total']} shards answered. "
                "Check the cluster's health",
                self.address.shown,
            )
        return answer

    def search(self, index: str, bodies: Sequence[Json]) -> Iterator[Json]:
        """Answers in order. Of each hit, only the values that it was sorted by are kept."""

        def send(lines: bytes) -> list[Json]:
            parts = ",".join(f"responses.{part}" for part in _ANSWER)
            return self.request("POST", f"/{index}/_msearch", lines, filter_path=parts)["responses"]

        for start in range(0, len(bodies), SEARCHES):
            header = {"allow_partial_search_results": False}
            entries = [as_lines(header, body) for body in bodies[start : start + SEARCHES]]
            yield from map(self.whole, self._each(entries, send, (TOO_BUSY,)))

    def bulk(self, alias: str, entries: Sequence[bytes]) -> None:
        """Apply every entry. Each names its document, so sending one twice does no harm.

        Only an alias is taken: given the name of a deleted index, the server would make a new one.
        """

        def send(lines: bytes) -> list[Json]:
            options = {"require_alias": "true", "timeout": "10s"}
            parts = "items.*.status,items.*.error"
            answer = self.request("POST", f"/{alias}/_bulk", lines, filter_path=parts, **options)
            return [result for item in answer["items"] for result in item.values()]

        self._each(entries, send, (TOO_BUSY, UNAVAILABLE))

    def _each(
        self, entries: Sequence[bytes], send: Callable[[bytes], list[Json]], passing: Sequence[int]
    ) -> list[Json]:
        """The result of each entry. Those that meet a `passing` status are sent again."""
        results: dict[int, Json] = {}
        waiting = list(range(len(entries)))
        for pause in _pauses():
            if waiting:
                answers = send(b"".join(entries[n] for n in waiting))
                results.update(zip(waiting, answers, strict=True))
            waiting = [n for n in waiting if "error" in results[n]]
            for n in waiting:
                if not (pause and results[n]["status"] in passing):
                    raise Refusal(results[n]["status"], results[n]["error"], self.address)
            if not waiting:
                break
            time.sleep(pause)
        return list(results.values())

    def _explained(self, error: Any) -> ClirError:
        library = self._library
        if isinstance(error, library.SSLError):
            remedy = f"If your own authority signed it, name that one's PEM file in {_AUTHORITIES}"
            if os.environ.get(_AUTHORITIES):
                remedy = f"It must be in date, for this host, and signed by one in {_AUTHORITIES}"
            message = f"no trusted TLS connection ({error.info}). Check the certificate. {remedy}"
        elif isinstance(error, library.ConnectionTimeout):
            seconds = self.address.timeout
            message = f"no answer in {seconds} s. To wait longer, add ?timeout=SECONDS to the URL"
        elif isinstance(error, library.ConnectionError):
            message = "no connection to OpenSearch. Check that it is running, and the URL"
        elif isinstance(error, library.TransportError):
            details = error.info.get("error") if isinstance(error.info, dict) else None
            return Refusal(error.status_code, details, self.address)
        else:
            message = "this server does not answer as OpenSearch does"
        return ClirError(message, self.address.shown)


def as_lines(*values: Json) -> bytes:
    return _ENCODER.encode_lines(values)


class _Serializer:
    """In place of the client's own, which is several times slower."""

    mimetype = "application/json"

    def dumps(self, body: Json | bytes) -> bytes:
        return body if isinstance(body, bytes) else _ENCODER.encode(body)

    def loads(self, text: str) -> Any:
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(text)


def _pauses() -> list[float]:
    """Jittered, so that clients that were rejected together don't return together. 0 is last."""
    return [*(pause * random.uniform(0.5, 1.5) for pause in PAUSES), 0]


def _cause(error: Any) -> str:
    if not isinstance(error, dict):
        return ""
    error = (error.get("root_cause") or [error])[0]
    if error.get("type") == "security_exception":  # its reason names the user
        return ""
    return f" ({error.get('type')}: {str(error.get('reason'))[:300]})"


def _security(address: Address) -> Json:
    options: Json = {}
    if address.scheme == "https":
        authority = os.environ.get(_AUTHORITIES) or None
        try:
            context = ssl.create_default_context(cafile=authority)
        except OSError:
            raise ClirError(f"{_AUTHORITIES} must name a PEM file", authority) from None
        if authority:  # Python 3.13 would refuse an older one, for lacking keyUsage or the like
            context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        options = {"use_ssl": True, "ssl_context": context}
    login = os.environ.get("OPENSEARCH_USERNAME"), os.environ.get("OPENSEARCH_PASSWORD")
    if any(login):
        if not all(login):
            raise ClirError("set both OPENSEARCH_USERNAME and OPENSEARCH_PASSWORD, or neither")
        if address.scheme != "https" and not all(_is_local(host) for host, _ in address.nodes):
            raise ClirError(
                "a password is never sent over the network unencrypted. Use https, or unset "
                "OPENSEARCH_USERNAME and OPENSEARCH_PASSWORD",
                address.shown,
            )
        # The client encodes a login as Latin-1, and the server reads it as UTF-8.
        options["http_auth"] = [os.fsencode(part or "").decode("latin-1") for part in login]
    return options


def _is_local(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
