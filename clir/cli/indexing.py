"""clir index, delete, compact, info and check"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import clir
from clir.cli import options as o
from clir.cli.output import note, print_json, printable
from clir.model import ClirError

app = Typer()

Field = Annotated[
    str | None,
    Option(metavar="NAME", help="The column or key that holds it.", rich_help_panel="Reading"),
]


@app.command(epilog="Example: clir index indexes/news sample/news.en.jsonl --lang en")
def index(
    location: Annotated[str, Argument(metavar="INDEX", help="A folder or an OpenSearch URL.")],
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="Files or folders of documents.")
    ],
    language: Annotated[
        str, Option("--lang", metavar="LANG", help="The documents' language, or auto for a mix.")
    ],
    append: Annotated[bool, Option("--append", help="Add new documents to an index.")] = False,
    update: Annotated[
        bool, Option("--update", help="Append, and replace changed documents.")
    ] = False,
    replace: Annotated[bool, Option("--replace", help="Build an existing index anew.")] = False,
    engine: o.Engine = None,
    embed: Annotated[
        str | None, Option(metavar="[MODEL]", help="Store a neural model's vectors too.")
    ] = None,
    threads: o.Threads = 0,
    encoding: o.Encoding = None,
    id_field: Field = None,
    text_field: Field = None,
    title_field: Field = None,
    date_field: Field = None,
    day_first: Annotated[
        bool | None,
        Option(
            "--day-first/--month-first", help="How to read 01/02/2024.", rich_help_panel="Reading"
        ),
    ] = None,
    skip_bad: Annotated[
        bool,
        Option("--skip-bad", help="List unreadable files and carry on.", rich_help_panel="Reading"),
    ] = False,
) -> None:
    """Index documents: JSON Lines, SGML, tables, text, HTML, e-mail and more."""
    if replace and (append or update):
        raise ClirError("--replace discards the index, and --append adds to it. Give only one")
    reading = clir.ReadOptions(
        encoding=encoding,
        id_field=id_field,
        text_field=text_field,
        title_field=title_field,
        date_field=date_field,
        day_first=day_first,
        skip_bad=skip_bad,
    )
    clir.Index.build(
        location,
        clir.read_documents(files, reading),
        language,
        mode="update" if update else "append" if append else "replace" if replace else "create",
        engine=engine,
        embed=embed or False,
        threads=threads,
    )


@app.command(epilog="Example: clir delete indexes/news en-001 en-002")
def delete(
    index: o.IndexArgument,
    ids: Annotated[list[str] | None, Argument(metavar="ID...", help="Documents' ids.")] = None,
    ids_from: Annotated[Path | None, Option(metavar="FILE", help="More ids, one a line.")] = None,
    engine: o.Engine = None,
) -> None:
    """Delete documents. Their text stays on the disk until `clir compact`."""
    from clir.formats.text import read_text

    wanted = [*(ids or ()), *(map(str.strip, read_text(ids_from).split("\n")) if ids_from else ())]
    if not any(wanted):
        raise ClirError("name the documents to delete, or give --ids-from FILE")
    note(f"Deleted {clir.Index.open(index, engine).delete(filter(None, wanted)):,} documents.")


@app.command(epilog="Example: clir compact indexes/news")
def compact(index: o.IndexArgument, engine: o.Engine = None) -> None:
    """Merge an index's segments, and remove deleted documents from the disk."""
    opened = clir.Index.open(index, engine)
    opened.compact()
    note(f"Compacted {len(opened):,} documents.")


@app.command(epilog="Example: clir info indexes/news")
def info(
    index: o.IndexArgument,
    json: o.Json = False,
    engine: o.Engine = None,
    field: o.Field = None,
    language: o.IndexLanguage = None,
) -> None:
    """Show what an index holds."""
    stores = clir.Index.open(index, engine, field=field, language=language).info()
    if json:
        print_json(stores[0] if len(stores) == 1 else stores)
        return
    for facts in stores:
        for name, value in facts.items():
            if isinstance(value, dict):
                value = ", ".join(f"{key} ({count})" for key, count in value.items())
            print(printable(f"{name:<26}{'none' if value is None else value}"))


@app.command(epilog="Example: clir check indexes/news")
def check(index: o.IndexArgument, engine: o.Engine = None) -> None:
    """Verify every checksum of an index."""
    opened = clir.Index.open(index, engine)
    opened.check()
    print(f"OK: {len(opened):,} documents, and no damage.")
