"""What the timing scripts share: measuring a process or a call, and printing a table."""

import gc
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

CLIR = [sys.executable, "-m", "clir"]
PEERS = [sys.executable, str(Path(__file__).with_name("peers.py"))]

# A child's peak memory starts from its parent's, so the parent must be a small process.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
wall, usage = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
print(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000)
sys.exit(status)
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


@contextmanager
def pinned(cores: int) -> Iterator[None]:
    """Keep this process and its children to that many cores."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[-cores:])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def process(command: Sequence[object]) -> Cost:
    """The cost of a whole process, start-up included."""
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    done = subprocess.run(launch, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return Cost(*map(float, done.stdout.split()))


def side_by_side(*commands: Sequence[object], repeats: int = 3) -> list[Cost]:
    """Median costs. The commands take turns, so that a noisy moment falls on all alike."""
    rounds = [[process(command) for command in commands] for _ in range(repeats)]
    return [
        Cost(*map(statistics.median, zip(*costs, strict=True)))
        for costs in zip(*rounds, strict=True)
    ]


def cpu_seconds(call: Callable[[], object]) -> float:
    gc.collect()  # or it might pay for what was imported or loaded before it
    start = time.process_time()
    call()
    return time.process_time() - start


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    texts = [
        (f"{c:,.0f}" if c >= 100 else f"{c:.2f}") if isinstance(c, float) else c for c in cells
    ]
    print("|", " | ".join(map(str, texts)), "|", flush=True)
