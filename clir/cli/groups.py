"""Sets of options that several commands share."""

from dataclasses import dataclass
from typing import Annotated, Any

from clir.cli import options as o
from clir.cli.signatures import Option


@dataclass
class Opening:
    engine: o.Engine = None
    field: o.Field = None
    language: o.IndexLanguage = None


@dataclass
class TranslatingTopics:
    source: o.Source = None
    translator: o.Translators = None
    classic: o.Classic = False
    cutoff: o.Cutoff = None
    top_k: o.TopK = None
    mass: o.Mass = None

    def settings(self) -> dict[str, Any]:
        return vars(self) | {"source": self.source or "auto", "translator": self.translator or ()}


@dataclass
class Translating(TranslatingTopics):
    operators: Annotated[
        bool,
        Option("--operators/--plain", help='Read "phrase", +word, -word, =word, OR and FIELD:.'),
    ] = True


@dataclass
class Ranking:
    model: o.Model = "bm25"
    k1: o.K1 = None
    b: o.B = None
    proximity: o.Proximity = None
    feedback: o.Feedback = None
    feedback_documents: o.FeedbackDocuments = None
    feedback_words: o.FeedbackWords = None
    feedback_weight: o.FeedbackWeight = None
    rerank: o.Rerank = None
    vectors: o.Vectors = True

    def settings(self) -> dict[str, Any]:
        return vars(self) | {"rerank": self.rerank or False}


@dataclass
class Narrowing:
    where: Annotated[
        list[str] | None,
        Option(
            metavar="FIELD=VALUE",
            help="Only documents with this value, such as type=pdf. Repeat for more.",
        ),
    ] = None
    passages: Annotated[bool, Option("--passages", help="Make each passage a hit.")] = False
    sort: Annotated[str, Option(help="relevance, newest or oldest.")] = "relevance"

    def settings(self) -> dict[str, Any]:
        from clir.interaction.counting import conditions

        return vars(self) | {"where": conditions(self.where or ())}
