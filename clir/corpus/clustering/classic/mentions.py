"""What a tagger finds in texts."""

from typing import NamedTuple

import numpy as np

PARTS_OF_SPEECH = ("noun", "verb", "adjective")
ENTITY = "entity"  # of any type
ENTITY_TYPES = ("person", "place", "organisation", "miscellaneous")
KINDS = (*PARTS_OF_SPEECH, ENTITY, *ENTITY_TYPES)


class Feature(NamedTuple):
    """A lemma or a whole name."""

    text: str
    kind: str

    @property
    def is_entity(self) -> bool:
        return self.kind not in PARTS_OF_SPEECH


class Mentions(NamedTuple):
    """Text t mentions the features `numbers[bounds[t]:bounds[t + 1]]`, in that order."""

    features: list[Feature]
    numbers: np.ndarray
    bounds: np.ndarray
