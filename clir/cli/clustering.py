"""`clir cluster`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from clir.cli import options
from clir.cli.output import note, print_json, print_table
from clir.model import ClirError

if TYPE_CHECKING:
    from clir.corpus.clustering import Clustering
    from clir.evaluation.clusters import ClusterScores
    from clir.experiments.grid import Row

app = typer.Typer()

SHOWN = 50
_CLASSIC = "The classic method"


@app.command(
    epilog="Example: clir cluster es:sample/news.es.jsonl en:sample/news.en.jsonl -o g.tsv"
)
def cluster(
    corpus: options.CorpusArgument,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="GROUPS", help="Write `id TAB group` here.")
    ] = None,
    k: Annotated[
        int | None, Option("-k", min=1, show_default="one for each event", help="How many groups.")
    ] = None,
    gold: Annotated[
        Path | None, Option(metavar="GROUPS", help="The right groups, to score against.")
    ] = None,
    language: Annotated[
        str | None, Option("--from", metavar="LANG", help="Your language, for the labels.")
    ] = None,
    pivot: Annotated[
        str | None,
        Option(metavar="LANG", show_default="the first", help="The language to translate into."),
    ] = None,
    translators: options.Translators = None,
    seed: Annotated[int, Option(min=0, help="Seeds the random steps.")] = 0,
    encoding: options.Encoding = None,
    as_json: options.Json = False,
    classic: options.Classic = False,
    features: Annotated[
        str | None,
        Option(
            help="Any of noun, verb, adjective, entity (the default), joined by commas. "
            "With spaCy also person, place, organisation, miscellaneous.",
            rich_help_panel=_CLASSIC,
        ),
    ] = None,
    weighting: Annotated[
        str | None, Option(help="tf (the default), tfidf or widf.", rich_help_panel=_CLASSIC)
    ] = None,
    first_paragraph: Annotated[
        bool, Option("--first-paragraph", help="Read no further.", rich_help_panel=_CLASSIC)
    ] = False,
    tagger: Annotated[
        str | None, Option(help="builtin (the default) or spacy.", rich_help_panel=_CLASSIC)
    ] = None,
    grid: Annotated[
        bool,
        Option("--grid", help="Score the paper's 24 representations.", rich_help_panel=_CLASSIC),
    ] = False,
) -> None:
    """Group documents of several languages by event or topic."""
    from clir.analysis.languages import language_code
    from clir.corpus.clustering.classic.method import Classic
    from clir.corpus.clustering.corpora import Clusterer
    from clir.experiments import grid as table
    from clir.formats.documents import ReadOptions, read_documents
    from clir.formats.documents.archive import corpus_paths
    from clir.formats.groups import read_groups, write_groups

    if grid and (not gold or features or weighting or first_paragraph):
        raise ClirError("--grid needs --gold, and chooses the features and weighting itself")
    method = None
    if classic or grid or features or weighting or first_paragraph or tagger:
        method = Classic.named(features, weighting, first_paragraph, tagger)
    paths, language = corpus_paths(corpus), language and language_code(language)
    if output:
        options.refuse_overwriting(output, gold, *(path for own in paths.values() for path in own))
    groups = read_groups(gold) if gold else None

    reading = ReadOptions(encoding=encoding)
    documents = {code: read_documents(own, reading) for code, own in paths.items()}
    clusterer = Clusterer(documents, pivot, translators or (), method.tagger if method else None)
    truth = None if groups is None else clusterer.gold_labels(groups, gold)
    if grid and truth is not None:
        rows = table.grid(clusterer, truth, k, seed)
        found = max(rows, key=lambda row: row.scores.f_measure).clustering
    else:
        found = clusterer.cluster(k, method, seed)
    found.report_empty()
    if output:
        write_groups(output, found.groups)
    if grid:
        _print_grid(rows, as_json)
    else:
        _print_clusters(found, language, None if truth is None else found.scores(truth), as_json)
    if output:
        whose = "the best row's " if grid else ""
        note(f"Wrote {whose}{found.count:,} groups of {len(found.ids):,} documents to {output}.")


def _print_clusters(
    found: Clustering, language: str | None, scores: ClusterScores | None, as_json: bool
) -> None:
    clusters = {f"g{n}": cluster for n, cluster in enumerate(found.clusters(language), 1)}
    if as_json:
        records = [
            {"group": name, "label": c.label, "title": c.title, "sizes": c.sizes}
            | {"ids": [found.ids[member] for member in c.members]}
            for name, c in clusters.items()
        ]
        print_json({"clusters": records, "scores": scores and scores._asdict()})
        return
    languages = found.clusterer.corpus.languages
    print_table(
        ["group", *languages, "label", "title"],
        (
            [name, *(c.sizes.get(code, 0) for code in languages), c.label, c.title]
            for name, c in list(clusters.items())[:SHOWN]
        ),
    )
    if len(clusters) > SHOWN:
        note(f"These are the {SHOWN} largest of {len(clusters):,} groups. --json lists them all.")
    if scores:
        print(f"\nF-measure              {scores.f_measure:.4f}")
        print(f"Multilingual clusters  {scores.multilingual}/{scores.gold_multilingual}")
        print(f"B-cubed F              {scores.bcubed:.4f}")


def _print_grid(rows: list[Row], as_json: bool) -> None:
    if as_json:
        from msgspec import to_builtins

        print_json([to_builtins(row.method) | row.scores._asdict() for row in rows])
        return
    print_table(
        ["features", "weighting", "F-measure", "multilingual", "B-cubed F"],
        (
            [
                ", ".join([*method.features, *["first paragraph"] * method.first_paragraph]),
                method.weighting.upper().replace("TFIDF", "TF-IDF"),
                scores.f_measure,
                f"{scores.multilingual}/{scores.gold_multilingual}",
                scores.bcubed,
            ]
            for method, _, scores in rows
        ),
    )
