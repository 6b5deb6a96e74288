"""The options of every command that reads documents."""

from dataclasses import dataclass
from typing import Annotated

import clir
from clir.cli import options as o
from clir.cli.signatures import Option


def _field(help: str) -> object:
    return Option(metavar="NAME", help=help)


Name = str | None


@dataclass
class ReadingFiles:
    """`ReadOptions`, as the command line gives them."""

    encoding: o.Encoding = None
    id_field: Annotated[Name, _field("The column or key of the id. # numbers the records.")] = None
    text_field: Annotated[Name, _field("That of the text. Commas join several.")] = None
    title_field: Annotated[Name, _field("That of the title. '' leaves it out.")] = None
    date_field: Annotated[Name, _field("That of the date. '' leaves it out.")] = None
    day_first: Annotated[
        bool | None, Option("--day-first/--month-first", help="How to read 01/02/2024.")
    ] = None
    skip_bad: Annotated[bool, Option("--skip-bad", help="List bad records and carry on.")] = False
    follow_links: Annotated[
        bool, Option("--follow-links", help="Read what a folder links to outside itself.")
    ] = False
    ocr: Annotated[
        str | None, Option(metavar="LANGS", help="Read scans in these, as eng+spa, or: none.")
    ] = None
    workers: Annotated[
        int | None,
        Option(min=0, metavar="N", help="Processes that parse files. Default: all cores."),
    ] = None

    def options(self) -> "clir.ReadOptions":
        return clir.ReadOptions(**vars(self))
