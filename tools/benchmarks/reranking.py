"""MAP and time of --rerank on a fixed sample of topics. Each set takes a few minutes."""

import argparse
import random
import time
from functools import partial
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
    columns = "Count", "English, no model", "No model", "--rerank", "Seconds a query"
    heading("Reranking", "Collection", "Topics", *columns)
    indexes = {}
    for name, language in (one.split(":") for one in arguments.sets):
        folder = arguments.data / "collections" / name
        if name not in indexes:
            indexes[name] = clir.Index.in_memory(folder / "docs.en.jsonl.gz", "en")
        qrels = clir.read_qrels(folder / "qrels.txt")
        sample = random.Random(0).sample(sorted(qrels), min(arguments.topics, len(qrels)))
        topics = [t for t in clir.read_topics(folder / f"topics.{language}.tsv") if t.id in sample]
        index, judged = indexes[name], {topic.id: qrels[topic.id] for topic in topics}
        english = [t for t in clir.read_topics(folder / "topics.en.tsv") if t.id in judged]
        search = partial(index.search, source=language, k=1000, rerank=arguments.model)
        search(topics[0])  # loads the models
        start = time.perf_counter()
        reranked = {topic.id: search(topic).ids for topic in topics}
        seconds = (time.perf_counter() - start) / len(topics)
        runs = clir.run(index, english, "en"), clir.run(index, topics, language), reranked
        maps = (f"{clir.evaluate(judged, run, ['map'])['map']:.3f}" for run in runs)
        row(name, language, len(topics), *maps, seconds)


if __name__ == "__main__":
    main()
