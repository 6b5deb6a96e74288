"""The one exception for faults that the user can put right."""

from importlib import import_module
from os import PathLike
from types import ModuleType


class ClirError(Exception):
    """Bad input or a missing resource. The message gives the place, the cause and the remedy."""

    def __init__(self, message: str, path: str | PathLike[str] | None = None, line: int = 0):
        place = f"{path}, line {line}" if path and line else path
        super().__init__(f"{place}: {message}" if place else message)
        self.message, self.path, self.line = message, path, line


class UnsupportedPair(ClirError):
    """A translator doesn't cover these two languages. Among several, a search can go on."""


def require(module: str, extra: str) -> ModuleType:
    """Import a module that only an optional extra installs."""
    try:
        return import_module(module)
    except ImportError as error:
        raise ClirError(
            f"this needs the extra '{extra}' ({error}). "
            f"In clir's folder, run: pip install '.[{extra}]'"
        ) from error
