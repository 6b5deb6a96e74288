"""clir as a stage of a PyTerrier pipeline."""

from os import PathLike
from typing import Any

from clir.experiments.run import rerank, run
from clir.model import Topic, require
from clir.search.index import Index
from clir.search.settings import Settings

pt = require("pyterrier", "pyterrier")


class Retriever(pt.Transformer):  # type: ignore[name-defined]
    """Retrieves for a frame of queries. Given a frame with `docno`, it reranks those documents.

    `settings` are those of `Index.search`. With `text`, rows get their document's title and text.
    """

    def __init__(
        self,
        index: Index | str | PathLike[str],
        source: str | None = None,
        k: int = 1000,
        text: bool = False,
        **settings: Any,
    ):
        self.index = index if isinstance(index, Index) else Index.open(index)
        self.settings, self.text = Settings().but(source=source, k=k, **settings), text

    def transform(self, inp: Any) -> Any:
        pt.validate.columns(inp, includes=["qid", "query"])
        frame = inp.astype({"qid": str})
        asked = dict(zip(frame["qid"], frame["query"], strict=True))
        topics = [Topic.of(query, qid) for qid, query in asked.items()]
        if "docno" in frame:
            frame = frame.astype({"docno": str})
            given = frame if "score" in frame else frame.assign(score=0.0)
            made, keys = rerank(self.index, topics, given, settings=self.settings), ["qid", "docno"]
        else:
            made, keys = run(self.index, topics, k=self.settings.k, settings=self.settings), ["qid"]
        found = made.to_frame()[["qid", "docno", "rank", "score"]]
        found = found.astype({"qid": str, "docno": str})
        if self.text:
            documents = self.index.documents(found["docno"].tolist())
            found["title"] = [document.title if document else "" for document in documents]
            found["text"] = [document.text if document else "" for document in documents]
        kept = [name for name in frame if name in keys or name not in found]
        return found.merge(frame[kept], "left", keys)

    def get_parameter(self, name: str) -> Any:
        return getattr(self.settings, name)

    def set_parameter(self, name: str, value: Any) -> None:
        """For PyTerrier's grid searches."""
        self.settings = self.settings.but(**{name: value})

    def __repr__(self) -> str:
        return f"clir({', '.join(self.index.locations)})"
