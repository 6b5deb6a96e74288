"""Relevance judgements and runs, in trec_eval's formats."""

from clir.formats.files import FilePath
from clir.formats.text import open_text
from clir.formats.values import escape_id

__all__ = ["Run", "escape_id", "read_qrels", "read_run"]


class Run(dict[str, list[str]]):
    """Each topic's document ids, best first."""

    name = ""


def read_qrels(path: FilePath, encoding: str | None = None) -> dict[str, dict[str, int]]:
    qrels: dict[str, dict[str, int]] = {}
    for topic, _, document, grade in map(str.split, open_text(path, encoding)):
        qrels.setdefault(topic, {})[document] = int(grade)
    return qrels


def read_run(path: FilePath, encoding: str | None = None) -> Run:
    scored: dict[str, list[tuple[float, str]]] = {}
    for topic, _, document, _, score, *_ in map(str.split, open_text(path, encoding)):
        scored.setdefault(topic, []).append((float(score), document))
    return Run({t: [id for _, id in sorted(pairs, reverse=True)] for t, pairs in scored.items()})
