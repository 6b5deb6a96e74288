"""MAP of the steps after translation: proximity, feedback, merging and the neural model."""

import argparse
import tempfile
from itertools import chain, zip_longest
from pathlib import Path

import peers
from harness import heading, row

import clir

SETS = [
    ("xquad-squad", "es"),
    ("xquad-squad", "es-mt-en"),
    ("xquad-squad", "en"),
    ("libreoffice-help", "es"),
    ("libreoffice-subjects", "es"),
    ("cranfield", "en"),
    ("vaswani", "en"),
]


def mean_precision(qrels, run) -> str:
    return f"{clir.evaluate(qrels, run, ['map'])['map']:.3f}"


def build(folder: Path, work: Path, **options) -> clir.Index:
    return clir.Index.build(
        work / folder.name, folder / "docs.en.jsonl.gz", "en", mode="replace", **options
    )


def steps(collections: Path, work: Path) -> None:
    variants = [{"model": "tfidf"}, {"proximity": False}, {}, {"feedback": True}]
    heading(
        "Ranking",
        "Collection",
        "Topics",
        "bm25s",
        "with our stop list",
        "tf-idf",
        "BM25",
        "and proximity",
        "and feedback",
    )
    for name, written in SETS:
        language = written[-2:]
        folder = collections / name
        index, topics = build(folder, work), clir.read_topics(folder / f"topics.{written}.tsv")
        runs = [clir.run(index, topics, language, **settings) for settings in variants]
        rivals = [
            bm25s(folder, work, topics, s) if language == "en" else "" for s in ("en", "clir")
        ]
        row(name, written, *rivals, *(mean_precision(folder / "qrels.txt", run) for run in runs))


def bm25s(folder: Path, work: Path, topics: list[clir.Topic], stops: str) -> str:
    place, texts = str(work / "bm25s"), {topic.id: topic.text for topic in topics}
    peers.bm25s_index(str(folder / "docs.en.jsonl.gz"), place, stops)
    rankings, _ = peers.bm25s_scorer(place, "numpy", stops)(list(texts.values()), 1000)
    return mean_precision(folder / "qrels.txt", dict(zip(texts, rankings, strict=True)))


def merging(collections: Path, work: Path) -> None:
    """Each paragraph is taken in one language: by turns, or by whole articles."""
    folder = collections / "xquad-240"
    topics, qrels = clir.read_topics(folder / "topics.es.tsv"), folder / "qrels.txt"
    articles = {
        d.id: d.title for d in clir.read_documents(collections / "xquad-squad/docs.en.jsonl.gz")
    }
    heading("Merging, Spanish topics", "Languages", "Split by", "Round-robin", "Raw scores", "clir")
    for languages in (["en", "es"], ["en", "es", "de", "ru"]):
        for split, key in (("paragraph", str), ("article", articles.get)):
            places = [work / language for language in languages]
            for turn, (language, place) in enumerate(zip(languages, places, strict=True)):
                documents = list(clir.read_documents(folder / f"docs.{language}.jsonl.gz"))
                own = sorted({key(d.id) for d in documents})[turn :: len(languages)]
                clir.Index.build(
                    place, [d for d in documents if key(d.id) in own], language, mode="replace"
                )
            apart = [clir.run(clir.Index.open(place), topics, "es").results for place in places]
            by_turns, by_score = {}, {}
            for id in apart[0]:
                lists = [results[id] for results in apart]
                by_turns[id] = list(filter(None, chain(*zip_longest(*(r.ids for r in lists)))))
                by_score[id] = {
                    d: float(s) for r in lists for d, s in zip(r.ids, r.scores, strict=True)
                }
            merged = clir.run(clir.Index.open(places), topics, "es")
            row(
                ", ".join(languages),
                split,
                *(mean_precision(qrels, r) for r in (by_turns, by_score, merged)),
            )


def neural(collections: Path, work: Path) -> None:
    """Embeds both collections, which takes about an hour of CPU time."""
    corpus, thesaurus = collections.parent / "corpora/news-commentary", work / "news.thesaurus"
    news = {code: clir.read_documents(corpus / f"docs.{code}.jsonl.gz") for code in ("es", "en")}
    clir.build_thesaurus(news, thesaurus)
    variants = [{"vectors": False}, {"rerank": True}, {}]
    heading(
        "Neural, Spanish topics", "Collection", "Translators", "No model", "--rerank", "--embed"
    )
    for name in ("libreoffice-help", "xquad-squad"):
        folder = collections / name
        index, topics = build(folder, work, embed=True), folder / "topics.es.tsv"
        for label, specs in (
            ("auto", ["auto"]),
            ("and thesaurus", ["auto", f"thesaurus:{thesaurus}"]),
        ):
            runs = (clir.run(index, topics, "es", translator=specs, **v) for v in variants)
            row(name, label, *(mean_precision(folder / "qrels.txt", run) for run in runs))


def main() -> None:
    sections = {section.__name__: section for section in (steps, merging, neural)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the test collections")
    parser.add_argument("--only", nargs="+", choices=sections, default=["steps", "merging"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        for name in arguments.only:
            sections[name](arguments.data / "collections", Path(work))


if __name__ == "__main__":
    main()
