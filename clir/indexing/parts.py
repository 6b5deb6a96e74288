"""The stored documents that lie within others: a message's attachments, and theirs in turn."""

from collections.abc import Container, Iterable, Iterator
from itertools import accumulate

from clir.indexing.holdings import Holdings, path_of
from clir.indexing.ledger import Ledger
from clir.model import Document


class Parts:
    """Finding them reads the whole index, so it is done once, and only for files that have some."""

    def __init__(self, holdings: Holdings, ledger: Ledger):
        self._holdings = holdings
        self._single = {
            mark.source
            for mark in ledger.marks.values()
            if mark.documents == 1 and not mark.has_leftovers
        }
        self._sources: set[str] = set()
        self._ids: set[str] = set()
        self._paths: set[str] = set()

    def look_for(self, wholes: Iterable[Document]) -> None:
        for whole in wholes:
            is_record = whole.line or not whole.scope
            if not (is_record or whole.source in self._single):
                self._sources.add(whole.source)
                self._ids.add(whole.id)
                self._paths.add(path_of(whole))

    def found(self, unless: Container[str]) -> Iterator[list[Document]]:
        for documents in self._holdings.from_sources(self._sources, unless):
            yield list(filter(self._is_part, documents))

    def _is_part(self, document: Document) -> bool:
        """By its path. A message that kept its id from format 1 is known only as a `parent`."""
        above = accumulate(path_of(document).split("/"), "{}/{}".format)
        return str(document.metadata.get("parent")) in self._ids or not self._paths.isdisjoint(
            above
        )
