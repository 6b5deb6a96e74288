"""MAP and time of --rerank on a fixed sample of topics. Each set takes a few minutes."""

import argparse
import random
import time
from pathlib import Path

from harness import heading, row

import clir

SETS = [
    *(f"xquad-squad:{language}" for language in ("en", "es", "de", "zh")),
    *(f"vaswani:{language}" for language in ("en", "es", "de")),
    *(f"libreoffice-help:{language}" for language in ("en", "es", "de", "zh")),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the test collections")
    parser.add_argument("sets", nargs="*", default=SETS, help="such as vaswani:es")
    parser.add_argument("--topics", type=int, default=150, help="how many of each set")
    parser.add_argument("--model", default="default")
    arguments = parser.parse_args()
    heading(
        "Reranking",
        "Collection",
        "Topics",
        "Count",
        "No model",
        "--rerank",
        "Seconds a query",
        "CPU seconds",
    )
    indexes = {}
    for name, language in (one.split(":") for one in arguments.sets):
        folder = arguments.data / "collections" / name
        if name not in indexes:
            indexes[name] = clir.Index.in_memory(folder / "docs.en.jsonl.gz", "en")
        qrels = clir.read_qrels(folder / "qrels.txt")
        sample = random.Random(0).sample(sorted(qrels), min(arguments.topics, len(qrels)))
        topics = [t for t in clir.read_topics(folder / f"topics.{language}.tsv") if t.id in sample]
        index, judged = indexes[name], {topic.id: qrels[topic.id] for topic in topics}
        index.search(topics[0], language, rerank=arguments.model)  # loads the model
        wall, cpu = time.perf_counter(), time.process_time()
        reranked = {
            t.id: index.search(t, language, 1000, rerank=arguments.model).ids for t in topics
        }
        costs = (
            (time.perf_counter() - wall) / len(topics),
            (time.process_time() - cpu) / len(topics),
        )
        maps = (
            clir.evaluate(judged, run, ["map"])["map"]
            for run in (clir.run(index, topics, language), reranked)
        )
        row(name, language, len(topics), *(f"{value:.3f}" for value in maps), *costs)


if __name__ == "__main__":
    main()
