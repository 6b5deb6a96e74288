"""Unicode's locale data: the names of places, languages, currencies, units, months and symbols."""

from lxml import etree

from tables.downloads import debian, remembered
from tables.sources.listing import Pair, pairs_of

_NAMES = {
    "main": "//territory | //languages/language | //scripts/script | //exemplarCity"
    " | //calendar[@type='gregorian']//*[@type='wide']/*[self::month or self::day]"
    " | //currency/displayName[not(@count)] | //field/displayName"
    " | //unitLength[@type='long']/unit/displayName",
    "annotations": "//annotation[@type='tts']",
    "subdivisions": "//subdivision",
}


@remembered
def cldr(language: str) -> list[Pair]:
    english, articles = _names("en"), []
    for place, name in _names(language).items():
        if place[0][0] == "exemplarCity":  # English leaves a city out where its time zone names it
            english.setdefault(place, place[1][1].rpartition("/")[2].replace("_", " "))
        if place in english:
            articles.append((name, [english[place]]))
    return list(pairs_of(articles, language))


def _names(language: str) -> dict[tuple, str]:
    """Each name by its place in the files, which is the same in every language."""
    root = debian("unicode-cldr-core", "41-0.1") / "usr/share/unicode/cldr/common"
    return {
        tuple(
            (one.tag, one.get("type"), one.get("alt"), one.get("cp"))
            for one in (element, *element.iterancestors())
        ): element.text
        for folder, path in _NAMES.items()
        for element in etree.parse(root / folder / f"{language}.xml").xpath(path)
        if element.text and element.text != "↑↑↑"
    }
