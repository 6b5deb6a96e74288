"""Finds a dictionary's words from their inflections, by the stems that they share.

Stems change with the analyser, so keys are stored with its fingerprint. Where a file's keys are
stale or absent they are made again from its words, once, and kept in clir's own folder.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, filterfalse, islice

import numpy as np
from xxhash import xxh3_64_hexdigest

from clir.analysis.analyzer import Analyzer
from clir.model import ClirError
from clir.runtime.ragged import bounds_of
from clir.storage.arrays import ArrayFile, ArrayWriter, in_memory, write_arrays
from clir.storage.home import home
from clir.storage.strings import Strings

KIND, VERSION = "cache of keys", 1
_JOINERS = str.maketrans("-'’.", "    ")


def keys_of(texts: Sequence[str], language: str) -> list[str]:
    """Each word or phrase as its stems, joined by spaces. Stop words count like any other."""
    terms = _analyzer(language).terms
    phrases = [text.translate(_JOINERS).split() for text in filterfalse(str.isalnum, texts)]
    stems = iter(terms([*chain.from_iterable(phrases), *filter(str.isalnum, texts)]))
    joined = iter([" ".join(islice(stems, len(words))) for words in phrases])
    return [next(stems if text.isalnum() else joined) for text in texts]


def write_keys(writer: ArrayWriter, words: Sequence[str], language: str) -> None:
    keys = keys_of(words, language)
    order = sorted(range(len(keys)), key=keys.__getitem__)
    sizes = Counter(map(keys.__getitem__, order))
    writer.meta[f"{language}.fingerprint"] = _analyzer(language).fingerprint
    Strings.write(writer, f"{language}.keys", list(sizes), starts=False)
    writer.add(f"{language}.key_sizes", np.fromiter(sizes.values(), np.int32))
    writer.add(f"{language}.key_words", np.array(order, np.int32))


class KeyIndex:
    """The keys of the `words` that `file` holds."""

    def __init__(self, file: ArrayFile, words: Strings, language: str):
        if file.meta.get(f"{language}.fingerprint") != _analyzer(language).fingerprint:
            file = _made_again(words, language)
        # A tuple is made in milliseconds, and searched ten times as fast as the file.
        self.keys = tuple(Strings(file, f"{language}.keys"))
        self._starts = bounds_of(file[f"{language}.key_sizes"]).data
        self._words = file[f"{language}.key_words"].data

    def __getitem__(self, key: str) -> list[int]:
        """The numbers of the words with this key."""
        at = bisect_left(self.keys, key)
        if at == len(self.keys) or self.keys[at] != key:
            return []
        return self._words[self._starts[at] : self._starts[at + 1]].tolist()


def _made_again(words: Strings, language: str) -> ArrayFile:
    name = f"{language}-{_analyzer(language).fingerprint}-{xxh3_64_hexdigest(words.lines.data)}"
    path = home() / "compiled" / "keys" / name
    with suppress(ClirError):  # absent or damaged
        (file := ArrayFile(path, KIND, VERSION)).verify()
        return file
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)  # the words may be a private corpus's
        with write_arrays(path, KIND, VERSION) as writer:
            write_keys(writer, list(words), language)
        return ArrayFile(path, KIND, VERSION)
    except (ClirError, OSError):  # the folder is read-only or full
        return in_memory(KIND, VERSION, lambda writer: write_keys(writer, list(words), language))


@cache
def _analyzer(language: str) -> Analyzer:
    return Analyzer(language, stop_words=())
