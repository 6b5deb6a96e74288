"""Tables 1 to 3 of García Vega et al. (2002), from any collection, corpus and topics.

With the CLEF data that the paper used:

    python tools/paper_tables.py --collection en:lat94/ --corpus es:efe94/ en:lat94/ \\
        --topics topics-2000.es --qrels qrels-2000.en --mt topics-2000.systran
"""

import argparse
import logging
import sys
import tempfile
from pathlib import Path

import clir
from clir.analysis.analyzer import analyzer_for
from clir.experiments.sweep_values import parse_values
from clir.formats.documents.corpora import corpus_paths
from clir.languages.codes import language_code

CUTOFF = 0.5


def print_table(title: str, header: list[str], rows: list[list[object]]) -> None:
    print(f"\n{title}\n")
    for cells in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells), "|")


def main(arguments: argparse.Namespace, work: Path) -> None:
    (target, collection), *others = corpus_paths(arguments.collection).items()
    corpus = {language_code(code): own for code, own in corpus_paths(arguments.corpus).items()}
    sources = corpus.keys() - {language_code(target)}
    if others or len(sources) != 1:
        raise clir.ClirError("the corpus must be in the collection's language and the topics'")
    source, topics = sources.pop(), clir.read_topics(arguments.topics, arguments.fields)
    qrels = clir.read_qrels(arguments.qrels)
    baselines = {"Wordnet": arguments.wordnet, "No translation": "none"}
    if arguments.mt:
        baselines = {"Machine translation": f"mt:{arguments.mt}"} | baselines

    documents = {code: clir.read_documents(paths) for code, paths in corpus.items()}
    clir.build_thesaurus(documents, work / "thesaurus", classic=True)
    result = clir.sweep(
        clir.Index.build(work / "index", collection, target),
        topics,
        qrels,
        "cutoff",
        parse_values("0.1:0.9:0.1"),
        baselines=list(baselines.values()),
        source=source,
        translator=f"thesaurus:{work / 'thesaurus'}",
        classic=True,
        model=arguments.model,
    )

    rows = analyzer_for(source).tokens([topic.text for topic in topics])
    terms = {t.id: sum(bool(w.term) for w in row) for t, row in zip(topics, rows, strict=True)}
    names = ["I", "II"][: len(result.sets)]
    sets = zip(names, result.sets, strict=True)
    print_table(
        "Table 1: the sets of topics",
        ["Set", "Topics", "Terms"],
        [[name, len(ids), sum(map(terms.get, ids))] for name, ids in sets],
    )
    runs = dict(zip(baselines, result.baselines, strict=True))
    runs[f"Thesaurus at {CUTOFF}"] = next(p for p in result.points if p.value == CUTOFF)
    print_table(
        "Table 2: mean average precision",
        ["Translator", *names],
        [[name, *(scores.map for scores in point.sets)] for name, point in runs.items()],
    )
    print_table(
        "Table 3: mean average precision at each cut-off",
        ["Similarity", *names],
        [[f"{point.value:g}", *(scores.map for scores in point.sets)] for point in result.points],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    files = {"nargs": "+", "required": True, "metavar": "LANG:FILE"}
    parser.add_argument("--collection", help="the documents to search", **files)
    parser.add_argument("--corpus", help="the two languages to learn from", **files)
    parser.add_argument("--topics", required=True)
    parser.add_argument("--qrels", required=True)
    parser.add_argument("--mt", metavar="FILE", help="the topics, machine-translated")
    parser.add_argument("--wordnet", default="wordnet", metavar="SPEC", help="or wordnet:PATH")
    parser.add_argument("--fields", default="title", help="title (the default), desc, narr")
    parser.add_argument("--model", default="bm25", choices=["bm25", "tfidf"])
    logging.basicConfig(format="%(message)s")
    logging.getLogger("clir").setLevel(logging.INFO)
    try:
        with tempfile.TemporaryDirectory() as folder:
            main(parser.parse_args(), Path(folder))
    except clir.ClirError as error:
        sys.exit(f"Error: {error}")
