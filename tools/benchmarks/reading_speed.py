"""Times `read_documents` on one corpus in each format, beside a plain loop over `json.loads`.

python tools/benchmarks/reading_speed.py CORPUS.jsonl
"""

import csv
import gzip
import json
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from functools import partial
from html import escape
from itertools import islice
from pathlib import Path

from harness import cpu_seconds, heading, row

from clir import Document, read_documents

DOCUMENTS, FILES = 30_000, 5_000


def as_sgml(document: Document) -> str:
    paragraphs = "".join(f"<P>\n{p}\n</P>\n" for p in escape(document.text, False).split("\n\n"))
    return f"<DOC>\n<DOCNO> {document.id} </DOCNO>\n<TEXT>\n{paragraphs}</TEXT>\n</DOC>\n"


def copies(documents: list[Document], folder: Path) -> Iterator[Path]:
    lines = "".join(
        json.dumps({"id": d.id, "text": d.text}, ensure_ascii=False) + "\n" for d in documents
    )
    sgml = "".join(map(as_sgml, documents)).encode("latin-1", "replace")
    for name, data in [("utf-8.jsonl", lines.encode()), ("latin-1.sgml", sgml)]:
        (folder / name).write_bytes(data)
        (folder / f"{name}.gz").write_bytes(gzip.compress(data, 3))
        yield from (folder / name, folder / f"{name}.gz")
    for name, delimiter in [("utf-8.csv", ","), ("utf-8.tsv", "\t")]:
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            rows = ((d.id, " ".join(d.text.split())) for d in documents)
            csv.writer(file, delimiter=delimiter).writerows([("id", "text"), *rows])
        yield folder / name
    for encoding, suffix in [("utf-8", "txt"), ("latin-1", "txt"), ("utf-8", "html")]:
        (files := folder / f"{encoding} folder of .{suffix}").mkdir()
        for number, document in enumerate(documents[:FILES]):
            text = f"Año {number}. {escape(document.text, False)}"
            (files / f"{number}.{suffix}").write_text(text, encoding, "replace")
        yield files


def exhaust(path: Path) -> None:
    deque(read_documents(path), 0)


def plain_loop(path: Path) -> None:
    with path.open(encoding="utf-8") as file:
        deque(map(json.loads, file), 0)


def main(corpus: Path) -> None:
    heading("Reading documents", "input", "documents", "CPU s", "MB of text a second")
    size = sum(len(document.text) for document in read_documents(corpus)) / 1e6
    for name, read in [("the corpus", exhaust), ("the corpus, by json.loads alone", plain_loop)]:
        seconds = min(cpu_seconds(partial(read, corpus)) for _ in range(3))
        row(name, "all", seconds, size / seconds)
    documents = list(islice(read_documents(corpus), DOCUMENTS))
    with tempfile.TemporaryDirectory() as folder:
        for path in copies(documents, Path(folder)):
            lengths = [len(document.text) for document in read_documents(path)]
            seconds = cpu_seconds(partial(exhaust, path))
            row(path.name, f"{len(lengths):,}", seconds, sum(lengths) / 1e6 / seconds)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
