"""clir run"""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

import clir
from clir.cli import options as o
from clir.cli.output import note

app = Typer()


@app.command(epilog="Example: clir run indexes/demo-en topics/sample.es.tsv --from es -o es.run")
def run(
    index: o.IndexArgument,
    topics: o.TopicsArgument,
    output: o.Output,
    source: o.Source = None,
    translator: o.Translators = None,
    fields: o.Fields = "title,desc",
    k: o.Depth = 1000,
    model: o.Model = "bm25",
    k1: o.K1 = o.SCORING.k1,
    b: o.B = o.SCORING.b,
    classic: o.Classic = False,
    cutoff: o.Cutoff = None,
    top_k: o.TopK = None,
    proximity: o.Proximity = None,
    feedback: o.Feedback = False,
    rerank: o.Rerank = None,
    vectors: o.Vectors = True,
    name: Annotated[str | None, Option(help="The run's name.", show_default="the file's")] = None,
    ids_from: Annotated[
        Path | None, Option(metavar="QRELS", help="Spell the topics' ids as this file does.")
    ] = None,
    encoding: o.Encoding = None,
    engine: o.Engine = None,
    field: o.Field = None,
    language: o.IndexLanguage = None,
    threads: o.Threads = 0,
) -> None:
    """Search for every topic in a file, and write a TREC run."""
    o.refuse_overwriting(output, topics, ids_from)
    batch = clir.run(
        clir.Index.open(index, engine, field=field, language=language),
        clir.read_topics(topics, fields, encoding),
        source or "auto",
        k,
        translator=translator or (),
        model=model,
        k1=k1,
        b=b,
        classic=classic,
        cutoff=cutoff,
        top_k=top_k,
        proximity=proximity,
        feedback=feedback,
        rerank=rerank or False,
        vectors=vectors,
        threads=threads,
    )
    batch.write(output, name, ids_from)
    note(batch.coverage())
