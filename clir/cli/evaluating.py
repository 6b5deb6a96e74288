"""clir eval and clir compare"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from clir.cli import options as o
from clir.cli.signatures import Argument, Option, command
from clir.storage.outputs import check_output
from clir.terminal import note, print_json, print_table, printable

if TYPE_CHECKING:
    from clir.experiments.compare import Comparison


Measures = Annotated[
    list[str] | None,
    Option(
        "-m",
        "--measure",
        metavar="MEASURE",
        help="Such as map, P.10, nDCG@20, RR@10, Judged@20, RBP or all_trec. May repeat.",
    ),
]
Level = Annotated[int, Option("-l", "--level", min=0, help="The least grade that is relevant.")]
Topics = Annotated[
    Path | None,
    Option(metavar="FILE", help="Score only these topics: a topics file, or one id a line."),
]


@command("clir eval qrels/sample.en.txt es.run -m map -m P.10", "eval")
def evaluate(
    qrels: o.QrelsArgument,
    run: Annotated[Path, Argument(metavar="RUN", help="A TREC run file.")],
    measure: Measures = None,
    by_topic: Annotated[bool, Option("-q", "--by-topic", help="Print each topic too.")] = False,
    complete: Annotated[
        bool, Option("-c", help="Count a topic that the run lacks as 0. This is always done.")
    ] = False,
    level: Level = 1,
    depth: Annotated[
        int | None, Option("-M", "--depth", min=1, help="Cut each ranking at this many documents.")
    ] = None,
    topics: Topics = None,
    encoding: o.Encoding = None,
    as_json: o.Json = False,
) -> None:
    """Score a run against judgements, as trec_eval does."""
    from clir import evaluation
    from clir.evaluation.measures import SETS, in_printed_order
    from clir.formats.trec.qrels_and_runs import read_qrels, read_run

    names = measure or ["official"]
    measures = in_printed_order(name for name in names if name != "runid")
    judgements, rankings = read_qrels(qrels, encoding), read_run(run, encoding)
    scores = evaluation.evaluate(
        judgements, rankings, map(str, measures), topics=topics, level=level, depth=depth
    )
    for message in scores.notes():
        note(message)
    summary: dict[str, object] = dict(scores.summary)
    if not {"runid", *SETS}.isdisjoint(names):
        summary = {"runid": rankings.name} | summary
    columns = {str(m): scores.values[str(m)].tolist() for m in measures if m.is_topical}
    shown = enumerate(scores.topics if by_topic else [])
    tables = [(topic, {name: column[n] for name, column in columns.items()}) for n, topic in shown]
    tables.append(("all", summary))
    if as_json:
        print_json(dict(tables))
    else:
        lines = (_line(name, topic, table[name]) for topic, table in tables for name in table)
        print(printable("\n".join(lines)))


@command("clir compare qrels/sample.en.txt en.run es.run --plot curves.png")
def compare(
    qrels: o.QrelsArgument,
    runs: Annotated[
        list[Path], Argument(metavar="RUN RUN...", help="Run files. The first is the baseline.")
    ],
    measure: Measures = None,
    level: Level = 1,
    topics: Topics = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw recall and precision: PNG, SVG, PDF, EPS.")
    ] = None,
    output: Annotated[
        Path | None,
        Option("-o", "--output", metavar="FILE", help="Write the table: .csv, .md, .tex."),
    ] = None,
    test: Annotated[str, Option(help="The significance test: t or randomisation.")] = "t",
    all_pairs: Annotated[bool, Option("--all-pairs", help="Test every two runs.")] = False,
    form: Annotated[
        str | None, Option("--format", metavar="NAME", help="Print in markdown or latex.")
    ] = None,
    as_json: o.Json = False,
    force: o.Force = False,
) -> None:
    """Compare runs with the first or with each other, with a paired significance test."""
    from clir.experiments import compare as comparing
    from clir.experiments.plots import PLOT

    for path, kind in (output, comparing.TABLE), (plot, PLOT):
        if path:
            check_output(path, kind, [qrels, topics, *runs], force)
    comparison = comparing.compare(
        qrels,
        without_recipes(runs),
        measure or comparing.MEASURES,
        topics=topics,
        level=level,
        test=test,
        all_pairs=all_pairs,
    )
    for run, scores in comparison.evaluations.items():
        for message in scores.notes():
            note(f"{run}: {message}")
    if as_json:
        print_json([row._asdict() for row in comparison.rows])
    elif form:
        print(printable(comparison.table(form.lower())), end="")
    else:
        print_comparison(comparison, all_pairs)
    if output:
        comparison.write(output, force)
    if plot:
        comparison.plot(plot, force)


def without_recipes(runs: list[Path]) -> list[Path]:
    """`runs/*` also names the settings that are saved beside each run."""
    return [run for run in runs if not (run.suffix == ".json" and run.with_suffix("") in runs)]


def print_comparison(comparison: "Comparison", all_pairs: bool) -> None:
    rows = [
        [
            row.measure,
            row.run,
            *[row.against or ""] * all_pairs,
            row.value,
            "-" if row.percent is None else f"{row.percent:.1f}%",
            "" if row.p is None else _significance(row.p),
            *("" if count is None else count for count in (row.wins, row.losses, row.ties)),
        ]
        for row in comparison.rows
    ]
    middle = ["against", "value", "of that"] if all_pairs else ["value", "of first"]
    print_table(["measure", "run", *middle, "p", "wins", "losses", "ties"], rows)
    count = len(next(iter(comparison.evaluations.values())).topics)
    note(f"{count:,} topics. p: {comparison.method}. * p < 0.05.")


def _significance(p: float) -> str:
    return ("<0.0001" if p < 0.0001 else f"{p:.4f}") + ("*" if p < 0.05 else "")


def _line(measure: str, topic: str, value: object) -> str:
    return f"{measure:22}\t{topic}\t{value:{'.4f' if isinstance(value, float) else ''}}"
