"""The bundled sample: copied out, indexed, and searched with each translator."""

from importlib.resources import files
from pathlib import Path

from clir.evaluation import evaluate
from clir.experiments.run import run
from clir.formats.documents import read_documents
from clir.model import ClirError, Document
from clir.search.index import Index
from clir.storage.atomic import replacing

FOLDERS = ("sample", "topics", "qrels")
QUERY = "subida del paro"


def set_up(folder: Path) -> Index:
    """Put the sample and its indexes under `folder`, and open the English one."""
    _copy_sample(folder)
    for code, documents in _news(folder).items():
        location = folder / f"indexes/demo-{code}"
        # Appending changes nothing on a second run, and never discards what a user has added.
        index = Index.build(location, documents, code, mode="append")
    return index


def compare_translators(index: Index, folder: Path) -> dict[str, float]:
    """The MAP of each. The thesaurus is learned from the sample first."""
    from clir.corpus.thesaurus import build_thesaurus  # scipy would delay the first result

    build_thesaurus(_news(folder), folder / "indexes/demo.thesaurus", translator="none")
    spanish = folder / "topics/sample.es.tsv"
    thesaurus = f"thesaurus:{folder / 'indexes/demo.thesaurus'}"
    translators = {
        "no translation": ["none"],
        "machine translation": [f"mt:{folder / 'topics/sample.es-mt-en.tsv'}"],
        "wordnet": ["wordnet"],
        "thesaurus": [thesaurus],
        "auto": ["auto"],
        "auto and thesaurus": ["auto", thesaurus],
    }
    runs = {"English topics": run(index, folder / "topics/sample.en.tsv")}
    runs |= {name: run(index, spanish, "es", translator=t) for name, t in translators.items()}
    qrels = folder / "qrels/sample.en.txt"
    return {name: evaluate(qrels, ranked, ["map"])["map"] for name, ranked in runs.items()}


def _news(folder: Path) -> dict[str, list[Document]]:
    return {c: list(read_documents(folder / f"sample/news.{c}.jsonl")) for c in ("es", "en")}


def _copy_sample(folder: Path) -> None:
    # A wheel holds these folders inside the package, and a checkout beside it.
    package = Path(str(files("clir")))
    root = package / "bundled" if (package / "bundled").exists() else package.parent
    for source in (p for name in FOLDERS for p in (root / name).iterdir() if _is_sample(p)):
        target = folder / source.relative_to(root)
        if not target.exists():
            with replacing(target) as file:
                file.write(source.read_bytes())
        elif target.read_bytes() != source.read_bytes():
            raise ClirError("the demo would overwrite this file. Give it another folder", target)


def _is_sample(path: Path) -> bool:
    return "sample" in (path.parent.name, path.name.partition(".")[0])
