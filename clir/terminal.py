"""Results go to standard output; notes and progress to standard error. Users' text stays text."""

import json
import logging
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from clir.runtime.progress import Advance

# Controls that could drive a terminal or reorder its text. Tab and newline are harmless.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


class NoteHandler(logging.Handler):
    """Prints what the library logs."""

    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


def print_json(value: object) -> None:
    text = json.dumps(value, ensure_ascii=False, indent=2, default=str)
    print(_CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """Floats get four decimals, and columns of numbers are set to the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = [[f"{c:.4f}" if isinstance(c, float) else printable(str(c)) for c in r] for r in rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column, name in enumerate(header):
        numeric = all(re.match(r"[-+<]?\d|-?$", row[column]) for row in cells)
        table.add_column(
            Text(printable(name)), justify="right" if numeric else "left", overflow="fold"
        )
    for row in cells:
        table.add_row(*map(Text, row))
    if title:
        print(printable(title))
    Console(width=None if sys.stdout.isatty() else 10_000).print(table)


@contextmanager
def progress_bar(label: str, total: int | None) -> Iterator[Advance]:
    """A bar on a terminal, and nothing in a log file."""
    if not sys.stderr.isatty():
        yield lambda steps: None
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,}" + (" of {task.total:,}" if total else "")),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(printable(label), total=total)
        yield lambda steps: bar.advance(task, steps)
