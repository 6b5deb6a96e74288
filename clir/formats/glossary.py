"""Word lists: `word TAB translation`, and optionally a weight."""

from collections.abc import Mapping

from clir.formats.files import FilePath
from clir.formats.tables import read_rows, write_tsv


def read_glossary(path: FilePath, encoding: str | None = None) -> dict[str, dict[str, float]]:
    glossary: dict[str, dict[str, float]] = {}
    for _, (word, translation, *rest) in read_rows(path, encoding):
        glossary.setdefault(word, {})[translation] = float(rest[0]) if rest else 1.0
    return glossary


def write_glossary(path: FilePath, glossary: Mapping[str, Mapping[str, float]]) -> None:
    rows = ((w, t, f"{p:.6g}") for w, entry in glossary.items() for t, p in entry.items())
    write_tsv(path, rows)
