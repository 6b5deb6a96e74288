"""Opens the Session that `search`, `translate`, `shell` and `serve` ask through."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import clir
from clir.cli.groups import Opening
from clir.cli.signatures import Option

if TYPE_CHECKING:
    from clir.interaction.session import Session


@dataclass
class Reading:
    gloss: Annotated[
        bool, Option("--gloss", help="Give each word's meaning in the query's language.")
    ] = False
    mt: Annotated[
        list[str] | None,
        Option(
            "--mt",
            metavar="[LANG:]MACHINE",
            help="Translate results with model[:NAME], or a program such as 'apertium -u eng-spa'.",
        ),
    ] = None


def open_session(
    location: str, opening: Opening, settings: dict[str, Any], reading: Reading
) -> "Session":
    from clir.interaction.session import Session

    index = clir.Index.open(location, **vars(opening))
    session = Session(index, settings, gloss=reading.gloss)
    for spec in reading.mt or ():
        session = session.with_machine(spec, session.settings.source)
    return session
