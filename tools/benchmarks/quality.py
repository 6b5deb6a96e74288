"""How well translated topics and terms do: the tables of docs/measurements/quality.md.

    python tools/benchmarks/quality.py DATA [TABLE...] [--add SPEC]... [--tables FOLDER]

All settings are the defaults. `--add` names a translator to try beside `auto`, and `--tables` a
folder of tables to use in place of the shipped ones.
"""

import argparse
import logging
import re
import tempfile
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from harness import heading, row

from clir.evaluation import evaluate
from clir.formats.documents import read_documents
from clir.formats.trec.qrels_and_runs import read_qrels
from clir.formats.trec.topics import read_topics
from clir.languages.codes import language_name
from clir.languages.folding import fold
from clir.model import Topic
from clir.search.index import Index
from clir.translation import context, fitting, pipeline, table, units
from clir.translation.assembly import build_translator
from clir.translation.sources.cognates import CognateTranslator

XQUAD, HELP, NEWS = "xquad-squad", "libreoffice-help", "news-commentary"
AD_HOC = "cranfield", "vaswani"  # these have many relevant documents a topic
COLLECTIONS = XQUAD, *AD_HOC, HELP, "flickr-captions"

# Each step of `auto`, and what to replace to leave it out.
STEPS = {
    "respellings": (CognateTranslator, "lookup", lambda self, words, _: [{} for _ in words]),
    "irregular forms and derivatives": (fitting, "VARIANT", 0),
    "terms": (units, "LONGEST_PHRASE", 1),
    "function words and requests": (pipeline, "content_units", lambda topics, rows, language: rows),
    "co-occurrence": (context, "CONTEXT", 0),
    "flattening": (context, "FLATTENING", 1),
}


class Collections:
    def __init__(self, data, scratch):
        self.data, self.folder, self._scratch = data, data / "collections", scratch
        self.index = cache(self._index)

    def map(
        self, name, source, specs=("auto",), target="en", classic=False, retype=str, halves=False
    ):
        """The MAP as text: none where the collection lacks these topics or their MT."""
        path = self.folder / name / f"topics.{source}.tsv"
        files = {s: path.with_name(f"topics.{source}-{s}-en.tsv") for s in ("mt", "apertium")}
        if not all(file.exists() for file in [path, *(files[s] for s in specs if s in files)]):
            return ""
        specs = [f"mt:{files[spec]}" if spec in files else spec for spec in specs]
        topics = [Topic.of(retype(topic.text), topic.id) for topic in read_topics(path)]
        translator = build_translator(specs, source, target, classic=classic)
        index, depth = self.index(name, target), 1000 if name in AD_HOC else 100
        results = index.search_many(topics, source, depth, translator=translator, classic=classic)
        run = {topic.id: found.ids for topic, found in zip(topics, results, strict=True)}
        scored = evaluate(read_qrels(path.with_name("qrels.txt")), run, ["map"], topics=list(run))
        by_topic = dict(zip(scored.topics, scored.values["map"].tolist(), strict=True))
        second = mean(by_topic[topic.id] for topic in topics[len(topics) // 2 :])
        return f"{mean(by_topic.values()):.3f}" + f" ({second:.3f})" * halves

    def terms(self, language, terms):
        """The share of the top 10 that holds a term's pattern, over (query, pattern) pairs."""
        results = self.index(NEWS, "en").search_many([query for query, _ in terms], language, 10)
        matches = [
            re.search(rf"(?i)\b(?:{pattern})", f"{document.title}\n{document.text}")
            for (_, pattern), found in zip(terms, results, strict=True)
            for document in self.index(NEWS, "en").engines[0].documents(found.ids)
        ]
        return f"{sum(map(bool, matches)) / 10 / len(terms):.2f}"

    def _index(self, name, language):
        folder = self.data / "corpora" if name == NEWS else self.folder
        documents = read_documents(folder / name / f"docs.{language}.jsonl.gz")
        return Index.build(self._scratch / f"{name}.{language}", documents, language)


def languages(sets, added):
    heading("Languages", "Topics", *COLLECTIONS)
    for language in ["en", *sorted(table.shipped_languages(), key=language_name)]:
        if any(cells := [sets.map(name, language, halves=name == XQUAD) for name in COLLECTIONS]):
            row(language_name(language), *cells)


def translators(sets, added):
    heading("Spanish topics", "Translator", *COLLECTIONS[:3])

    def show(label, *specs, **options):
        row(label, *(sets.map(name, "es", specs, **options) for name in COLLECTIONS[:3]))

    show("`none`", "none")
    show("`wordnet --classic`", "wordnet", classic=True)
    show("`cognates`", "cognates")
    show("`wordnet`", "wordnet")
    show("`mt:`, Apertium", "apertium")
    show("`mt:`, published", "mt")
    show("`auto`", "auto")
    show("`auto`, without accents or capitals", "auto", retype=lambda text: fold(text.lower()))
    show("`auto` and the published MT", "auto", "mt")
    for spec in added:
        show(f"`auto` and {spec}", "auto", spec)


def terms(sets, added):
    with Path(__file__).with_name("terms.tsv").open(encoding="utf-8") as file:
        _, (_, *codes), *rows = (line.rstrip("\n").split("\t") for line in file)
    heading("Terms", "", *map(language_name, codes))
    for label, some in ("Used in tuning", rows[::2]), ("Held out", rows[1::2]):
        columns = [[(cells[n], cells[0]) for cells in some] for n in range(1, len(codes) + 1)]
        row(label, *map(sets.terms, codes, columns))


def ablation(sets, added):
    codes = "es", "hi"
    heading(f"Ablation on {XQUAD}", "`auto`", *map(language_name, codes))
    for step, replacement in {"": None, **STEPS}.items():
        with patch.object(*replacement) if replacement else nullcontext():
            row(f"without {step}" if step else "complete", *(sets.map(XQUAD, c) for c in codes))


def directions(sets, added):
    name = "xquad-240"
    heading(f"Documents of {name}", "Documents", "English topics", "Spanish topics", "Their own")
    for path in sorted((sets.folder / name).glob("docs.*")):
        target = path.name.split(".")[1]
        row(
            language_name(target), *(sets.map(name, s, target=target) for s in ("en", "es", target))
        )


def main():
    tables = {t.__name__: t for t in (languages, terms, translators, ablation, directions)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*", metavar="TABLE", help=f"of: {', '.join(tables)}")
    parser.add_argument("--add", action="append", default=[], metavar="SPEC")
    parser.add_argument("--tables", type=Path, default=table.SHIPPED, metavar="FOLDER")
    arguments = parser.parse_args()
    logging.getLogger("clir").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as scratch, patch.object(table, "SHIPPED", arguments.tables):
        sets = Collections(arguments.data, Path(scratch))
        for name in arguments.names or tables:
            tables[name](sets, arguments.add)


if __name__ == "__main__":
    main()
