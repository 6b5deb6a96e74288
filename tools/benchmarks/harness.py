"""What the timing scripts share: measuring a process or a call, and printing a table."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

CLIR = [sys.executable, "-m", "clir"]
PEERS = [sys.executable, str(Path(__file__).with_name("peers.py"))]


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
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        wall, child.returncode = time.perf_counter() - start, status
        if status:
            errors.seek(0)
            sys.exit(f"{command} failed:\n{errors.read().decode()}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000)


def side_by_side(*commands: Sequence[object], repeats: int = 3) -> list[Cost]:
    """Median costs. The commands take turns, so that a noisy moment falls on all alike."""
    rounds = [[process(command) for command in commands] for _ in range(repeats)]
    return [
        Cost(*map(statistics.median, zip(*costs, strict=True)))
        for costs in zip(*rounds, strict=True)
    ]


def cpu_seconds(call: Callable[[], object]) -> float:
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
