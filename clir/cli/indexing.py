"""clir index, sync, delete, compact, info, check and recover"""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import clir
from clir.cli import options as o
from clir.cli.groups import Opening
from clir.cli.reading import ReadingFiles
from clir.cli.signatures import Argument, Option, command
from clir.model import ClirError
from clir.terminal import note, print_json, printable

Language = Annotated[
    str | None,
    Option("--lang", metavar="LANG", help="The documents' language. By default, each is detected."),
]


@command("clir index indexes/news sample/news.en.jsonl")
def index(
    location: Annotated[str, Argument(metavar="INDEX", help="A folder or an OpenSearch URL.")],
    files: Annotated[
        list[Path], Argument(metavar="PATH...", help="Files or folders of documents.")
    ],
    language: Language = None,
    append: Annotated[bool, Option("--append", help="Add new documents to an index.")] = False,
    update: Annotated[
        bool, Option("--update", help="Append, and replace changed documents.")
    ] = False,
    replace: Annotated[bool, Option("--replace", help="Build an existing index anew.")] = False,
    engine: o.Engine = None,
    embed: Annotated[str | None, o.model_option("Store a neural model's vectors too.")] = None,
    stop_words: Annotated[
        list[str] | None,
        Option(metavar="[LANG:]FILE", help="A language's stop list, in place of clir's."),
    ] = None,
    threads: o.Threads = 0,
    *,
    reading: ReadingFiles,
) -> None:
    """Index documents: PDF, office files, mail, text, tables, JSON Lines, SGML and more."""
    from clir.engines.stores import store_at
    from clir.engines.writing import Mode
    from clir.indexing import index_documents

    if replace and (append or update):
        raise ClirError("--replace discards the index, and --append adds to it. Give only one")
    index_documents(
        store_at(location, engine),
        clir.read_documents(files, reading.options()),
        language,
        Mode("update" if update else "append" if append else "replace" if replace else "create"),
        embed or False,
        threads,
        dict(_stop_list(spec, language) for spec in stop_words or ()),
        detects=language is None,
    )


def _stop_list(spec: str, language: str | None) -> tuple[str, str]:
    if (named := re.fullmatch(r"([A-Za-z][\w-]+):(.+)", spec)) and not Path(spec).exists():
        return named[1], str(Path(named[2]).expanduser())
    if language is None or language == "auto":
        raise ClirError(f"say which language these stop words are in: --stop-words LANG:{spec}")
    return language, spec


@command("clir sync indexes/news --dry-run")
def sync(
    index: o.IndexArgument,
    paths: Annotated[
        list[Path] | None, Argument(metavar="[PATH...]", help="More files or folders to follow.")
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="List the changes, and make none.")] = False,
    watch: Annotated[bool, Option("--watch", help="Go on until Ctrl-C.")] = False,
    forget: Annotated[
        list[Path] | None,
        Option(metavar="PATH", help="Remove its documents, and follow it no more."),
    ] = None,
    language: Language = None,
    engine: o.Engine = None,
    threads: o.Threads = 0,
    *,
    reading: ReadingFiles,
) -> None:
    """Bring an index in step with the files and folders that it was built from."""
    from clir import indexing
    from clir.engines.stores import store_at

    if dry_run and watch:
        raise ClirError("--dry-run changes nothing, so there is nothing to watch. Give only one")
    store = store_at(index, engine)
    report = indexing.sync(
        store,
        paths or (),
        language=language,
        options=None if reading == ReadingFiles() else reading.options(),
        forget=forget or (),
        dry_run=dry_run,
        threads=threads,
    )
    if dry_run:
        renamed = [f"{old} -> {new}" for old, new in report.renamed]
        changes = report.added, report.updated, renamed, report.removed
        for action, files in zip(("add", "update", "rename", "remove"), changes, strict=True):
            for file in files:
                print(printable(f"{action:<8}{file}"))
    if watch:
        note("Watching for changes. Ctrl-C stops it.")
        with suppress(KeyboardInterrupt):
            indexing.watch(store, report, threads)


@command("clir delete indexes/news en-001 en-002")
def delete(
    index: o.IndexArgument,
    ids: Annotated[list[str] | None, Argument(metavar="ID...", help="Documents' ids.")] = None,
    ids_from: Annotated[Path | None, Option(metavar="FILE", help="More ids, one a line.")] = None,
    engine: o.Engine = None,
) -> None:
    """Delete documents. Their text stays on the disk until `clir compact`."""
    from clir.formats.io.text import read_text

    wanted = [*(ids or ()), *(map(str.strip, read_text(ids_from).split("\n")) if ids_from else ())]
    if not any(wanted):
        raise ClirError("name the documents to delete, or give --ids-from FILE")
    note(f"Deleted {clir.Index.open(index, engine).delete(filter(None, wanted)):,} documents.")


@command("clir compact indexes/news")
def compact(index: o.IndexArgument, engine: o.Engine = None) -> None:
    """Merge an index's segments, and remove deleted documents from the disk."""
    opened = clir.Index.open(index, engine)
    opened.compact()
    note(f"Compacted {len(opened):,} documents.")


@command("clir info indexes/news")
def info(
    index: o.IndexArgument,
    opening: Opening,
    skipped: Annotated[bool, Option("--skipped", help="Name what was left out, and why.")] = False,
    json: o.Json = False,
) -> None:
    """Show what an index holds."""
    from msgspec import to_builtins

    opened = clir.Index.open(index, **vars(opening))
    if skipped and json:
        print_json(to_builtins(opened.skipped()))
    elif skipped:
        for item in (items := opened.skipped()):
            detail = f" ({item.detail})" if item.detail else ""
            print(printable(f"{item.path}: {item.reason}{detail}"))
        if not items:
            note("The index knows of nothing that was skipped.")
    elif json:
        stores = opened.info()
        print_json(stores[0] if len(stores) == 1 else stores)
    else:
        for name, value in (fact for facts in opened.info() for fact in facts.items()):
            if isinstance(value, dict):
                value = [f"{key} ({count})" for key, count in value.items()]
            value = ", ".join(value) if isinstance(value, list) else value
            print(printable(f"{name:<26}{'none' if value in (None, '') else value}"))


@command("clir check indexes/news")
def check(index: o.IndexArgument, engine: o.Engine = None) -> None:
    """Verify every checksum of an index."""
    opened = clir.Index.open(index, engine)
    opened.check()
    print(f"OK: {len(opened):,} documents, and no damage.")


@command("clir recover indexes/news")
def recover(index: o.IndexArgument, engine: o.Engine = None) -> None:
    """Save the documents of an index whose manifest is lost, stale or damaged."""
    from clir.engines.stores import store_at

    note(f"Recovered {store_at(index, engine).recover():,} documents.")
