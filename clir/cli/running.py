"""The commands that write runs: clir run, rerank, fuse and repeat."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import clir
from clir.cli import options as o
from clir.cli.evaluating import without_recipes
from clir.cli.groups import Opening, Ranking, TranslatingTopics
from clir.cli.signatures import Argument, Option, command
from clir.model import ClirError, Topic
from clir.terminal import note
from clir.translation.spec import Spec

if TYPE_CHECKING:
    from clir.experiments.batch import BatchRun


_TOPICS = "indexes/demo-en topics/sample.es.tsv"


@dataclass
class TopicsReading:
    fields: o.Fields = "title,desc"
    topic_source: Annotated[
        str | None,
        Option(metavar="TEXT", help="Which version of NeuCLIR's topics, such as human or google."),
    ] = None
    encoding: o.Encoding = None

    def read(self, path: Path, language: str | None) -> list[Topic]:
        return clir.read_topics(path, **vars(self), language=language)


@dataclass
class RunWriting:
    output: o.Output
    name: Annotated[str | None, Option(help="The run's name.", show_default="the file's")] = None
    ids_from: Annotated[
        Path | None, Option(metavar="QRELS", help="Spell the topics' ids as this file does.")
    ] = None
    force: o.Force = False

    def check(self, *inputs: str | Path) -> None:
        from clir.experiments.recipe import check_run_output

        check_run_output(self.output, [self.ids_from, *inputs], self.force)

    def write(self, run: "BatchRun") -> None:
        run.write(self.output, self.name or "", self.ids_from, self.force)


def files_read(index: str, specs: list[str] | None) -> list[str | Path]:
    """What a search reads, and so no output may replace."""
    return [index, *index.split(","), *(f for spec in specs or () for f in Spec.parse(spec).files)]


@command(f"clir run {_TOPICS} --from es -o es.run")
def run(
    index: o.IndexArgument,
    topics: o.TopicsArgument,
    *,
    writing: RunWriting,
    k: o.Depth = 1000,
    reading: TopicsReading,
    translating: TranslatingTopics,
    ranking: Ranking,
    opening: Opening,
    threads: o.Threads = 0,
) -> None:
    """Search for every topic in a file, and write a TREC run."""
    writing.check(topics, *files_read(index, translating.translator))
    opened, listed = (
        clir.Index.open(index, **vars(opening)),
        reading.read(topics, translating.source),
    )
    made = clir.run(
        opened, listed, k=k, threads=threads, **translating.settings(), **ranking.settings()
    )
    writing.write(made)
    note(made.coverage())


@command(f"clir rerank {_TOPICS} other.run --from es -o reranked.run")
def rerank(
    index: o.IndexArgument,
    topics: o.TopicsArgument,
    run: Annotated[Path, Argument(metavar="RUN", help="Another system's run on these documents.")],
    *,
    writing: RunWriting,
    depth: Annotated[
        int | None, Option(min=1, help="How many documents to rescore.", show_default="all")
    ] = None,
    reading: TopicsReading,
    translating: TranslatingTopics,
    ranking: Ranking,
    opening: Opening,
    threads: o.Threads = 0,
) -> None:
    """Order a run's documents by clir's score, and lose none of them."""
    from clir.experiments.run import rerank

    writing.check(topics, run, *files_read(index, translating.translator))
    opened, listed = (
        clir.Index.open(index, **vars(opening)),
        reading.read(topics, translating.source),
    )
    settings = translating.settings() | ranking.settings()
    made = rerank(opened, listed, run, depth=depth, threads=threads, **settings)
    writing.write(made)
    scored, total = (sum(map(len, side.values())) for side in (made.results, made))
    note(f"{made.coverage()} Rescored {scored:,} of {total:,} documents; any others follow them.")


@command("clir fuse first.run second.run -o fused.run")
def fuse(
    runs: Annotated[list[Path], Argument(metavar="RUN RUN...", help="Run files.")],
    *,
    writing: RunWriting,
    method: Annotated[
        str, Option(help="rrf (reciprocal rank), or sum or mnz of normalised scores.")
    ] = "rrf",
    weights: Annotated[str | None, Option(help="One for each run, as in 0.7,0.3.")] = None,
    rrf_k: Annotated[
        float | None, Option(help="What rrf adds to a rank.", show_default="60")
    ] = None,
    k: Annotated[
        int | None, Option("-k", min=1, help="How many documents to keep.", show_default="all")
    ] = None,
) -> None:
    """Merge several runs into one."""
    from clir.experiments.fuse import fuse

    writing.check(*(runs := without_recipes(runs)))
    try:
        numbers = None if weights is None else list(map(float, weights.split(",")))
    except ValueError:
        raise ClirError(f"cannot read the weights {weights!r}. Write them as 0.7,0.3") from None
    writing.write(made := fuse(runs, method.lower(), weights=numbers, rrf_k=rrf_k, k=k))
    note(f"Fused {len(runs)} runs of {len(made):,} topics.")


@command("clir repeat es.run -o again.run")
def repeat(
    run: Annotated[Path, Argument(metavar="RUN", help="A run by clir, or the RUN.json beside it.")],
    output: o.Output,
    trust: Annotated[
        bool, Option("--trust", help="Let it run a command, load a model or call a server.")
    ] = False,
    force: o.Force = False,
) -> None:
    """Make a run again from the settings saved with it, and say whether it is the same."""
    from clir.experiments.recipe import digest, recipe_path
    from clir.experiments.repeat import repeat

    writing = RunWriting(output, force=force)
    writing.check(run, recipe_path(run))
    writing.write(made := repeat(run, trust))
    if output.is_file():
        same = digest(output) == made.recipe.digest
        note("The run is the same, byte for byte." if same else "The run differs from the first.")
