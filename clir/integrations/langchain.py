"""clir as a LangChain retriever."""

from asyncio import to_thread
from os import PathLike
from typing import Any

from clir.model import ClirError, require
from clir.search.index import Index
from clir.search.results import Hit
from clir.search.settings import Settings

retrievers = require("langchain_core.retrievers", "langchain")
documents = require("langchain_core.documents", "langchain")

_LANGCHAINS_OWN = "name", "tags", "metadata"  # keywords that are no settings of a search


class Retriever(retrievers.BaseRetriever):  # type: ignore[name-defined]
    """Gives the best passages or, with `passages=False`, whole documents.

    `settings` are those of `Index.search`, and a call may change them: `invoke(query, k=2)`.
    A call's `where` adds to the retriever's own, so that one made for a tenant stays within it.
    """

    index: Any
    settings: Any

    def __init__(
        self,
        index: Index | str | PathLike[str],
        source: str | None = "auto",
        k: int = 4,
        passages: bool = True,
        **settings: Any,
    ):
        own = {name: settings.pop(name) for name in _LANGCHAINS_OWN if name in settings}
        super().__init__(
            index=index if isinstance(index, Index) else Index.open(index),
            settings=Settings().but(source=source, k=k, passages=passages, **settings),
            **own,
        )

    def _get_relevant_documents(self, query: str, *, run_manager: Any, **changes: Any) -> list[Any]:
        fixed, asked = self.settings.where or {}, changes.pop("where", None) or {}
        if clash := [field for field in asked if fixed.get(field, asked[field]) != asked[field]]:
            raise ClirError(f"this retriever has its own filter on {clash[0]!r}. Make another one")
        settings = self.settings.but(**changes, where={**asked, **fixed} or None)
        hits = self.index.search(query, settings=settings)
        return [_document(hit, settings.passages) for hit in hits]

    async def _aget_relevant_documents(
        self, query: str, *, run_manager: Any, **changes: Any
    ) -> list[Any]:
        """LangChain's own would drop the changes."""
        return await to_thread(self._get_relevant_documents, query, run_manager=None, **changes)


def _document(hit: Hit, as_passage: bool) -> Any:
    """The document's own metadata, and over it what clir knows of the hit."""
    names = "id", "title", "source", "language", "page", "score"
    known = {name: getattr(hit, name) for name in names}
    known["date"] = hit.date and hit.date.isoformat()
    id, text = hit.id, hit.text
    if as_passage and hit.passages:
        best = hit.passages[0]
        id, text = f"{hit.id}#{best.start}", best.text
        known |= {"start": best.start, "end": best.end}
    filled = {name: value for name, value in known.items() if value not in (None, "")}
    return documents.Document(text, id=id, metadata=hit.metadata | filled)
