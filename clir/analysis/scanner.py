"""The tokeniser, the same for every language and for documents and queries."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from clir.analysis import scan_kernel as k
from clir.analysis.numbering_kernel import BYTES, WORDS, number_words, rehash
from clir.analysis.places_kernel import in_characters
from clir.languages.folding import lower

_FULL_STOPS = ".!?…。！？؟۔।॥։።\u037e"
_GAPS = "ʻʼ⁰¹²³⁴⁵⁶⁷⁸⁹"  # letters that stand for an apostrophe, and footnote marks
_ATTACHED = (
    "HANGUL JUNGSEONG",
    "HANGUL JONGSEONG",
    "HALFWIDTH KATAKANA VOI",
    "HALFWIDTH KATAKANA SEM",
)
_IDEOGRAPHS = ("CJK UNIFIED", "CJK COMPATIBILITY IDEO", "IDEOGRAPHIC", "HANGUL SYL", "HANGUL CHO")
_UNSPACED = ("HIRAGANA", "KATAKANA", "HALFWIDTH KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
_BLOCK = 64  # characters that are classified together


def _class_of(character: str) -> int:
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    if character in _GAPS:
        return k.GAP
    if ord(character) in k.NIKHAHITS:
        return k.PAIRED
    if category[0] == "M" or name.startswith(_ATTACHED) or not lower(character):
        return k.MARK
    if category == "Nd":
        return k.DIGIT
    if category[0] in "LN":
        if name.startswith(_IDEOGRAPHS):
            return k.IDEOGRAPH
        return (
            k.PAIRED if name.startswith(_UNSPACED) else k.CAPITAL if category == "Lu" else k.LETTER
        )
    same = unicodedata.normalize("NFKC", character)
    if category == "So" and len(same) == 1 and same.isalpha():  # as PDFs give a radical for 人
        return _class_of(same)
    if character in _FULL_STOPS:
        return k.FULL_STOP
    return k.NEWLINE if character == "\n" else k.GAP


def _classify_block(point: int) -> None:
    start = point - point % _BLOCK
    _classes[start : start + _BLOCK] = [_class_of(chr(start + n)) for n in range(_BLOCK)]


# Filled as characters are met: classifying all of Unicode would double the start-up time.
_classes = np.zeros(0x110001, np.uint8)
_classes[-1] = k.TEXT_END
_classify_block(0)
_classify_block(_BLOCK)
_NO_SPANS = np.empty((0, 2), np.int64)


def encode(texts: Iterable[str]) -> list[bytes]:
    """UTF-8, with "?" for a lone surrogate, so that places in the text stay the same."""
    return [text.encode(errors="replace") for text in texts]


def join(encoded: list[bytes]) -> np.ndarray:
    """The scanner's input: the texts, each followed by the separator."""
    return np.frombuffer(bytearray(b"\xff").join([*encoded, b""]), np.uint8)


class Places(NamedTuple):
    """The tokens of some texts. Text t has those from `bounds[t]` to `bounds[t + 1]`."""

    numbers: np.ndarray  # each token's word
    starts: np.ndarray  # each token's place in its own text, in characters. Bigrams overlap
    ends: np.ndarray
    starts_sentence: np.ndarray
    bounds: list[int]


class Scanner:
    """Turns batches of text into tokens. Word numbers stay the same from batch to batch."""

    def __init__(self) -> None:
        self._used = np.zeros(2, np.int64)
        self._table = np.zeros((256, 2), np.uint64)
        self._lines = np.empty(2048, np.uint8)
        self._breaks = np.empty((0, 3), np.int64)
        self._reported = 0

    def scan(
        self, data: np.ndarray, texts: int, spans: np.ndarray = _NO_SPANS
    ) -> tuple[np.ndarray, np.ndarray]:
        """The tokens of `data`, made by `join`, and the token at which each of its texts ends."""
        state, size = np.zeros(k.UNCLASSIFIED + 1, np.int64), len(data)
        state[k.BEGINS] = k.PARAGRAPH
        # What is never touched of these takes no memory.
        buffer, breaks = np.empty(2 * size + k.SPARE_BYTES, np.uint8), np.empty((size // 4, 3), int)
        tokens, spellings = np.empty(size, np.uint32), np.empty(size, np.int64)
        buffer[:size], ends = data, np.empty(texts, np.int64)
        while not k.cut(buffer, size, _classes, state, tokens, spellings, ends, spans, breaks):
            _classify_block(state[k.UNCLASSIFIED])
        tokens, self._breaks, done = tokens[: state[k.TOKENS]], breaks[: state[k.BREAKS]], 0
        number = partial(number_words, buffer, spellings, tokens)
        while (done := number(done, self._table, self._lines, self._used)) < len(tokens):
            self._grow()
        return tokens, ends

    def place(self, texts: Sequence[str]) -> Places:
        data = join(encode(texts))
        spans = np.empty((len(data), 2), np.int64)
        tokens, ends = self.scan(data, len(texts), spans)
        in_characters(data, spans, places := np.empty((2, len(tokens)), np.int64))
        numbers, bounds = tokens & k.WORD_BITS, [0, *ends.tolist()]
        return Places(numbers, places[0], places[1], tokens >= k.SENTENCE, bounds)

    def scan_for_index(self, data: np.ndarray, texts: int) -> tuple[np.ndarray, np.ndarray]:
        """As `scan`, but each text ends with the halves of its words that a line broke.

        Nothing tells the hyphen of "trans-\\nport" from that of "solar-\\npowered".
        """
        tokens, ends = self.scan(data, texts)
        if not len(self._breaks):
            return tokens, ends
        owners, starts, stops = self._breaks.T
        places = zip(starts.tolist(), stops.tolist(), strict=True)
        halves = [b" / ".join(data[start:stop].tobytes().split()) for start, stop in places]
        extra, extra_ends = self.scan(join(halves), len(halves))
        owners = owners.repeat(np.diff(extra_ends, prepend=0))
        added = np.bincount(owners, minlength=texts).cumsum()
        return np.insert(tokens, ends[owners], extra), ends + added

    @property
    def word_count(self) -> int:
        return self._used.item(WORDS)

    def counts(self) -> np.ndarray:
        """How often each word has been met."""
        entries, counts = self._table[:, 1].view(np.int64), np.empty(self.word_count, np.int64)
        entries = entries[entries > 0]
        counts[entries & 0xFFFFFFFF] = entries >> 32
        return counts

    def new_words(self) -> str:
        """The words first seen since the last call, as written, each ended by a newline."""
        start, self._reported = self._reported, self._used.item(BYTES)
        return str(self._lines[start : self._reported].data, "utf-8")

    def _grow(self) -> None:
        if 2 * self.word_count >= len(self._table):
            old, self._table = self._table, np.zeros((4 * len(self._table), 2), np.uint64)
            rehash(old, self._table)
        else:
            self._lines = np.concatenate([self._lines, np.empty_like(self._lines)])
