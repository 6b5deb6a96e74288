"""clir sweep"""

from pathlib import Path
from typing import Annotated

import clir
from clir.cli import options as o
from clir.cli.groups import Opening, Ranking, TranslatingTopics
from clir.cli.running import TopicsReading, files_read
from clir.cli.signatures import Option, command
from clir.model import ClirError
from clir.storage.outputs import check_output
from clir.terminal import note, print_table


@command(
    "clir sweep indexes/demo-en topics/sample.es.tsv qrels/sample.en.txt "
    "--from es -t thesaurus:news.thesaurus --cutoffs 0.1:0.9:0.1 -o sweep.csv --plot sweep.png"
)
def sweep(
    index: o.IndexArgument,
    topics: o.TopicsArgument,
    qrels: o.QrelsArgument,
    cutoffs: Annotated[
        str | None,
        Option(metavar="VALUES", help="FIRST:LAST:STEP, or a list.", show_default="0.1:0.9:0.1"),
    ] = None,
    vary: Annotated[
        str | None,
        Option(
            metavar="NAME=VALUES",
            help="Sweep top-k, mass, k1, b, k, or feedback-documents, feedback-words or "
            "feedback-weight, as in b=0:1:0.25.",
        ),
    ] = None,
    baseline: Annotated[
        list[str] | None,
        Option(metavar="SPEC", help="A translator to compare with.", show_default="none, wordnet"),
    ] = None,
    output: Annotated[Path | None, Option("-o", "--output", help="A CSV file to write.")] = None,
    plot: Annotated[Path | None, Option(help="A PNG, SVG, PDF or EPS file to draw.")] = None,
    k: o.Depth = 1000,
    force: o.Force = False,
    *,
    reading: TopicsReading,
    translating: TranslatingTopics,
    ranking: Ranking,
    opening: Opening,
) -> None:
    """Score a thesaurus at each cut-off, or any run at each value of a setting."""
    from clir.experiments import sweep_plot
    from clir.experiments.plots import PLOT
    from clir.experiments.sweep import TABLE, sweep
    from clir.experiments.sweep_values import parse_values

    if vary and (cutoffs or "=" not in vary):
        raise ClirError("give either --cutoffs VALUES or --vary NAME=VALUES, as in b=0:1:0.25")
    setting, _, values = (vary or f"cutoff={cutoffs or '0.1:0.9:0.1'}").partition("=")
    inputs = [topics, qrels, *files_read(index, (translating.translator or []) + (baseline or []))]
    for path, kind in (output, TABLE), (plot, PLOT):
        if path:
            check_output(path, kind, inputs, force)
    result = sweep(
        clir.Index.open(index, **vars(opening)),
        reading.read(topics, translating.source),
        qrels,
        setting.strip().replace("-", "_"),
        parse_values(values),
        baselines=baseline,
        k=k,
        **translating.settings(),
        **ranking.settings(),
    )
    print_table(*result.table())
    sizes = f"{len(result.sets[0]):,} topics"
    if len(result.sets) > 1:
        sizes += f"; in set II, the {len(result.sets[1]):,} whose words all have an entry"
    note(f"{sizes}. The best {result.setting} is {result.best.value:g}.")
    if output:
        result.write(output, force)
    if plot:
        sweep_plot.draw(result, plot, force)
