"""What the readers of dictionaries share."""

from collections.abc import Iterable, Iterator

from tables.spelling import written

RANK_POWER = 0.6  # an article's nth translation has the mass n ** -RANK_POWER

Pair = tuple[str, str, float]  # a word, a translation, and the mass that a source gives it


def pairs_of(
    articles: Iterable[tuple[str, list[str]]], language: str, other: str = "en"
) -> Iterator[Pair]:
    """From headwords with their translations, the usual one first."""
    for headword, translations in articles:
        if word := written(headword, language):
            for rank, translation in enumerate(translations, 1):
                if meaning := written(translation, other):
                    yield word, meaning, rank**-RANK_POWER
