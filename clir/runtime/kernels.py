"""`@kernel`, the decorator that compiles a hot loop with numba and keeps it on disk."""

import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile on first use and cache on disk. Kernels release the GIL and check no bounds.

    The cache notices changes to a kernel's own file only, so a kernel never calls into another.
    """
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    # It fails where neither the install nor the user's cache folder can be written.
    with suppress(RuntimeError):
        dispatcher._cache = _Cache(function)
    return cast(F, dispatcher)


def inner(function: F) -> F:
    """For a function that only kernels call. It compiles faster and counts no references to its
    arrays, but can make none, and Python must not call it.
    """
    return cast(F, numba.njit(no_cpython_wrapper=True, _nrt=False, **_OPTIONS)(function))


class _Cache(FunctionCache):
    """Numba's cache, made quicker to read and unable to stop a search.

    It overrides private methods, which is why pyproject.toml bounds numba's version.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)  # numba would ready its whole compiler, doubling our start-up
        try:
            return self._load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            self._forget()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            self._save_overload(signature, compiled)
        except Exception:  # a full disk, or a damaged list of entries that can't be replaced
            # The list is written first, and may now point at the code of an older kernel.
            self._forget()

    def _forget(self) -> None:
        """Drop the list of this kernel's entries, so that it is compiled and saved afresh."""
        with suppress(OSError):
            Path(self._cache_file._index_path).unlink()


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
