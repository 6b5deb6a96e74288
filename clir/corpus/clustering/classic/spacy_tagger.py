"""Tagging by a trained spaCy pipeline, which also gives each entity a type."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from clir.corpus.clustering.classic.mentions import Feature, Mentions
from clir.model import ClirError, require
from clir.runtime.progress import progress

_PARTS_OF_SPEECH = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective"}
# The labels of OntoNotes (English, Dutch) and of CoNLL and WikiNER. Dates and amounts are left out.
_ENTITY_TYPES = {
    **dict.fromkeys(["PERSON", "PER"], "person"),
    **dict.fromkeys(["GPE", "LOC", "FAC"], "place"),
    "ORG": "organisation",
    **dict.fromkeys(
        ["MISC", "NORP", "EVENT", "PRODUCT", "WORK_OF_ART", "LAW", "LANGUAGE"], "miscellaneous"
    ),
}


def mentions(texts: Sequence[str], language: str) -> Mentions:
    pipeline = _pipeline(language)
    pipeline.max_length = max([pipeline.max_length, *map(len, texts)])
    features: dict[Feature, int] = {}
    numbers, bounds = [], [0]
    with progress("Tagging", len(texts)) as advance:
        for parsed in pipeline.pipe(texts, batch_size=32):
            numbers += [features.setdefault(found, len(features)) for found in _features(parsed)]
            bounds.append(len(numbers))
            advance(1)
    return Mentions(list(features), np.array(numbers, np.int32), np.array(bounds))


def _pipeline(language: str) -> Any:
    """The largest of the language's installed pipelines."""
    spacy = require("spacy", "spacy")
    prefix = f"{language}_core_{'web' if language in ('en', 'zh') else 'news'}"
    for name in (f"{prefix}_{size}" for size in ("lg", "md", "sm")):
        if spacy.util.is_package(name):
            return spacy.load(name, exclude=["parser"])
    raise ClirError(
        f"spaCy has no pipeline for {language!r} installed. "
        f"Run: python -m spacy download {prefix}_sm, or use the built-in tagger"
    )


def _features(parsed: Any) -> Iterator[Feature]:
    entities = {span.start: span for span in parsed.ents if span.label_ in _ENTITY_TYPES}
    for token in parsed:
        if span := entities.get(token.i):
            name = span[1:] if len(span) > 1 and token.pos_ == "DET" else span
            yield Feature(" ".join(name.text.split()), _ENTITY_TYPES[span.label_])
        elif (
            token.is_alpha
            and token.pos_ in _PARTS_OF_SPEECH
            and token.ent_type_ not in _ENTITY_TYPES
        ):
            yield Feature(token.lemma_.lower(), _PARTS_OF_SPEECH[token.pos_])
