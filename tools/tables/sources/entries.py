"""The model-written entries in ../entries/: lines of `word; synonym TAB meaning; meaning`."""

from pathlib import Path

from tables.sources.listing import Pair, pairs_of

FOLDER = Path(__file__).parents[1] / "entries"


def entries(language: str) -> list[Pair]:
    articles = []
    for path in sorted(FOLDER.glob(f"*.{language}.tsv")):
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            if line.strip() and not line.startswith("#"):
                words, tab, meanings = line.partition("\t")
                if not tab or "\t" in meanings:
                    raise ValueError(f"{path}, line {number}: write words, one tab, and meanings")
                articles += [(word, meanings.split(";")) for word in words.split(";")]
    return list(pairs_of(articles, language))
