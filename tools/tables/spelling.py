"""Sources spell a word in different ways. They meet at its key."""

import re
import unicodedata
from functools import cache
from typing import Any

# Stress marks in Russian, Arabic's vowel points and stretching stroke, and invisible marks.
_UNWRITTEN = re.compile(
    "(?<=[а-яіїєА-Я])[\u0300\u0301]|[\u064b-\u0652\u0670\u0640\u200b\u200e\u200f]"
)
_STANDARD = {"fa": ("يك", "یک"), "ro": ("şţŞŢ", "șțȘȚ")}
_VARIANTS = {
    "ar": str.maketrans("أإآى", "اااي"),
    "fa": str.maketrans("آ", "ا", "\u200c"),
    "hi": str.maketrans("ँ", "ं", "\u093c\u200c\u200d"),
    "ru": str.maketrans("ё", "е"),
    "tr": str.maketrans("Iİ", "ıi"),
}
_NO_WORD = re.compile(r"^[-\d' ]|-$|[][(){}<>~=+*/\\|?!:;,\"…_%@#$，。？！、]|\.\.")
LONGEST = 6  # words; anything longer explains more than it translates


def written(word: str, language: str) -> str:
    """The word as running text has it, or "" for an affix, a sentence or an explanation."""
    word = " ".join(word.replace("’", "'").split())
    if not word.isascii():
        word = unicodedata.normalize("NFKC", _UNWRITTEN.sub("", word))
        if language in _STANDARD:
            word = word.translate(str.maketrans(*_STANDARD[language]))
        elif language == "zh":
            word = _simplifier().convert(word)
    if language == "en" and word.count(" "):
        word = re.sub("^(to be|to|be|an?|[tT]he) ", "", word)
    return "" if _NO_WORD.search(word) or word.count(" ") >= LONGEST else word


def key(word: str, language: str) -> str:
    """Case tells only acronyms apart: WHO is not who."""
    if len(word) > 1 and word.isupper():
        return word
    return word.translate(_VARIANTS.get(language, {})).casefold()


@cache
def _simplifier() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")
