import datetime
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike

import msgspec

from clir.formats.documents.options import ReadOptions
from clir.formats.files import FilePath
from clir.formats.text import read_blocks
from clir.model import Document

DEFAULTS = ReadOptions()


def read_documents(
    paths: FilePath | Iterable[FilePath], options: ReadOptions = DEFAULTS
) -> Iterator[Document]:
    for path in [paths] if isinstance(paths, str | PathLike) else paths:
        source = str(path)
        for block in read_blocks(path, options.encoding):
            for number, line in enumerate(block.data.split(b"\n"), block.line):
                if line:
                    r = msgspec.json.decode(line)
                    date = datetime.date.fromisoformat(r["date"]) if r.get("date") else None
                    yield Document(
                        str(r["id"]), r["text"], r.get("title", ""), date, source, number
                    )


def read_corpus(specs: Sequence[str], options: ReadOptions = DEFAULTS) -> dict[str, list[Document]]:
    corpus: dict[str, list[Document]] = {}
    for spec in specs:
        language, _, path = spec.partition(":")
        corpus.setdefault(language.lower(), []).extend(read_documents(path, options))
    return corpus
