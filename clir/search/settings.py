"""Everything about a search but the query."""

from collections.abc import Sequence

from msgspec import Struct

from clir.engines.builtin.vectors import StoredVectors
from clir.model import ClirError, Engine, Scoring, Translator, as_specs

_DEFAULT = Scoring()


class Settings(Struct, frozen=True, kw_only=True):
    """The keyword arguments of `Index.search`; docs/python.md describes each."""

    source: str | None = None
    k: int = 10
    translator: str | Translator | Sequence[str | Translator] = ()
    classic: bool = False
    cutoff: float | None = None
    top_k: int | None = None
    operators: bool = False
    model: str = _DEFAULT.model
    k1: float = _DEFAULT.k1
    b: float = _DEFAULT.b
    proximity: bool | None = None
    feedback: bool = False
    rerank: str | bool = False
    vectors: bool = True
    threads: int = 0

    def __post_init__(self) -> None:
        if self.k < 1:
            raise ClirError(f"k is {self.k}, and must be at least 1")
        if self.model != "bm25" and (self.proximity or self.rerank):
            raise ClirError("proximity and reranking add to BM25's scores. Use --model bm25")

    @property
    def translators(self) -> tuple[str | Translator, ...]:
        return as_specs(self.translator)

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.model, self.k1, self.b)

    @property
    def refined(self) -> bool:
        """Whether the steps that are on by default apply."""
        return self.model == "bm25" and not self.classic

    def is_plain(self, engine: Engine) -> bool:
        """Whether the engine's own ranking of the untranslated text is the whole search."""
        translated = self.source not in (None, engine.language) or self.translator or self.operators
        return not (translated or self.uses_proximity or self.feedback or self.uses_neural(engine))

    def stored_vectors(self, engine: Engine) -> StoredVectors | None:
        """The engine's vectors, if it has any and this search uses them."""
        wanted = self.vectors and self.refined and not self.rerank
        return getattr(engine, "vectors", None) if wanted else None

    def uses_neural(self, engine: Engine) -> bool:
        return bool(self.rerank or self.stored_vectors(engine))

    @property
    def uses_proximity(self) -> bool:
        return self.refined if self.proximity is None else self.proximity
