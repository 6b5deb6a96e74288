"""The headline ratios: indexing, queries, start-up and a whole run, each beside its peer."""

import json
import shutil
import statistics
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from timeit import timeit

import peers
from harness import CLIR, PEERS, cpu_seconds, heading, pinned, process, row, side_by_side

import clir


def clir_index(work: Path, name: str, corpus: Path, *options: object) -> list[object]:
    return [*CLIR, "index", work / name, corpus, "--lang", "en", "--replace", *options]


def indexing(speed: Path, data: Path, work: Path) -> None:
    heading(
        "Indexing the speed corpus", "Threads", "Clock", "clir s", "Tantivy s", "Ratio", "clir MB"
    )
    corpus = speed / "corpus.jsonl"
    process(clir_index(work, "speed", corpus))  # compiles, and warms the disk cache
    for threads, clock in ((1, "cpu"), (2, "wall")):
        with pinned(threads):
            ours, theirs = side_by_side(
                clir_index(work, "speed", corpus, "--threads", threads),
                [*PEERS, "tantivy_index", corpus, work / "tantivy", threads],
            )
        a, b = getattr(ours, clock), getattr(theirs, clock)
        row(threads, clock, a, b, b / a, ours.megabytes)


def prepare(speed: Path, work: Path, *engines: str) -> None:
    if not (work / "speed").exists():
        process(clir_index(work, "speed", speed / "corpus.jsonl"))
    for engine in engines:
        if not (work / engine).exists():
            process([*PEERS, f"{engine}_index", speed / "corpus.jsonl", work / engine])


def query_sets(speed: Path) -> dict[str, tuple[list, list[str]]]:
    """Each set as clir takes it and as text. The peers have no groups, and get a flat bag."""
    sets = {}
    for name in ("short", "long"):
        texts = [topic.text for topic in clir.read_topics(speed / f"queries_{name}.tsv")]
        sets[name] = texts, texts
    lines = (speed / "queries_translated.jsonl").read_text().splitlines()
    groups = [[dict(group) for group in json.loads(line)["groups"]] for line in lines]
    flat = [" ".join({word: 0 for group in query for word in group}) for query in groups]
    sets["translated"] = [clir.Query(tuple(map(clir.Group, query))) for query in groups], flat
    return sets


def queries(speed: Path, data: Path, work: Path) -> None:
    rivals = ["stock", "bm25s", "tantivy"] + ["pisa"] * bool(find_spec("pyterrier_pisa"))
    prepare(speed, work, *rivals)
    searches = [getattr(peers, f"{name}_open")(str(work / name)) for name in rivals]

    def clir_rates(given: list, k: int) -> list[float]:
        index = clir.Index.open(work / "speed")  # anew, so that at first no word is remembered
        search = partial(index.search_many, k=k, proximity=False, feedback=False, threads=1)
        search(given[-3:])
        return [len(given) / cpu_seconds(lambda: search(given)) for _ in ("first", "again")]

    def rival_rate(name: str, search: peers.Search, texts: list[str], k: int) -> float:
        texts = texts[:100] if name == "tantivy" and k > 10 else texts
        search(texts[-3:], k)
        return len(texts) / cpu_seconds(lambda: search(texts, k))

    columns = "clir, first", "clir, again", *rivals, "First over stock", "Again over stock"
    heading("Queries a CPU second, text to ids", "Queries", "k", *columns)
    with pinned(1):
        for name, (given, texts) in query_sets(speed).items():
            for k in (10, 1000):
                rounds = [
                    [
                        *clir_rates(given, k),
                        *(rival_rate(*r, texts, k) for r in zip(rivals, searches, strict=True)),
                    ]
                    for _ in range(3)
                ]
                rates = [statistics.median(column) for column in zip(*rounds, strict=True)]
                row(name, k, *rates, rates[0] / rates[2], rates[1] / rates[2])


def start_up(speed: Path, data: Path, work: Path) -> None:
    prepare(speed, work, "tantivy")
    commands = {
        "import numba, call one cached kernel": [*PEERS, "numba_once"],
        "`clir search`, Spanish, `auto`": [
            *(*CLIR, "search", work / "speed", "fallo al reservar memoria del núcleo"),
            *("--from", "es"),
        ],
        "`clir --help`": [*CLIR, "--help"],
        "Tantivy, one English query": [*PEERS, "tantivy_once", work / "tantivy", "memory failure"],
    }
    side_by_side(*commands.values(), repeats=1)
    costs = side_by_side(*commands.values(), repeats=9)
    heading("A fresh process", "Process", "Wall s", "Over the first")
    for name, cost in zip(commands, costs, strict=True):
        row(name, cost.wall, cost.wall / costs[0].wall)


def whole_run(speed: Path, data: Path, work: Path) -> None:
    folder = data / "collections/xquad-squad"
    documents, topics = folder / "docs.en.jsonl.gz", folder / "topics.es.tsv"
    process(clir_index(work, "xquad", documents))
    process([*PEERS, "bm25s_index", documents, work / "xquad-bm25s"])
    ours = [*CLIR, "run", work / "xquad", topics, "--from", "es", "-o", work / "clir.run"]
    process(ours)
    heading("1,190 Spanish topics to a run file", "Step", "clir s", "Beside", "s", "Ratio")
    if shutil.which("apertium"):
        theirs = [*PEERS, "apertium_then_bm25s", work / "xquad-bm25s", topics, work / "mt.run"]
        a, b = side_by_side(ours, theirs, repeats=5)
        row("`clir run`, whole process", a.wall, "Apertium, then bm25s", b.wall, b.wall / a.wall)

    index, start = clir.Index.open(work / "xquad"), time.perf_counter
    clir.run(index, clir.read_topics(topics)[:3], "es").write(work / "clir.run")
    (work / "clir.run").unlink()
    times = [start(), batch := clir.run(index, topics, "es"), start()]
    batch.write(work / "clir.run")
    searching, writing = times[2] - times[0], start() - times[2]
    row("writing the run", writing, "searching for it", searching, searching / writing)


def defaults(speed: Path, data: Path, work: Path) -> None:
    """First on an index that has just been opened, and again once it knows the words."""
    prepare(speed, work)
    xquad, formats = data / "collections/xquad-squad", data / "formats"
    sets = [
        ("short English", None, speed / "queries_short.tsv", 10),
        ("Spanish questions", "es", xquad / "topics.es.tsv", 10),
        ("Russian questions", "ru", xquad / "topics.ru.tsv", 10),
        ("Chinese questions", "zh", xquad / "topics.zh.tsv", 10),
        ("English narratives", None, formats / "trec/topics.adhoc.401-450.txt", 1000),
        ("Spanish narratives", "es", formats / "clef/es_topics.xml", 1000),
    ]

    def opened(source: str | None, k: int, last: str) -> Callable[[list[str]], object]:
        search = partial(clir.Index.open(work / "speed").search_many, source=source, k=k, threads=1)
        search([last])
        return search

    columns = "One, first: median ms", "again", "A batch, first: a CPU second", "again"
    heading("With every default", "Queries", "k", *columns)
    for name, source, path, k in sets:
        *texts, last = [topic.text for topic in clir.read_topics(path, "title,desc,narr")]
        search = opened(source, k, last)
        rates = [len(texts) / cpu_seconds(partial(search, texts)) for _ in range(2)]
        search = opened(source, k, last)
        times = [[timeit(partial(search, [text]), number=1) for text in texts] for _ in range(2)]
        row(name, k, *(1000 * statistics.median(some) for some in times), *rates)
