"""The options that `search`, `translate`, `shell` and `serve` share, and the Session they open."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

import clir
from clir.cli import options as o

if TYPE_CHECKING:
    from clir.search.session import Session


@dataclass
class Opening:
    engine: o.Engine = None
    field: o.Field = None
    language: o.IndexLanguage = None


@dataclass
class Translating:
    source: o.Source = None
    translator: o.Translators = None
    classic: o.Classic = False
    cutoff: o.Cutoff = None
    top_k: o.TopK = None
    operators: Annotated[
        bool, Option("--operators/--plain", help='Read "phrase", +word, -word, =word and date:.')
    ] = True

    def settings(self) -> dict[str, Any]:
        return vars(self) | {"source": self.source or "auto", "translator": self.translator or ()}


@dataclass
class Ranking:
    model: o.Model = "bm25"
    k1: o.K1 = o.SCORING.k1
    b: o.B = o.SCORING.b
    proximity: o.Proximity = None
    feedback: o.Feedback = False
    rerank: o.Rerank = None
    vectors: o.Vectors = True

    def settings(self) -> dict[str, Any]:
        return vars(self) | {"rerank": self.rerank or False}


@dataclass
class Reading:
    gloss: Annotated[
        bool, Option("--gloss", help="Give each word's meaning in the query's language.")
    ] = False
    mt: Annotated[
        list[str] | None,
        Option(
            "--mt",
            metavar="[LANG:]COMMAND",
            help="Translate results with a local program, such as 'apertium -u eng-spa'.",
        ),
    ] = None


def open_session(
    location: str, opening: Opening, settings: dict[str, Any], reading: Reading
) -> "Session":
    from clir.search.session import Session

    index = clir.Index.open(location, **vars(opening))
    session = Session(index, settings, gloss=reading.gloss)
    for spec in reading.mt or ():
        session.read_with(spec)
    return session
