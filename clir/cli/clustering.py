"""clir cluster"""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import structs, to_builtins

from clir.cli import options as o
from clir.cli.corpora import Dates, Gold, GroupsOutput, corpus_documents, corpus_files
from clir.cli.reading import ReadingFiles
from clir.cli.signatures import Option, command
from clir.model import ClirError
from clir.storage.outputs import check_output
from clir.terminal import note, print_json, print_table

if TYPE_CHECKING:
    from clir.corpus.clustering import Classic, Clustering
    from clir.evaluation.clusters import ClusterScores
    from clir.experiments.grid import Row


SHOWN = 50  # clusters in the table


@dataclass
class Paper:
    """Any of these options selects the classic method."""

    classic: o.Classic = False
    features: Annotated[
        str | None,
        Option(
            help="Any of noun, verb, adjective, entity (the default), joined by commas. "
            "With spaCy also person, place, organisation, miscellaneous.",
        ),
    ] = None
    weighting: Annotated[str | None, Option(help="tf (the default), tfidf or widf.")] = None
    first_paragraph: Annotated[bool, Option("--first-paragraph", help="Read no further.")] = False
    tagger: Annotated[str | None, Option(help="builtin (the default) or spacy.")] = None
    no_column_idf: Annotated[
        bool, Option("--no-column-idf", help="Leave out the IDF that CLUTO adds to any weighting.")
    ] = False
    seeds: Annotated[
        int | None, Option(min=1, help="How many seeds the grid averages.", show_default="5")
    ] = None
    grid: Annotated[bool, Option("--grid", help="Score the paper's 24 representations.")] = False

    def method(self) -> "Classic | None":
        from clir.corpus.clustering import Classic

        if self.grid and (self.features or self.weighting or self.first_paragraph):
            raise ClirError("--grid chooses the features, weighting and context. Leave those out")
        if self.seeds and not self.grid:
            raise ClirError("--seeds goes with --grid. For a single clustering, give --seed")
        if not any(vars(self).values()):
            return None
        named = Classic.named(self.features, self.weighting, self.first_paragraph, self.tagger)
        return structs.replace(named, column_idf=not self.no_column_idf)


@command("clir cluster es:sample/news.es.jsonl en:sample/news.en.jsonl")
def cluster(
    corpus: o.CorpusArgument,
    output: GroupsOutput = None,
    k: Annotated[
        int | None, Option("-k", min=1, show_default="one for each event", help="How many groups.")
    ] = None,
    topics: Annotated[bool, Option("--topics", help="Group by broad topic, not by event.")] = False,
    gold: Gold = None,
    language: Annotated[
        str | None,
        Option("--from", metavar="LANG", show_default="the pivot", help="The labels' language."),
    ] = None,
    pivot: Annotated[
        str | None,
        Option(metavar="LANG", show_default="the first", help="The language to translate into."),
    ] = None,
    translators: o.Translators = None,
    dates: Dates = True,
    seed: Annotated[int, Option(min=0, help="Seeds the random steps.")] = 0,
    as_json: o.Json = False,
    force: o.Force = False,
    *,
    paper: Paper,
    reading: ReadingFiles,
) -> None:
    """Group documents of several languages by event or topic."""
    from clir.corpus.clustering.clusterer import TOPICS_ALONE, Clusterer
    from clir.experiments.grid import SEEDS, grid
    from clir.formats.trec.groups import GROUPS, read_groups, write_groups
    from clir.languages.codes import language_code

    if paper.grid and not gold:
        raise ClirError("--grid needs --gold GROUPS to score against")
    if output:
        check_output(output, GROUPS, [gold, *corpus_files(corpus, translators)], force)
    method, language = paper.method(), language and language_code(language)
    if topics and (k or method):
        raise ClirError(TOPICS_ALONE)
    reading = reading if dates else replace(reading, date_field="")
    documents = corpus_documents(corpus, reading)
    groups = read_groups(gold) if gold else None
    clusterer = Clusterer(documents, pivot, translators or (), method.tagger if method else None)
    truth = None if groups is None else clusterer.gold_labels(groups, gold)
    rows = []
    if paper.grid and truth is not None:
        seeds = range(seed, seed + (paper.seeds or SEEDS))
        rows = grid(clusterer, truth, k, seeds, not paper.no_column_idf)
        found = max(rows, key=lambda row: row.mean.f_measure).clustering
    else:
        found = clusterer.topics(seed) if topics else clusterer.cluster(k, method, seed)
    found.report_empty()
    if output:
        write_groups(output, found.groups)
        whose = "the best row's " if rows else ""
        note(f"Wrote {whose}{found.count:,} groups of {len(found.ids):,} documents to {output}.")
    if rows:
        _print_grid(rows, as_json)
    else:
        broad = None if topics or k or method else clusterer.topics(seed)
        scores = None if truth is None else found.scores(truth)
        _print_clusters(found, broad, language, scores, as_json)


def _records(
    found: "Clustering", prefix: str, language: str | None, most: int | None = None
) -> list[dict[str, Any]]:
    return [
        {"group": f"{prefix}{n}", "label": c.label, "title": c.title, "sizes": c.sizes}
        | {"ids": [found.ids[member] for member in c.members]}
        for n, c in enumerate(found.clusters(language, most), 1)
    ]


def _print_clusters(
    found: "Clustering",
    broad: "Clustering | None",
    language: str | None,
    scores: "ClusterScores | None",
    as_json: bool,
) -> None:
    """`broad` are the topics that the clusters make up, if these are events."""
    clusters, topics = _records(found, "g", language, None if as_json else SHOWN), []
    if broad:
        topics = _records(broad, "t", language)
        topic_of = dict(zip(found.labels.tolist(), broad.labels.tolist(), strict=True))
        clusters = [c | {"topic": topics[topic_of[n]]["group"]} for n, c in enumerate(clusters)]
    if as_json:
        print_json({"clusters": clusters, "topics": topics, "scores": scores and scores._asdict()})
        return
    codes, last = found.clusterer.corpus.languages, ["topic"] * bool(broad) + ["label", "title"]

    def cells(record: dict[str, Any], names: list[str]) -> list[object]:
        sizes = (record["sizes"].get(code, 0) for code in codes)
        return [record["group"], *sizes, *(record[name] for name in names)]

    print_table(["group", *codes, *last], (cells(c, last) for c in clusters))
    if found.count > SHOWN:
        note(f"These are the {SHOWN} largest of {found.count:,} groups. --json lists them all.")
    if topics:
        print()
        print_table(["topic", *codes, "label"], (cells(topic, ["label"]) for topic in topics))
    if scores:
        print(f"\nF-measure              {scores.f_measure:.4f}")
        print(f"Multilingual clusters  {scores.multilingual}/{scores.gold_multilingual}")
        print(f"B-cubed F              {scores.bcubed:.4f}")


def _print_grid(rows: "list[Row]", as_json: bool) -> None:
    if as_json:
        print_json([to_builtins(r.method) | r.mean._asdict() | {"spread": r.spread} for r in rows])
        return
    header = ["features", "weighting", "F-measure", "spread", "multilingual", "B-cubed F"]
    print_table(header, map(_grid_cells, rows))
    note(f"Means over {len(rows[0].scores)} seeds. The spread is F's standard deviation.")


def _grid_cells(row: "Row") -> list[object]:
    method, mean = row.method, row.mean
    features = ", ".join(method.features) + (", first paragraph" if method.first_paragraph else "")
    weighting = method.weighting.upper().replace("TFIDF", "TF-IDF")
    multilingual = f"{mean.multilingual:.1f}/{mean.gold_multilingual:.0f}"
    return [features, weighting, mean.f_measure, row.spread, multilingual, mean.bcubed]
