"""A cache for functions that work on a batch."""

from collections.abc import Callable, Container, Iterable, Sequence
from itertools import filterfalse
from typing import Generic, TypeVar

V = TypeVar("V")


def absent(names: Iterable[str], known: Container[str]) -> list[str]:
    """The names that are not known, each once and in order."""
    return list(dict.fromkeys(filterfalse(known.__contains__, names)))


class Memo(Generic[V]):
    """Remembers a function of a batch of strings. Bounded, and safe to share among threads."""

    def __init__(self, compute: Callable[[list[str]], Iterable[V]], limit: int = 200_000):
        self._compute, self._limit = compute, limit
        self._known: dict[str, V] = {}

    def __call__(self, names: Sequence[str]) -> list[V]:
        if len(self._known) > self._limit:
            self._known = {}
        known = self._known
        if missing := absent(names, known):
            known.update(zip(missing, list(self._compute(missing)), strict=True))
        return list(map(known.__getitem__, names))
