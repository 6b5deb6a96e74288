"""The options of every command that reads documents."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from typer import Option

import clir
from clir.cli import options as o

if TYPE_CHECKING:
    from clir.formats.documents import ReadOptions


def _field(help: str) -> object:
    return Option(metavar="NAME", help=help)


@dataclass
class ReadingFiles:
    encoding: o.Encoding = None
    id_field: Annotated[
        str | None, _field("The column or key of the id. # numbers the records.")
    ] = None
    text_field: Annotated[str | None, _field("That of the text. Commas join several.")] = None
    title_field: Annotated[str | None, _field("That of the title. '' leaves it out.")] = None
    date_field: Annotated[str | None, _field("That of the date. '' leaves it out.")] = None
    day_first: Annotated[
        bool | None,
        Option("--day-first/--month-first", help="How to read 01/02/2024."),
    ] = None
    skip_bad: Annotated[
        bool,
        Option("--skip-bad", help="List unreadable files and carry on."),
    ] = False

    def options(self) -> "ReadOptions":
        return clir.ReadOptions(**vars(self))
