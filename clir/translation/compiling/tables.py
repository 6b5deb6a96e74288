"""Scored pairs of words to a table file."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from clir.storage.arrays import write_arrays
from clir.storage.strings import Strings
from clir.translation.compiling.respelling import learned_rows
from clir.translation.respelling.model import model_arrays
from clir.translation.table import KIND, VERSION, ZIPF_STEPS, write_side

MOST = 12  # translations of a word
LEAST = 0.01  # probability
MOST_LEMMAS = 4  # of a form
LIKELY = 0.08  # the p of a translation that respelling is learned from
_NO_WORD = re.compile(r"[ -@·・]")  # spaces, digits and punctuation

Pair = tuple[str, str, float, float]  # two words, P(second | first) and P(first | second)
Rows = dict[str, list[tuple[str, float]]]


class Words(NamedTuple):
    """What is known of a language's words: forms' lemmas, and Zipf frequencies."""

    language: str
    lemmas: Mapping[str, Sequence[str]] = {}
    frequencies: Mapping[str, float] = {}


def write_table(
    path: str | os.PathLike[str],
    first: Words,
    second: Words,
    pairs: Iterable[Pair],
    credits: Sequence[str] = (),
    respelling: bool = True,
    exact: bool = False,
) -> None:
    """A form is kept only if one of its lemmas is in a pair.

    With `respelling`, the pairs also teach how each language writes the other's names.
    With `exact`, the probabilities are neither rounded nor, within wide limits, pruned.
    """
    most, least = (255, 1e-6) if exact else (MOST, LEAST)
    offers: list[dict[str, dict[str, float]]] = [defaultdict(dict), defaultdict(dict)]
    for one, other, forward, backward in pairs:
        if forward >= least:
            offers[0][one][other] = max(forward, offers[0][one].get(other, 0))
        if backward >= least:
            offers[1][other][one] = max(backward, offers[1][other].get(one, 0))
    rows = [{word: _best(found)[:most] for word, found in side.items()} for side in offers]
    sides = [_numbered(first, rows[0], rows[1]), _numbered(second, rows[1], rows[0])]
    with write_arrays(path, KIND, VERSION, compress=not exact) as writer:
        writer.meta.update(credits=list(credits), entries=[len(side) for side in rows])
        for known, own, (numbers, lemmas), (others, _) in zip(
            (first, second), rows, sides, sides[::-1], strict=True
        ):
            cells = [cell for word in numbers for cell in own.get(word, ())]
            distances = [
                numbers[lemma] - numbers[form] for form in lemmas for lemma in lemmas[form]
            ]
            weights = np.array([p for _, p in cells], "<f4")
            zipfs = np.array([known.frequencies.get(word, 0) for word in numbers], float)
            write_side(
                writer,
                known.language,
                list(numbers),
                sizes=np.array([len(own.get(word, ())) for word in numbers], "u1"),
                targets=np.array([others[word] for word, _ in cells], "<i4"),
                weights=weights if exact else _rounded(weights.astype("<f2")),
                frequencies=(zipfs.round(1) * ZIPF_STEPS).clip(0, 255).astype("u1"),
                lemma_sizes=np.array([len(lemmas.get(word, ())) for word in numbers], "u1"),
                lemmas=np.array(distances, "<i4"),
            )
            if respelling and (model := learned_rows(_examples(own, lemmas))):
                name = f"{known.language}.respelling"
                Strings.write(writer, name, list(model), starts=False)
                arrays = zip(("sizes", "pieces", "logs"), model_arrays(model), strict=True)
                for part, array in arrays:
                    writer.add(f"{name}.{part}", array)


def _examples(rows: Rows, lemmas: Mapping[str, list[str]]) -> list[tuple[str, str]]:
    """Single words with their likely translations, and some forms too, to learn their endings."""
    forms = [(form, some[0]) for form, some in lemmas.items() if some[0] in rows]
    forms = forms[:: 1 + 2 * len(forms) // (len(rows) + 1)]
    return [
        (word, other)
        for word, headword in [*zip(rows, rows, strict=True), *forms]
        for other, p in rows[headword][:3]
        if p >= LIKELY and not _NO_WORD.search(word + other) and not other.isupper()
    ]


def _best(found: Mapping[str, float]) -> list[tuple[str, float]]:
    return sorted(found.items(), key=lambda pair: (-pair[1], pair[0]))


def _numbered(known: Words, own: Rows, other: Rows) -> tuple[dict[str, int], dict[str, list[str]]]:
    """A side's words with their numbers, and its forms with their lemmas, both in order."""
    paired = {*own, *(word for row in other.values() for word, _ in row)}
    lemmas = {
        form: kept[:MOST_LEMMAS]
        for form in sorted(known.lemmas)
        if (kept := [lemma for lemma in known.lemmas[form] if lemma in paired and lemma != form])
    }
    return {word: number for number, word in enumerate(sorted({*paired, *lemmas}))}, lemmas


def _rounded(weights: np.ndarray) -> np.ndarray:
    """To four binary digits, which is within 6%, and compresses to under a byte."""
    return ((weights.view("<u2") + 0x40) & 0xFF80).view("<f2")
