"""The decorator for hot loops."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile on first use and cache on disk. Kernels release the GIL and check no bounds.

    The cache notices changes to a kernel's own file only, so a kernel never calls into another.
    """
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy"}
    try:
        return cast(F, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # neither the install nor the user's cache folder can be written
        return cast(F, numba.njit(**options)(function))


class _CompileNotice(event.Listener):
    """Explains the wait, once a process."""

    told = False

    def on_start(self, happening: event.Event) -> None:
        if not self.told and happening.data["dispatcher"].py_func.__module__.startswith("clir."):
            self.told = True
            logging.getLogger("clir").info("Compiling fast loops for this machine (only once)...")

    def on_end(self, happening: event.Event) -> None:
        pass


event.register("numba:compile", _CompileNotice())
