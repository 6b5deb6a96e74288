"""Finds a query's words and phrases in texts."""

import re
import threading
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from clir.analysis.analyzer import Analyzer, analyzer_for
from clir.analysis.scanner import Places, Scanner
from clir.model import Query, Role
from clir.runtime.growing import Growing

REMEMBERED = 200_000  # words
BUCKETS = 4096  # that terms are sorted into, so that most words are ruled out at once

Slots = tuple[str, str, str]  # those of a key that a word fits
_TERM = re.compile("[^|=]*")  # of a slot


class Match(NamedTuple):
    """Words that several groups seek are one match, of the group that finds them likeliest."""

    start: int
    end: int
    token: int  # its first, counted through all the texts
    probability: float
    group: int


class Matcher:
    """Takes texts in batches, and makes objects only for the words that match."""

    def __init__(self, query: Query, language: str):
        analyzer = analyzer_for(language)
        self._seen, self._first = _seen_by(analyzer), _Step()
        for match in {group.match for group in query.groups}:
            wanted = [
                (word, (probability, number))
                for number, group in enumerate(query.groups)
                if group.match == match and group.role != Role.EXCLUDED and not group.feedback
                for word, probability in group.alternatives.items()
            ]
            keys = analyzer.keys([word for word, _ in wanted], match)
            for key, (_, seeker) in zip(keys, wanted, strict=True):
                if key:
                    self._first.add([slot.removeprefix(".") for slot in key.split(" ")], seeker)
        self._begins = np.zeros(BUCKETS, np.bool_)
        self._begins[[hash(_TERM.findall(slot)[0]) % BUCKETS for slot in self._first.next]] = True

    def find(self, texts: Sequence[str]) -> tuple[list[list[Match]], Places]:
        """Each text's matches, in order, and where all the words are."""
        places, slots, buckets = self._seen.read(texts)
        firsts = self._begins.take(buckets.take(places.numbers)).nonzero()[0].tolist()
        numbers, starts, ends = places.numbers.data, places.starts.data, places.ends.data
        found: list[list[Match]] = [[] for _ in texts]
        text, limits = 0, places.bounds[1:]
        for first in firsts:
            while first >= limits[text]:
                text += 1
            steps = [self._first]
            for last in range(first, limits[text]):
                seeker: tuple[Any, ...] = ()
                going_on: list[_Step] = []
                for step in steps:
                    for reached in filter(None, map(step.next.get, slots[numbers[last]])):
                        seeker = max(seeker, reached.seeker)
                        going_on += [reached] if reached.next else ()
                if seeker:
                    found[text].append(Match(starts[first], ends[last], first, *seeker))
                if not (steps := going_on):
                    break
        return found, places


class _Step:
    """A node of the tree of all that is sought. Each branch is a slot of a key: one word."""

    def __init__(self) -> None:
        self.next: dict[str, _Step] = {}
        self.seeker: tuple[Any, ...] = ()  # p and the group of a key that ends here

    def add(self, slots: list[str], seeker: tuple[float, int]) -> None:
        step = self
        for slot in slots:
            step = step.next.get(slot) or step.next.setdefault(slot, _Step())
        step.seeker = max(step.seeker, seeker)


class _SeenWords:
    """Words keep their numbers, since one page of results has most in common with the last."""

    def __init__(self, analyzer: Analyzer):
        self._analyzer, self._reading = analyzer, threading.Lock()
        self._forget()

    def read(self, texts: Sequence[str]) -> tuple[Places, list[Slots], np.ndarray]:
        """The texts' tokens and, by word number, each word's slots and its term's bucket."""
        with self._reading:
            interrupted = self._buckets.size != self._scanner.word_count
            if interrupted or self._buckets.size > REMEMBERED:
                self._forget()
            places = self._scanner.place(texts)
            if words := self._scanner.new_words().split():
                self._slots += (new := self._analyzer.slots(words))
                self._buckets.append(np.array([hash(term) % BUCKETS for term, _, _ in new]))
            return places, self._slots, self._buckets.array

    def _forget(self) -> None:
        self._scanner, self._slots, self._buckets = Scanner(), list[Slots](), Growing(np.int16)


_seen_by = cache(_SeenWords)
