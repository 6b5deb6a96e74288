"""FreeDict's dictionaries in the dictd format: `NAME.index` points into `NAME.dict.dz`."""

import re
import string
from collections.abc import Iterator
from pathlib import Path

from clir.formats.io.files import join_chunks, read_chunks
from clir.formats.io.text import numbered_lines, read_blocks
from clir.model import ClirError

_SUFFIXES = ".index", ".dict.dz", ".dict"
_DIGITS = {
    c: n for n, c in enumerate(string.ascii_uppercase + string.ascii_lowercase + "0123456789+/")
}
# Pronunciations, grammar, labels, references and asides. Brackets nest, three deep at most.
_ASIDE = re.compile(
    r"(?<!\S)/+[^/\s](?:</|[^/])*/+(?![^\s,])|<[^<>]*>(?:[A-Z][A-Za-z.]*(?=,\s+/))?"
    r"|\[[^]]*]|\{[^}]*}"
    r"|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|\b(?:sth|sb|etw|jd[mns]?)\.\S*"
)
# "1. ", " 1.  " or "II.  ". A number alone on its line starts a definition, and no sense.
_SENSE = re.compile(r"^(?:\d+\.(?: |$)|(?: \d+|[IVX]+| *[a-z])\. +)", re.MULTILINE)
_NO_TRANSLATION = re.compile(r'\s+(?:"|- |see:|Synonyms?:|Antonyms?:|Note:)')
_NUMBERING = re.compile(r"(?:^|\s)\d+\.(?=\s|$)")
# In the editions made from JMdict, a label runs into the translations: "Note: archaismsword".
_LABELS = re.compile(
    r"\s+Note: (?:\s*(?:word usually written using kan(?:a|ji) alone|yojijukugo|abbreviation"
    r"|(?:obscure|obsolete|male|female) term(?: or language)?|onomatopoeic or mimetic word"
    r"|(?:honorific or respectful|polite|humble|familiar|children's)(?: \(\w+\))? language"
    r"|(?:idiomatic|vulgar) expression(?: or word)?|colloquialism|archaism|derogatory|sensitive"
    r"|(?:manga )?slang|proverb|jocular, humorous term|poetical term|rare))+"
)
# English-Polish has expressions inside its articles, before two spaces, and idioms with a code.
_EXPRESSION = re.compile(r"\s*<\w+ (?:Comp|Phras)>(\S.*?)(?: /|\s\s)")
_OWN_FORM = re.compile(r"^(?:<\w+> )?(?:\d\. )?[a-zA-Z][a-zA-Z' -]*[a-z]\s\s(?=\s*\w)")
_IDIOM = re.compile(r"\(.*:\w.*\)\n - ")
_TRIMMINGS = re.compile(r"^to (?=\w)|(?<=[^\W\dA-Z]{2})\.$")  # an infinitive's, and a full stop
_LONGEST = 4  # words of a translation; anything longer explains more than it translates


def dictd_files(path: Path) -> tuple[Path, Path] | None:
    """The index and the articles, if the path names either of them or what their names share."""
    stem = next((str(path).removesuffix(s) for s in _SUFFIXES if path.name.endswith(s)), str(path))
    index, *candidates = (Path(stem + suffix) for suffix in _SUFFIXES)
    articles = next(filter(Path.is_file, candidates), None)
    if articles and index.is_file():
        return index, articles
    if path.name.endswith(_SUFFIXES[:2]) and path.exists():
        raise ClirError("a dictd dictionary needs NAME.index and NAME.dict.dz side by side", path)
    return None


def read_dictd(index: Path, articles: Path) -> Iterator[tuple[str, list[str]]]:
    """Each article's headword and translations."""
    data, seen = join_chunks(read_chunks(articles), articles), set()
    for number, line in numbered_lines(read_blocks(index)):
        try:
            name, place, size = line.split("\t")[:3]
            start = _number(place)
            article = data[start : start + _number(size)].decode()
        except (KeyError, ValueError):
            cause = "expected a headword, and the offset and length of an article in UTF-8"
            raise ClirError(cause, index, number) from None
        if start not in seen and not name.replace("-", "").startswith("00database"):
            seen.add(start)
            yield from _entries(article)


def _number(digits: str) -> int:
    return sum(_DIGITS[digit] * 64**place for place, digit in enumerate(reversed(digits)))


def _entries(article: str) -> Iterator[tuple[str, list[str]]]:
    """A sense's first line with words in it translates. The rest are definitions and examples."""
    heading, _, body = article.partition("\n")
    translations: list[str] = []
    for sense in _SENSE.split(_LABELS.sub("\n", body)):
        if expression := _EXPRESSION.match(sense):
            line = sense[expression.end(1) :].partition("\n")[0]
            if words := _words(line):
                yield expression[1], words
        elif not _IDIOM.search(sense):
            lines = (line for line in sense.split("\n") if not _NO_TRANSLATION.match(line))
            worded = (line for line in lines if any(map(str.isalpha, _ASIDE.sub("", line))))
            translations += _words(_OWN_FORM.sub("", next(worded, "")))
    if translations:
        yield from ((word, list(dict.fromkeys(translations))) for word in _words(heading))


def _words(text: str) -> list[str]:
    text = re.sub(r"\[\[(?:[^]|]*\|)?([^]]*)]]", r"\1", text)  # Wiktionary's links
    text = _NUMBERING.sub(",", _ASIDE.sub(" ", text)).replace("~", " ")
    text = re.sub("(?<=[а-яё])\u0301", "", text)  # Russian's marks of stress
    text = re.split(r"(?<=\w{4})\. ", text)[0]  # other expressions may follow a full stop
    pieces = (piece.split() for piece in re.split("[,;،、，]", text))
    words = (" ".join(piece) for piece in pieces if 0 < len(piece) <= _LONGEST)
    # Some editions have lost their spaces, as in "TheHague".
    spaced = (re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", word) for word in words)
    return [_TRIMMINGS.sub("", word) for word in spaced if any(map(str.isalnum, word))]
