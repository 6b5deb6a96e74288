"""The installed dictionaries, for what is no query: glosses, spelling and completion."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice

from clir.runtime.memo import Memo
from clir.translation.evidence import Evidence, shares
from clir.translation.headwords import Headwords
from clir.translation.lexicon import installed_languages, lexicon_path, open_lexicon
from clir.translation.request_words import is_empty
from clir.translation.sources.table import installed_dictionary
from clir.translation.table import own_side, shipped_languages

CREDIBLE = 0.12  # the least evidence for a meaning that is shown to a reader


def translatable_languages() -> list[str]:
    """The languages that `auto` translates between. Any two form a pair."""
    return sorted({*shipped_languages(), *installed_languages()})


def is_translatable(language: str) -> bool:
    return bool(own_side(language) or lexicon_path(language))


def meanings(
    words: Sequence[str], language: str, into: str, n: int = 1, least: float = CREDIBLE
) -> list[dict[str, float]]:
    """Each word's or phrase's n likeliest meanings, with no guesses. May raise UnsupportedPair."""
    # For a word such as "must", a dictionary has only the rare noun.
    asked = ["" if word.islower() and is_empty(word, language) else word for word in words]
    return [
        {word: p for word, p in islice(shares(found).items(), n) if found[word] >= least}
        for found in _dictionary(language, into)(asked)
    ]


def familiarity(words: Sequence[str], language: str) -> list[float]:
    """Each word's frequency on Zipf's scale (1 is rare and 7 is "the"), or 0 if it is unknown."""
    if side := own_side(language):
        return _headwords(side).zipfs(words)
    return open_lexicon(language).zipfs(words) if lexicon_path(language) else [0.0] * len(words)


def wordnet_lemmas(words: Sequence[str], language: str) -> list[str]:
    """Each word's lemma, or "" if the language has no lexicon or the word is not in it."""
    return open_lexicon(language).lemmas(words) if lexicon_path(language) else [""] * len(words)


def headwords(language: str) -> bytes:
    """The language's known words and phrases, with their common forms, as lines of UTF-8."""
    holder = own_side(language) or (lexicon_path(language) and open_lexicon(language))
    return holder.words.lines.tobytes() if holder else b""


_headwords = lru_cache(8)(Headwords)


@cache
def _dictionary(language: str, into: str) -> Memo[Evidence]:
    dictionary = installed_dictionary(language, into, strict=True)
    return Memo(lambda words: dictionary.lookup(words, None), 50_000)
