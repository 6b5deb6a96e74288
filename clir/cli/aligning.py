"""clir align and clir thesaurus"""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import click

from clir.cli import options as o
from clir.cli.corpora import Dates, Gold, GroupsOutput, corpus_documents, corpus_files
from clir.cli.reading import ReadingFiles
from clir.cli.signatures import Argument, Option, command
from clir.model import ClirError
from clir.storage.outputs import OutputKind, check_output
from clir.terminal import note, print_json, print_table

_SAMPLE = "es:sample/news.es.jsonl en:sample/news.en.jsonl"
# Five decimals on every line tell an export from a glossary that somebody typed.
EXPORT = OutputKind("an export of a thesaurus", rb"([^\t\n]+\t[^\t\n]+\t\d\.\d{5}\n)++[^\n]*\Z")


@dataclass
class Aligning:
    translator: Annotated[
        list[str] | None,
        Option(
            "-t",
            "--translator",
            metavar="SPEC",
            help="A translator to start from, or none.",
            show_default="the installed dictionaries",
        ),
    ] = None
    classic: o.Classic = False
    days: Annotated[
        int | None,
        Option(help="How far apart reports of an event may be.", show_default="3, or 0 if classic"),
    ] = None
    dates: Dates = True
    threshold: Annotated[
        float | None, Option(help="Classic: the least similarity of a link.", show_default="0.5")
    ] = None
    max_group: Annotated[
        int | None, Option(help="Classic: larger groups are left out.", show_default="20")
    ] = None

    def options(self) -> dict[str, Any]:
        return vars(self) | {"translator": self.translator or ()}


ThesaurusArgument = Annotated[
    Path, Argument(metavar="THESAURUS", help="A file from clir thesaurus build.")
]
Source = Annotated[
    str | None,
    Option("--from", metavar="LANG", help="The words' language.", show_default="the first"),
]


@command(f"clir align {_SAMPLE} --gold sample/events.tsv -o pairs.tsv")
def align(
    corpus: o.CorpusArgument,
    output: GroupsOutput = None,
    gold: Gold = None,
    force: o.Force = False,
    *,
    aligning: Aligning,
    reading: ReadingFiles,
) -> None:
    """Find the documents of two languages that tell the same story."""
    from clir.corpus.alignment import Aligner, AlignOptions
    from clir.evaluation.pairs import score_pairs
    from clir.formats.trec.groups import GROUPS, read_groups, write_groups

    if not (output or gold):
        raise ClirError("give -o GROUPS to write the alignment, or --gold GROUPS to score it")
    if output:
        check_output(output, GROUPS, [gold, *corpus_files(corpus, aligning.translator)], force)
    groups = read_groups(gold) if gold else None
    aligner = Aligner(corpus_documents(corpus, reading), AlignOptions(**aligning.options()))
    truth = None if groups is None else aligner.corpus.labels(groups, gold)
    labels = aligner.align()
    if output:
        write_groups(output, aligner.corpus.groups(labels))
    if truth is not None:
        scores = score_pairs(aligner.corpus.split(labels), aligner.corpus.split(truth))
        print(f"Precision  {scores.precision:.4f}\nRecall     {scores.recall:.4f}")
        print(f"F1         {scores.f1:.4f}")
        note(f"{scores.right:,} of {scores.found:,} pairs are right; the gold has {scores.gold:,}.")


@command(f"clir thesaurus build {_SAMPLE} -o news.thesaurus")
def build(
    corpus: o.CorpusArgument,
    output: o.Output,
    alignment: Annotated[
        Path | None,
        Option(metavar="GROUPS", help="Groups from clir align, clir cluster or elsewhere."),
    ] = None,
    parallel: Annotated[
        bool, Option("--parallel", help="The files have a sentence a line, or are one TMX file.")
    ] = False,
    force: o.Force = False,
    *,
    aligning: Aligning,
    reading: ReadingFiles,
) -> None:
    """Learn translations in both directions, for use as -t thesaurus:FILE."""
    from clir.corpus.thesaurus import build_thesaurus
    from clir.formats.documents.corpora import corpus_paths
    from clir.formats.trec.parallel import is_tmx, read_parallel
    from clir.translation.sources.thesaurus_file import THESAURUS

    check_output(output, THESAURUS, [alignment, *corpus_files(corpus, aligning.translator)], force)
    paths = corpus_paths(corpus)
    parallel = parallel or any(is_tmx(path) for own in paths.values() for path in own)
    given = (
        read_parallel(paths, reading.encoding) if parallel else corpus_documents(corpus, reading)
    )
    build_thesaurus(given, output, alignment, parallel=parallel, force=force, **aligning.options())


@command("clir thesaurus show news.thesaurus huelga incendio")
def show(
    path: ThesaurusArgument,
    words: Annotated[list[str], Argument(metavar="WORD...", help="The words to look up.")],
    source: Source = None,
    top_k: Annotated[
        int, Option("-k", "--top-k", min=1, help="The most translations for a word.")
    ] = 10,
    cutoff: o.Cutoff = None,
    as_json: o.Json = False,
) -> None:
    """Print some words' translations, with their weights."""
    from clir.translation.sources.thesaurus_file import Thesaurus

    opened = Thesaurus(path, source)
    words = " ".join(words).split()
    entries = opened.entries(words, cutoff, top_k)
    found = {word: entry.translations for word, entry in zip(words, entries, strict=True)}
    if as_json:
        print_json(found)
    elif any(found.values()):
        print_table(
            [opened.source, opened.target, "similarity" if opened.classic else "probability"],
            ([word, *pair] for word, weights in found.items() for pair in weights.items()),
        )
    if missing := [word for word, weights in found.items() if not weights]:
        note(
            f"No translation from {opened.source} for: {', '.join(missing)}. "
            f"For the other direction, add --from {opened.target}."
        )


@command("clir thesaurus export news.thesaurus --from en -o en-es.tsv")
def export(
    path: ThesaurusArgument,
    output: Annotated[
        Path | None, Option("-o", "--output", help="The file to write.", show_default="the screen")
    ] = None,
    source: Source = None,
    top_k: o.TopK = None,
    cutoff: o.Cutoff = None,
    force: o.Force = False,
) -> None:
    """Write `word TAB translation TAB weight`: a glossary to edit and use as -t dict:FILE."""
    from clir.formats.io.table_writing import write_tsv
    from clir.translation.sources.thesaurus_file import Thesaurus

    if not (glossary := Thesaurus(path, source).glossary(cutoff, top_k)):
        raise ClirError(f"no translation has a weight of {cutoff} or more. Lower --cutoff", path)
    rows = [
        (word, translation, f"{max(p, 1e-5):.5f}")  # in a glossary, 0 would be a ban
        for word, translations in glossary.items()
        for translation, p in translations.items()
    ]
    if output:
        check_output(output, EXPORT, [path], force)
        write_tsv(output, rows)
    else:
        print("\n".join(map("\t".join, rows)))


thesaurus = click.Group(
    "thesaurus",
    [build, show, export],
    help="Learn translations from two collections, and inspect them.",
    epilog="Example: clir thesaurus build es:efe/ en:latimes/ -o news.thesaurus",
)
