"""FreeDict's WikDict editions, which are made from Wiktionary. Its other editions are GPL."""

from clir.formats.dictionaries.dictd import read_dictd
from clir.languages.codes import language_code
from tables.downloads import debian, remembered
from tables.sources.listing import Pair, pairs_of

VERSION = "2024.11.01-2"  # Debian 13's
EDITIONS = {
    "cat": "eng fra ita por spa",
    "deu": "cat ell fra ind pol rus spa swe",
    "ell": "cat deu eng fra ind ita jpn nld pol por rus spa swe",
    "eng": "cat ind jpn rus spa swe zho",
    "fra": "cat deu ell ita jpn pol por rus spa swe tur zho",
    "ita": "cat ell ind jpn nld pol por rus spa swe tur",
    "nld": "cat ell ind ita pol por rus spa swe",
    "pol": "deu ell eng fra ind ita jpn nld por rus spa swe tur",
    "por": "fra spa",
    "rus": "deu eng fra ita pol por spa",
    "spa": "cat fra tur",
    "swe": "cat deu ell fra ita jpn nld pol por rus spa tur zho",
    "tur": "cat jpn",
}
_NAMES = {
    (language_code(first), language_code(second)): f"{first}-{second}"
    for first, others in EDITIONS.items()
    for second in others.split()
}


def partners(language: str) -> list[str]:
    """The languages, other than English, that share an edition with this one."""
    return sorted({one for pair in _NAMES if language in pair for one in pair} - {language, "en"})


def between(language: str, other: str) -> list[Pair]:
    """From the editions in both directions."""
    backward = [(word, meaning, mass) for meaning, word, mass in _edition(other, language)]
    return [*_edition(language, other), *backward]


@remembered
def _edition(first: str, second: str) -> list[Pair]:
    if not (name := _NAMES.get((first, second))):
        return []
    stem = debian(f"dict-freedict-{name}", VERSION) / f"usr/share/dictd/freedict-{name}"
    articles = read_dictd(stem.with_suffix(".index"), stem.with_suffix(".dict.dz"))
    return list(pairs_of(articles, first, second))
