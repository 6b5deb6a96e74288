"""Which stored document an incoming one stands for, and which id it gets.

An id that a record states means what it says. One that a reader derived, such as `minutes.txt`, is
unique only within its scope, such as `/archive/2024`. The two together are the document's path.
Its id in the index is an ending of that path: the derived id if that is free, or else
`2024/minutes.txt`, and so on. It is found again under whichever ending it got, so the id stays.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import PurePath

from msgspec.structs import replace

from clir.engines.writing import Held
from clir.indexing.holdings import Holdings, path_of, share_kept, text_digest
from clir.indexing.ids import UsedIds, with_parent
from clir.model import Document


class Matcher:
    def __init__(self, holdings: Holdings):
        self.used, self._holdings = UsedIds(), holdings
        self._scopes: dict[str, str] = {}  # of the derived ids that this change has used
        self._renamed: set[str] = set()  # stored ids that their documents have left
        # By old and new scope: how many more files arrived unchanged than changed.
        self._moves: Counter[tuple[str, str]] = Counter()
        # By scope and text: the ids of the stored documents whose files are gone.
        self._missing: dict[str, dict[bytes, list[str]]] = {}
        self._latest = ("", ""), ""  # a source and scope, and the scope that they were given
        self._lengthened: dict[str, str] = {}  # the ids of that source

    def match(self, batch: Sequence[Document]) -> tuple[Sequence[Document], list[Held | None]]:
        """The documents under their ids in the index, and the stored one that each stands for."""
        if self._holdings.is_empty and not any(document.scope for document in batch):
            self.used.add(batch)
            return batch, [None] * len(batch)
        held = self._holdings.by_id([document.id for document in batch])
        if not self._holdings.is_empty:
            unsure = [d for d in batch if d.scope and not self._is_same(d, held.get(d.id))]
            held |= self._holdings.by_id(list({id for d in unsure for id in _endings(d)}))
            for document in unsure:
                for old in self._of_missing_files(document, held):
                    unchanged = share_kept(old.document, document) == 1
                    self._moves[old.document.scope, document.scope] += 1 if unchanged else -1
        matches = []
        for document in batch:
            if document.scope:
                matches.append(self._place(document, held))
                self.used.add_one(matches[-1][0])
            else:
                matches.append((document, self._holder(document.id, held)))
        self.used.add([document for document, _ in matches if not document.scope])
        return [document for document, _ in matches], [old for _, old in matches]

    def _place(self, document: Document, held: Mapping[str, Held]) -> tuple[Document, Held | None]:
        old = None if self._holdings.is_empty else self._earlier_self(document, held)
        if old:
            placed = _under(document, old.document.id)
        else:
            placed, old = self._with_free_id(document, held), self._under_other_name(document)
        self._scopes[placed.id] = placed.scope
        if self._latest[0] != (document.source, document.scope):
            self._lengthened = {}
        self._latest = (document.source, document.scope), placed.scope
        if placed.id != document.id:
            self._lengthened[document.id] = placed.id
        return with_parent(placed, self._lengthened), old

    def _holder(self, id: str, held: Mapping[str, Held]) -> Held | None:
        return None if id in self._renamed else held.get(id)

    def _is_same(self, document: Document, held: Held | None) -> bool:
        if held and held.document.scope:
            return path_of(held.document) == path_of(document)
        return held is not None and self._holdings.same_file(held.document.source, document.source)

    def _earlier_self(self, document: Document, held: Mapping[str, Held]) -> Held | None:
        for id in (document.id, *_endings(document)):
            if self._is_same(document, old := self._holder(id, held)):
                return old
        # A namesake whose file is gone may be unrelated, on a drive that is unplugged. It gives
        # way only if none of its words is lost, or if most of its folder has arrived unchanged.
        for old in self._of_missing_files(document, held):
            folder_moved = self._moves[old.document.scope, document.scope] > 0
            is_copied = old.document.source in self._holdings.left_behind
            if folder_moved or is_copied or share_kept(old.document, document) == 1:
                return old
        return None

    def _of_missing_files(self, document: Document, held: Mapping[str, Held]) -> Iterator[Held]:
        for id in _endings(document):
            old = self._holder(id, held) if id.endswith(document.id) else None
            if old and id not in self.used and self._holdings.is_gone(old.document.source):
                yield old

    def _with_free_id(self, document: Document, held: Mapping[str, Held]) -> Document:
        """The documents of one file get the same prefix."""
        given, scope = self._latest
        if given != (document.source, document.scope):
            scope = document.scope
        id = path_of(document).removeprefix(f"{scope.rstrip('/')}/")
        while id in self.used or self._holder(id, held):
            if self._scopes.get(id) == scope or not scope.strip("/"):
                break  # the same document twice, which `used` refuses
            scope, _, folder = scope.rpartition("/")
            id, scope = f"{folder}/{id}", scope or "/"
        return document if id == document.id else _under(document, id)

    def _under_other_name(self, document: Document) -> Held | None:
        """The stored document with this text, if its file is gone from the same folder."""
        if self._holdings.is_empty:
            return None
        if document.scope not in self._missing:
            self._missing[document.scope] = self._missing_from(document.scope)
        ids = self._missing[document.scope].get(text_digest(document), [])
        while ids:
            if (id := ids.pop()) not in self.used and id not in self._renamed:
                self._renamed.add(id)
                return self._holdings.by_id([id])[id]
        return None

    def _missing_from(self, scope: str) -> dict[bytes, list[str]]:
        holdings, ids = self._holdings, defaultdict(list)
        gone = (s for s in holdings.missing_sources if holdings.file_of(s).startswith(f"{scope}/"))
        for old in chain.from_iterable(holdings.from_sources(gone)):
            if old.scope or PurePath(old.source).name in old.id:  # no stated id is taken away
                ids[text_digest(old)].append(old.id)
        return ids


def _endings(document: Document) -> list[str]:
    """Shortest first."""
    parts = path_of(document).lstrip("/").split("/")
    return ["/".join(parts[start:]) for start in reversed(range(len(parts)))]


def _under(document: Document, id: str) -> Document:
    """With another ending of the same path as its id."""
    return replace(document, id=id, scope=path_of(document)[: -len(id) - 1] or "/")
