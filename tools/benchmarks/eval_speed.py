"""Times `clir eval` beside pytrec_eval, each as a whole process that parses the same files.

python tools/benchmarks/eval_speed.py
"""

import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from harness import CLIR, heading, row, side_by_side

PEER = """
import sys, pytrec_eval
qrels, run = pytrec_eval.parse_qrel(open(sys.argv[1])), pytrec_eval.parse_run(open(sys.argv[2]))
scores = pytrec_eval.RelevanceEvaluator(qrels, {"official"}).evaluate(run)
for name in next(iter(scores.values())):
    print(name, pytrec_eval.compute_aggregated_measure(name, [s[name] for s in scores.values()]))
"""
SHAPES = [  # topics, results and judgements a topic, and whether the topics' lines are mixed
    (50, 1000, 1000, False),
    (1000, 1000, 100, False),
    (1000, 1000, 100, True),
    (50_000, 20, 2, False),
]


def write_files(folder: Path, topics: int, depth: int, judged: int, mixed: bool) -> list[Path]:
    """Scores have three decimals, so that most long rankings have ties."""
    chance, qrels, run = random.Random(0), [], []
    for topic in range(topics):
        ids = [f"doc-{number}" for number in chance.sample(range(1_000_000), depth + judged)]
        scores = sorted((chance.expovariate(0.3) for _ in range(depth)), reverse=True)
        run += [f"{topic} Q0 {ids[n]} {n + 1} {score:.3f} run\n" for n, score in enumerate(scores)]
        qrels += [f"{topic} 0 {id} {chance.randrange(3)}\n" for id in chance.sample(ids, judged)]
    if mixed:
        chance.shuffle(run)
    (folder / "qrels").write_text("".join(qrels))
    (folder / "run").write_text("".join(run))
    return [folder / "qrels", folder / "run"]


def main() -> None:
    heading("Scoring a run", "run", "clir, s", "pytrec_eval", "ratio", "ratio of CPU time")
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as apart:
        for shape in SHAPES:
            # A child's peak memory starts from its parent's, so this process stays small.
            files = apart.submit(write_files, Path(folder), *shape).result()
            ours, peer = side_by_side(
                [*CLIR, "eval", *files], [sys.executable, "-c", PEER, *files], repeats=5
            )
            name = f"{shape[0]:,} topics x {shape[1]:,}" + (", shuffled" if shape[3] else "")
            row(name, ours.wall, peer.wall, peer.wall / ours.wall, peer.cpu / ours.cpu)


if __name__ == "__main__":
    main()
