"""Senses and inflected forms to a lexicon file."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from clir.storage.arrays import write_arrays
from clir.storage.strings import Strings
from clir.translation.lexicon import KIND, PARTS_OF_SPEECH, VERSION, Speller, closest, plain


class Sense(NamedTuple):
    concept: int
    word: str
    part_of_speech: str
    mass: float


def write_lexicon(
    path: Path,
    language: str,
    senses: Sequence[Sense],
    credits: Sequence[str],
    inflections: Mapping[str, str],
    extras: Mapping[str, np.ndarray] | None = None,
) -> None:
    """`inflections` maps forms to lemmas; only those that stemming would miss are stored."""
    speller, distinct = Speller(language), list({sense.word for sense in senses})
    keys, words = zip(*sorted(zip(speller.keys(distinct), distinct, strict=True)), strict=True)
    numbers = {word: number for number, word in enumerate(words)}
    filed = defaultdict(list)
    for key, word in zip(keys, words, strict=True):
        filed[key].append(plain(word))
    forms, irregular = _exceptions(inflections, numbers, keys, filed, speller)
    senses = sorted(senses)
    sense_words = np.array([numbers[sense.word] for sense in senses], np.int32)
    arrays = {
        "key_sizes": np.array([len(lemmas) for lemmas in filed.values()], np.uint16),
        "word_sizes": np.bincount(sense_words).astype(np.uint16),
        "word_senses": np.argsort(sense_words, kind="stable").astype(np.int32),
        "sense_words": sense_words,
        "sense_concepts": np.array([sense.concept for sense in senses], np.int32),
        "sense_masses": np.array([sense.mass for sense in senses], np.float16),
        "sense_parts": np.array([PARTS_OF_SPEECH.index(s.part_of_speech) for s in senses], "u1"),
        "form_words": np.array(list(forms.values()), np.int32),
        "irregular": np.flatnonzero([form in irregular for form in forms]).astype(np.int32),
    }
    with write_arrays(path, KIND, VERSION, compress=True) as file:
        file.meta.update(language=language, credits=list(credits))
        for name, strings in ("words", words), ("keys", list(filed)), ("forms", list(forms)):
            Strings.write(file, name, strings, starts=False)
        for name, array in {**arrays, **(extras or {})}.items():
            file.add(name, array)


def _exceptions(
    inflections: Mapping[str, str],
    numbers: Mapping[str, int],
    keys: Sequence[str],
    filed: Mapping[str, list[str]],
    speller: Speller,
) -> tuple[dict[str, int], set[str]]:
    """The forms, typed with or without accents, whose stem does not lead to their lemma.

    Also which of them have another stem than the lemma, and so need a search of their own.
    """
    known = {word: word for word in numbers} | {
        form: lemma for form, lemma in inflections.items() if lemma in numbers
    }
    known = {form: lemma for form, lemma in known.items() if " " not in form}
    plains = [plain(form) for form in known]
    forms, irregular = {}, set()
    for form, lemma, key, plain_key in zip(
        plains, known.values(), speller.keys(list(known)), speller.keys(plains), strict=True
    ):
        number = numbers[lemma]
        if key != keys[number]:
            irregular.add(form)
        elif plain_key == key and closest(form, filed[key]) == plain(lemma):
            continue
        forms[form] = number
    return dict(sorted(forms.items())), irregular
