"""What a segment's documents are filtered and counted by. Documents with equal labels share a set.

Its arrays are:

    labels         "field TAB value", sorted
    set_labels     pairs of a set and one of its labels
    document_sets  each document's set
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, count

import numpy as np

from clir.engines.fields import FULL_FOLDER, accepted_values, acceptor, fields_searched, labels_of
from clir.model import Condition, Document
from clir.runtime.ragged import bounds_of, owners
from clir.storage.arrays import ArrayFile, ArrayWriter, narrowed
from clir.storage.strings import Strings

REMEMBERED_CONDITIONS = 64


class LabelWriter:
    def __init__(self) -> None:
        self._labels: dict[str, int] = defaultdict(count().__next__)
        self._sets: dict[tuple[int, ...], int] = defaultdict(count().__next__)
        self._document_sets: list[int] = []

    def add(self, documents: Sequence[Document]) -> None:
        last, number = None, 0
        for document in documents:
            # The records of one file often share their metadata, and need labelling only once.
            year = document.date and document.date.year
            basis = id(document.metadata or None), document.source, year
            if basis != last:
                labels = labels_of(document).items()
                names = [f"{field}\t{value}" for field, values in labels for value in values]
                last, number = basis, self._sets[tuple(map(self._labels.__getitem__, names))]
            self._document_sets.append(number)

    def finish(self, file: ArrayWriter, order: np.ndarray) -> None:
        """`order` gives, for each document's number, when it arrived."""
        names = sorted(self._labels)
        numbers = np.argsort([self._labels[name] for name in names])
        labels = numbers[np.fromiter(chain.from_iterable(self._sets), np.int64)]
        sets = owners(bounds_of(list(map(len, self._sets))))
        Strings.write(file, "labels", names)
        file.add("set_labels", narrowed(np.column_stack([sets, labels])))
        file.add("document_sets", narrowed(np.array(self._document_sets)[order]))
        file.meta["label_sets"] = len(self._sets)


class Labels:
    def __init__(self, file: ArrayFile):
        self._names, self._set_count = Strings(file, "labels"), file.meta["label_sets"]
        self._sets, self._labels = file["set_labels"].T
        self._document_sets = file["document_sets"]
        self._remembered: dict[str, np.ndarray] = {}

    @cached_property
    def fields(self) -> set[str]:
        fields, label = set(), 0
        while label < len(self._names):
            fields.add(field := self._names[label].partition("\t")[0])
            label = self._range(field).stop
        return fields - {FULL_FOLDER}

    def meeting(self, condition: Condition) -> np.ndarray:
        """For each document, whether it meets the condition."""
        key = repr(condition)  # its values need not be hashable
        if (documents := self._remembered.get(key)) is None:
            accepted = np.zeros(len(self._names), np.bool_)
            for field in fields_searched(condition):
                accepted[self._accepted(field, condition)] = True
            sets = np.full(self._set_count, condition.negated)
            sets[self._sets[accepted[self._labels]]] = not condition.negated
            if len(self._remembered) >= REMEMBERED_CONDITIONS:
                self._remembered = {}
            self._remembered[key] = documents = sets[self._document_sets]
        return documents

    def counts(self, documents: np.ndarray, fields: Sequence[str]) -> dict[str, dict[str, int]]:
        """For each field, how many of these documents have each of its values."""
        sets = np.array([len(documents)])
        if self._set_count > 1:
            sets = np.bincount(self._document_sets.take(documents), minlength=self._set_count)
        totals = np.bincount(self._labels, sets[self._sets], len(self._names)).astype(np.int64)
        counts = {}
        for field in fields:
            own = self._range(field)
            labels = own.start + np.flatnonzero(totals[own.start : own.stop])
            values = self._values(field, labels)
            counts[field] = dict(zip(values, totals[labels].tolist(), strict=True))
        return counts

    def _accepted(self, field: str, condition: Condition) -> list[int]:
        if (listed := accepted_values(condition)) is not None:
            return [n for value in listed if (n := self._names.find(f"{field}\t{value}")) >= 0]
        own, accepts = self._range(field), acceptor(condition)
        values = self._values(field, np.arange(own.start, own.stop))
        return [label for label, value in zip(own, values, strict=True) if accepts(value)]

    def _range(self, field: str) -> range:
        """A field's labels. The newline is the character after the tab."""
        return range(bisect_left(self._names, f"{field}\t"), bisect_left(self._names, f"{field}\n"))

    def _values(self, field: str, labels: np.ndarray) -> list[str]:
        return [name[len(field) + 1 :] for name in self._names.take(labels)]
