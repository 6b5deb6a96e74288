"""Progress of long work. The library reports it; a front end decides whether to draw it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

Advance = Callable[[int], None]
Display = Callable[[str, int | None], AbstractContextManager[Advance]]

_displays: list[Display] = [lambda label, total: nullcontext(lambda steps: None)]


def progress(label: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Use as `with progress("Aligning", 100) as advance: advance(1)`."""
    return _displays[-1](label, total)


@contextmanager
def shown_by(display: Display) -> Iterator[None]:
    _displays.append(display)
    try:
        yield
    finally:
        _displays.pop()
