"""Every core command on inputs of other sizes, languages and shapes than it was tuned on."""

import gzip
import json
import random
import shutil
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from harness import CLIR, PEERS, heading, row, side_by_side
from headline import clir_index
from peers import read


def write_lines(path: Path, documents: Iterable[tuple[str, str]]) -> Path:
    if not path.exists():
        with path.open("w", encoding="utf-8") as file:
            for id, text in documents:
                file.write(json.dumps({"id": id, "text": text}, ensure_ascii=False) + "\n")
    return path


def shuffled(source: Path, count: int) -> Iterable[tuple[str, str]]:
    """Many documents from a small sample's pieces. Their vocabulary is as small as the sample's."""
    chance = random.Random(0)
    pieces = [
        text[at : at + 100] for _, text in read(str(source)) for at in range(0, len(text), 50)
    ]
    return ((f"d{n}", " ".join(chance.choices(pieces, k=8))) for n in range(count))


def inputs(speed: Path, data: Path, work: Path) -> None:
    corpus, xquad = speed / "corpus.jsonl", data / "collections/xquad-240"
    texts = [text for _, text in islice(read(str(corpus)), 45_000)]
    sgml = work / "news.sgml.gz"
    with gzip.open(sgml, "wt", 1, "utf-8") as file:
        for n, text in enumerate(texts):
            plain = text.replace("&", "&amp;").replace("<", "&lt;")
            file.write(f"<DOC>\n<DOCNO>{n}</DOCNO>\n<TEXT>\n<P>\n{plain}\n</P>\n</TEXT>\n</DOC>\n")
    same = write_lines(work / "news.jsonl", ((str(n), text) for n, text in enumerate(texts)))
    russian = write_lines(work / "ru.jsonl", shuffled(xquad / "docs.ru.jsonl.gz", 50_000))
    chinese = write_lines(work / "zh.jsonl", shuffled(xquad / "docs.zh.jsonl.gz", 20_000))
    huge = write_lines(work / "one.jsonl", [("one", " ".join(texts))])
    spanish = data / "corpora/news-commentary/docs.es.jsonl.gz"
    small = data / "collections/cranfield/docs.en.jsonl.gz"

    heading("Indexing other inputs, two cores", "Input", "clir s", "Tantivy s", "Ratio", "clir MB")
    for name, ours, theirs, code, language in (
        ("1,400 abstracts", small, small, "en", "english"),
        ("7,178 Spanish articles, gzip", spanish, spanish, "es", "spanish"),
        ("50,000 Russian, shuffled text", russian, russian, "ru", "russian"),
        ("20,000 Chinese, shuffled text", chinese, chinese, "zh", "chinese"),
        ("one 50 MB document", huge, huge, "en", "english"),
        ("45,000 in gzipped SGML (Tantivy: JSON)", sgml, same, "en", "english"),
    ):
        a, b = side_by_side(
            [*CLIR, "index", work / "other", ours, "--lang", code, "--replace"],
            [*PEERS, "tantivy_index", theirs, work / "other-tantivy", 2, language],
        )
        row(name, a.wall, b.wall, b.wall / a.wall, a.megabytes)


def scale(speed: Path, data: Path, work: Path) -> None:
    """The life of an index at a tenth of the speed corpus, at its size, and at ten times it."""
    documents, topics = list(read(str(speed / "corpus.jsonl"))), speed / "queries_long.tsv"
    columns = {}
    for size in (len(documents) // 10, len(documents), len(documents) * 10):

        def some(name: str, count: int) -> Path:
            listed = ((f"{name}{n}", documents[n % len(documents)][1]) for n in range(count))
            return write_lines(work / f"{name}.jsonl", listed)

        index, corpus, extra = work / "scale", some("d", size), some("new", size // 100)
        commands = {
            "index": clir_index(work, "scale", corpus),
            "search, Spanish": [*CLIR, "search", index, "fallo de memoria", "--from", "es"],
            "run, 1,000 long topics": [
                *CLIR,
                "run",
                index,
                topics,
                "--from",
                "en",
                "-o",
                work / "run",
            ],
            "index --append, 1%": [*CLIR, "index", index, extra, "--lang", "en", "--append"],
            "delete": [*CLIR, "delete", index, "d1"],
            "info": [*CLIR, "info", index],
            "check": [*CLIR, "check", index],
            "compact": [*CLIR, "compact", index],
        }
        columns[f"{size:,} documents"] = [
            side_by_side(command, repeats=7 if name.startswith("search") else 1)[0]
            for name, command in commands.items()
        ]
        shutil.rmtree(index)
        corpus.unlink()
        extra.unlink()
    heading("Scale: wall time and peak memory", "Command", *columns)
    for name, *costs in zip(commands, *columns.values(), strict=True):
        row(name, *(f"{cost.wall:.2f} s, {cost.megabytes:,.0f} MB" for cost in costs))
