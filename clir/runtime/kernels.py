"""The decorator for hot loops."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile on first use and cache on disk. Kernels release the GIL and check no bounds.

    The cache notices changes to a kernel's own file only, so a kernel never calls into another.
    """
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    # It fails where neither the install nor the user's cache folder can be written.
    with suppress(RuntimeError):
        dispatcher.enable_caching()
        if hasattr(FunctionCache, "_load_overload"):  # private: without it we only start slower
            dispatcher._cache = _LoadOnlyCache(function)
    return cast(F, dispatcher)


class _LoadOnlyCache(FunctionCache):
    """Numba readies its whole compiler just to read its cache, which doubles our start-up."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with suppress(OSError):
            return self._load_overload(signature, context)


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
