"""clir run"""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

import clir
from clir.cli import options as o
from clir.cli.groups import Opening, Ranking, with_groups
from clir.terminal import note

app = Typer()


@app.command(epilog="Example: clir run indexes/demo-en topics/sample.es.tsv --from es -o es.run")
@with_groups
def run(
    index: o.IndexArgument,
    topics: o.TopicsArgument,
    output: o.Output,
    source: o.Source = None,
    translator: o.Translators = None,
    fields: o.Fields = "title,desc",
    k: o.Depth = 1000,
    classic: o.Classic = False,
    cutoff: o.Cutoff = None,
    top_k: o.TopK = None,
    name: Annotated[str | None, Option(help="The run's name.", show_default="the file's")] = None,
    ids_from: Annotated[
        Path | None, Option(metavar="QRELS", help="Spell the topics' ids as this file does.")
    ] = None,
    encoding: o.Encoding = None,
    threads: o.Threads = 0,
    *,
    ranking: Ranking,
    opening: Opening,
) -> None:
    """Search for every topic in a file, and write a TREC run."""
    o.refuse_overwriting(output, topics, ids_from)
    batch = clir.run(
        clir.Index.open(index, **vars(opening)),
        clir.read_topics(topics, fields, encoding),
        source or "auto",
        k,
        translator=translator or (),
        classic=classic,
        cutoff=cutoff,
        top_k=top_k,
        threads=threads,
        **ranking.settings(),
    )
    batch.write(output, name, ids_from)
    note(batch.coverage())
