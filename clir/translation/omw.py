"""Compiles lexicons from NLTK's copies of WordNet and the Open Multilingual Wordnet."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from clir.translation.lexicon import PARTS_OF_SPEECH, open_lexicon
from clir.translation.lexicon_writer import Sense, write_lexicon


def inflections(language: str) -> Mapping[str, str]:
    from simplemma.strategies.dictionaries.dictionary_factory import DefaultDictionaryFactory

    try:
        return DefaultDictionaryFactory().get_dictionary(language)
    except ValueError:
        return {}
