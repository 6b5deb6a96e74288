"""The speed of aligning, building a thesaurus and sweeping, each beside its yardstick.

Usage: python tools/benchmarks/thesaurus_speed.py DATA [build] [sweep] [growth] [scale]
"""

import argparse
import sys
import tempfile
from pathlib import Path

from harness import CLIR, heading, process, row, side_by_side

GENERATE = [sys.executable, Path(__file__).parents[1] / "make_dated_corpus.py"]
LANGUAGES = ("es", "en")
CLOCKS = ("wall", "cpu")


def corpus(folder, suffix=".gz"):
    return [f"{code}:{folder / f'docs.{code}.jsonl{suffix}'}" for code in LANGUAGES]


def compare(name, ours, yardsticks):
    for clock in CLOCKS:
        spent, usual = getattr(ours, clock), sum(getattr(cost, clock) for cost in yardsticks)
        row(name, clock, spent, usual, spent / usual, ours.megabytes)


def build(data, work):
    folder = data / "corpora/news-commentary"
    command = [*CLIR, "thesaurus", "build", *corpus(folder), "-o"]
    indexing = [
        [*CLIR, "index", work / code, folder / f"docs.{code}.jsonl.gz", "--lang", code, "--replace"]
        for code in LANGUAGES
    ]
    side_by_side(*indexing, repeats=1)  # compiles
    builds = [*command, work / "default"], [*command, work / "classic", "--classic"]
    default, classic, *yardsticks = side_by_side(*builds, *indexing, repeats=1)
    title = "A thesaurus from raw news-commentary"
    heading(title, "Method", "Clock", "thesaurus build s", "clir index s", "Ratio", "MB")
    compare("default", default, yardsticks)
    compare("classic", classic, yardsticks)


def sweep(data, work):
    if not (work / "default").exists():
        build(data, work)
    folder = data / "collections/xquad-squad"
    process([*CLIR, "index", work / "xquad", folder / "docs.en.jsonl.gz", "--lang", "en"])
    search, qrels = [work / "xquad", folder / "topics.es.tsv"], folder / "qrels.txt"
    title = "Nine cut-offs and two baselines on xquad-squad"
    heading(title, "Method", "Clock", "clir sweep s", "run and eval s", "Ratio", "MB")
    for name, flags in ("default", []), ("classic", ["--classic"]):
        flags = ["--from", "es", "-t", f"thesaurus:{work / name}", *flags]
        run = [*CLIR, "run", *search, *flags, "-o", work / "run"]
        process(run)  # compiles
        ours, *yardsticks = side_by_side(
            [*CLIR, "sweep", *search, qrels, *flags, "-o", work / "csv"],
            run,
            [*CLIR, "eval", qrels, work / "run"],
            repeats=1,
        )
        compare(name, ours, yardsticks)


def aligning(title, sizes, flags, data, work):
    heading(title, "Documents", "Method", "Wall s", "CPU s", "MB")
    for spanish, english in sizes:
        process([*GENERATE, data, work, spanish, english])
        for name, method in ("default", []), ("classic", ["--classic"]):
            cost = process([*CLIR, "align", *corpus(work, ""), *flags, *method, "-o", work / "g"])
            row(f"{spanish:,} + {english:,}", name, *cost)


def growth(data, work):
    aligning("Aligning without dates", [(3000, 3000), (30_000, 30_000)], ["--no-dates"], data, work)


def scale(data, work):
    aligning("Aligning a dated year of news", [(215_000, 113_000)], [], data, work)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (build, sweep, growth, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["build", "sweep"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        small = [*CLIR, "thesaurus", "build", *corpus(arguments.data / "corpora/ntrex"), "-o"]
        for flags in [], ["--classic"]:
            process([*small, Path(folder, "small"), *flags])  # compiles
        for name in arguments.parts:
            parts[name](arguments.data, Path(folder))
