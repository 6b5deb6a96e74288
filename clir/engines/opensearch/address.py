"""The URL of an index, taken apart."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from clir.model import ClirError

_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,199}")
_LEAST = {"shards": 1, "replicas": 0, "timeout": 1}
_EXAMPLE = "http://localhost:9200/news?shards=3&replicas=1"


class Address(NamedTuple):
    """`shown` is the URL for messages. No message repeats a URL that may hold a secret."""

    shown: str
    scheme: str
    nodes: list[tuple[str, int]]
    prefix: str
    name: str
    shards: int | None = None
    replicas: int | None = None
    timeout: int = 120

    @classmethod
    def parse(cls, url: str) -> "Address":
        if "@" in url:
            raise ClirError(
                "an index's URL must not hold credentials. "
                "Set OPENSEARCH_USERNAME and OPENSEARCH_PASSWORD instead"
            )
        try:
            parts = urlsplit(url)
            options = parse_qs(parts.query, keep_blank_values=True)
            nodes = [_node(parts.scheme, node) for node in (parts.netloc, *options.pop("node", ()))]
        except (ValueError, KeyError):
            raise ClirError(f"this is not the URL of an index. Write it like {_EXAMPLE}") from None
        prefix, _, name = parts.path.rstrip("/").rpartition("/")
        shown = f"{parts.scheme}://{parts.netloc}{parts.path}"
        if not _NAME.fullmatch(unquote(name)) or parts.fragment:
            raise ClirError(
                "the URL must end with the index's name, in a-z, 0-9, '.', '-' and '_', "
                f"like {_EXAMPLE}",
                shown,
            )
        numbers = {}
        for option, (*_, value) in options.items():
            if option not in _LEAST:
                raise ClirError("a URL's options are shards, replicas, node and timeout", shown)
            if not (re.fullmatch("[0-9]{1,9}", value) and int(value) >= _LEAST[option]):
                raise ClirError(f"{option} must be a whole number from {_LEAST[option]}", shown)
            numbers[option] = int(value)
        return cls(shown, parts.scheme, nodes, prefix, unquote(name), **numbers)


def _node(scheme: str, text: str) -> tuple[str, int]:
    parts, usual_port = urlsplit(f"//{text}"), {"http": 80, "https": 443}[scheme]
    if not parts.hostname or parts.netloc != text:
        raise ValueError("not a host and port")
    return parts.hostname, parts.port or usual_port
