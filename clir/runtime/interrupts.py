"""Makes Ctrl-C safe to recover from."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType


@contextmanager
def outside_kernels() -> Iterator[None]:
    """Hold back KeyboardInterrupt until numba is off the stack.

    A kernel runs Python code to wrap the arrays that it returns, and crashes if that code raises.
    """
    previous = signal.signal(signal.SIGINT, _interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _interrupt(_: int, frame: FrameType | None) -> None:
    stack = [caller for caller, _ in walk_stack(frame)]
    inside = [
        caller for caller in stack if caller.f_globals.get("__name__", "").startswith("numba.")
    ]
    if not inside:
        raise KeyboardInterrupt

    resumed = inside[-1].f_back

    def on_event(current: FrameType, event: str, argument: object) -> None:
        if current is resumed:
            raise KeyboardInterrupt  # which also removes this hook

    sys.setprofile(on_event)
