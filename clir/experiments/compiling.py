"""Compiles a search's kernels on other cores, while the demo compiles those that index."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from typing import Any, get_args, get_origin

import numba
import numpy as np

from clir.runtime.threads import cores

# A search meets these from last to first, so whoever needs one seldom finds it half compiled.
MODULES = (
    "engines.builtin.score_kernel",
    "search.stages.feedback_kernel",
    "search.stages.order_kernel",
    "search.stages.proximity_kernel",
    "engines.builtin.sequence_kernel",
    "translation.context_kernel",
    "engines.builtin.postings_kernel",
    "translation.respelling.search_kernel",
    "formats.trec.run_kernel",
)
MOST_HELPERS = 3  # with more, all would wait for indexing


@contextmanager
def compiling_ahead() -> Iterator[None]:
    """The helpers leave their work in numba's cache. If one fails, only time is lost."""
    helpers = min(cores() - 1, MOST_HELPERS)
    with ExitStack() as running:
        for n in range(helpers):
            command = [sys.executable, "-P", "-m", __name__, *MODULES[n::helpers]]
            running.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        yield


def kernels_of(module: str) -> Iterator[tuple[Any, tuple[Any, ...]]]:
    """Each kernel that Python calls, with the types that its annotations give."""
    for name, kernel in vars(import_module(f"clir.{module}")).items():
        if hasattr(kernel, "py_func") and not name.startswith("_"):
            hints = kernel.py_func.__annotations__
            yield kernel, tuple(_numba_type(hints[one]) for one in hints if one != "return")


def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is tuple:
        return numba.types.Tuple(list(map(_numba_type, get_args(hint))))
    return get_args(hint)[1] if get_args(hint) else numba.from_dtype(np.dtype(hint))


if __name__ == "__main__":
    for module in sys.argv[1:]:
        for kernel, signature in kernels_of(module):
            kernel.compile(signature)
