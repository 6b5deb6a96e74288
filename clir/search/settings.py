"""Everything about a search but the query."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from clir.model import ClirError, Filter, Scoring, Translator
from clir.search.corrections import Correction
from clir.translation.spec import Spec

SORTS = ("relevance", "newest", "oldest")
FEEDBACK_LIMITS = {"documents": 200, "words": 500, "weight": 100}


class Settings(Struct, frozen=True, kw_only=True, dict=True):
    """The keywords of `Index.search`, checked when they are made. docs/python.md describes each.

    None leaves a choice to clir, so that a choice that was made and cannot apply is an error.
    """

    source: str | None = None
    k: int = 10
    translator: str | Spec | Translator | Sequence[str | Spec | Translator] = ()
    classic: bool = False
    cutoff: float | None = None
    top_k: int | None = None
    mass: float | None = None
    operators: bool = False
    corrections: Sequence[Correction] = ()
    filter: Filter = Filter()
    where: Mapping[str, Any] | None = None
    passages: bool = False
    sort: str = "relevance"
    model: str = "bm25"
    k1: float | None = None
    b: float | None = None
    proximity: bool | None = None
    feedback: bool | None = None
    feedback_documents: int | None = None
    feedback_words: int | None = None
    feedback_weight: float | None = None
    rerank: str | bool = False
    vectors: bool = True
    threads: int = 0

    def __post_init__(self) -> None:
        if self.k < 1:
            raise ClirError(f"k is {self.k}, and must be at least 1")
        if self.scoring.model != "bm25":
            if self.proximity or self.rerank:
                raise ClirError("proximity and reranking add to BM25's scores. Use --model bm25")
            if (self.k1, self.b) != (None, None):
                raise ClirError("only BM25 has k1 and b. Leave them out, or use --model bm25")
        if self.sort not in SORTS:
            raise ClirError(f"unknown sort {self.sort!r}. Use one of: {', '.join(SORTS)}")
        if self.sort != "relevance" and (self.passages or self.rerank or self.feedback):
            raise ClirError("passages, reranking and feedback need --sort relevance")
        if self.where is not None and not isinstance(self.where, Mapping):
            raise ClirError('where maps fields to values, as in {"type": "pdf"}')
        self._check_feedback()
        limited = any(spec.takes_cutoff for spec in self.specs)
        if (self.cutoff, self.top_k, self.mass) != (None, None, None) and not limited:
            raise ClirError(
                "--cutoff, --top-k and --mass limit a thesaurus or a table. Add -t thesaurus:FILE"
            )

    def _check_feedback(self) -> None:
        for name, most in FEEDBACK_LIMITS.items():
            if (value := getattr(self, f"feedback_{name}")) is None:
                continue
            if not (least := int(name != "weight")) <= value <= most:
                raise ClirError(f"feedback's {name} must be from {least} to {most}")
            if not self.uses_feedback:
                raise ClirError(f"feedback is off here, so it has no {name}. Add --feedback")

    def but(self, **changes: Any) -> "Settings":
        """These settings with some changed."""
        if unknown := changes.keys() - self.__struct_fields__:
            known = ", ".join(self.__struct_fields__)
            raise ClirError(f"unknown setting {min(unknown)!r}. Use one of: {known}")
        return Settings(**asdict(self) | changes) if changes else self

    @cached_property
    def translators(self) -> list[Spec | Translator]:
        given: Any = self.translator
        several = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
        return [Spec.parse(one) if isinstance(one, str) else one for one in several]

    @property
    def specs(self) -> list[Spec]:
        """The translators that were given by name."""
        return [one for one in self.translators if isinstance(one, Spec)]

    @property
    def files(self) -> list[Path]:
        """The user's files that the translators read."""
        return [file for spec in self.specs for file in spec.files]

    @property
    def alters_text(self) -> bool:
        """Whether text in a collection's own language may mean more than its words."""
        return bool(
            self.translator
            or self.operators
            or self.corrections
            or self.filter
            or self.where
            or self.sort != "relevance"
        )

    @cached_property
    def scoring(self) -> Scoring:
        given = {"k1": self.k1, "b": self.b}
        return Scoring(self.model, **{name: x for name, x in given.items() if x is not None})

    @property
    def refined(self) -> bool:
        """Whether the stages that are on by default apply."""
        return self.model == "bm25" and not self.classic and self.sort == "relevance"

    @property
    def uses_feedback(self) -> bool:
        return self.refined if self.feedback is None else self.feedback
