"""The words of software, from aligning Chromium's messages with their translations."""

import re
import struct
from collections.abc import Container, Sequence
from itertools import pairwise

import numpy as np

from clir.languages.profile import profile_for
from clir.runtime.ragged import bounds_of, owners, ranges
from tables.downloads import debian, remembered
from tables.sources.listing import Pair
from tables.spelling import written
from tables.vocabulary import vocabulary

VERSION = "156.0.8078.159-1~deb12u1"
_LOCALES = {"en": "en-US", "pt": "pt-BR", "zh": "zh-CN"}
_WORD = re.compile(r"(?:[^\W\d_]|[\u0900-\u0963\u0e30-\u0e4e\u064b-\u0652\u200c])+")
LONGEST_MESSAGE = 20  # words
ROUNDS = 6
LEAST_LINKS = 0.6  # the expected number of links that makes a pair
LEAST_SHARE = 0.1  # of the links of the rarer of its words


@remembered
def chromium(language: str) -> list[Pair]:
    """IBM Model 1 in both directions, which are made to agree (Liang, Taskar and Klein 2006)."""
    foreign, english = _messages(language), _messages("en")
    texts = sorted({(foreign[n], english[n]) for n in foreign.keys() & english.keys()})
    both = [(_words(one, language), _words(other, "en")) for one, other in texts if one != other]
    short = [pair for pair in both if all(0 < len(words) <= LONGEST_MESSAGE for words in pair)]
    sides = list(zip(*short, strict=True))
    bounds = [bounds_of([len(words) for words in side]) for side in sides]
    numbered = [np.unique(np.concatenate(side), return_inverse=True) for side in sides]
    names, numbers = zip(*numbered, strict=True)

    messages = owners(bounds[0])
    tokens = ranges(bounds[1][messages], bounds[1][messages + 1])  # every two words that could link
    codes = numbers[0][tokens[0]] * len(names[1]) + numbers[1][tokens[1]]
    codes, pairs = np.unique(codes, return_inverse=True)
    words, links = np.divmod(codes, len(names[1])), np.ones(len(codes))
    for _ in range(ROUNDS):
        agreed = np.ones(len(pairs))
        for given, placed in zip(words, tokens[::-1], strict=True):
            chances = (links / np.bincount(given, links)[given])[pairs] + 1e-12
            agreed *= chances / (np.bincount(placed, chances)[placed] + 1e-3)
        links = np.bincount(pairs, agreed) + 1e-12

    rarer = np.minimum(*(np.bincount(side, links)[side] for side in words))
    kept = np.flatnonzero(links > np.maximum(LEAST_LINKS, LEAST_SHARE * rarer))
    found = [side[chosen[kept]].tolist() for side, chosen in zip(names, words, strict=True)]
    return [pair for pair in zip(*found, links[kept].tolist(), strict=True) if pair[0] != pair[1]]


def _messages(language: str) -> dict[int, str]:
    """From a .pak file of version 5: a header, ids with offsets, and ids that share a text."""
    package = debian("chromium-common" if language == "en" else "chromium-l10n", VERSION)
    locale = _LOCALES.get(language, language)
    data = (package / f"usr/lib/chromium/locales/{locale}.pak").read_bytes()
    count, shared = struct.unpack_from("<HH", data, 8)
    end = 12 + 6 * (count + 1)
    entries = list(struct.iter_unpack("<HI", data[12:end]))
    texts = {id: data[a:b].decode(errors="replace") for (id, a), (_, b) in pairwise(entries)}
    for id, place in struct.iter_unpack("<HH", data[end : end + 4 * shared]):
        texts[id] = texts[entries[place][0]]
    return {
        id: re.sub(r"<[^>]*>|\(&\w\)|&", "", text) for id, text in texts.items() if "{" not in text
    }


def _words(text: str, language: str) -> list[str]:
    """As lemmas. Where spaces don't show the words, the longest known one is taken."""
    known = vocabulary(language)
    words = [written(word, language).lower() for word in _WORD.findall(text)]
    if profile_for(language).unspaced and language != "ko":
        return [part for run in words for part in _longest(run, "", known.zipfs)]
    if language == "vi":
        return _longest(words, " ", known.zipfs)
    return [known.lemmas.get(word, [word])[0] for word in words if word]


def _longest(units: Sequence[str], space: str, known: Container[str]) -> list[str]:
    words, start = [], 0
    while start < len(units):
        ends = range(min(start + 12, len(units)), start, -1)
        end = next((n for n in ends if space.join(units[start:n]) in known), ends[-1])
        words.append(space.join(units[start:end]))
        start = end
    return words
