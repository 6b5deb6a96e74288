"""Which language each document of an archive is in."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np

from clir.languages.ngram_model import ngram_model
from clir.languages.profile import profile_for, profiled_languages
from clir.model import Document

# Evidence and handicaps are in nats.
GLANCE = 40  # characters from each of three places in a text, which settle most
STUDY = 250  # likewise, for the others
SURE = 3.0  # the lead of a language over the next at which a text counts in full for it
STRANGER = 3.0  # the handicap of a language that the archive lacks
LESSER = 0.5  # more for one that no table translates, since fewer archives are in it
UNPROFILED = 2.0  # more for one that has no profile
FEW = 50  # texts, which are all worth studying
ROUNDS = 4  # of judging a batch, each with the shares that the last one found
BLOCK = 300  # characters, at least, that are judged together in a search for a second language
FOREIGN = 9.0  # the lead at which a block is in another language than its text
MOST_BLOCKS = 2000  # a longer text gets longer blocks

_BLOCK_ENDS = ("\f", "\n\n", "\n", ". ", "。", " ")  # the best first


class ArchiveLanguages:
    """Weighs each text's own evidence against the shares of the archive's languages.

    A language is handicapped by log(documents in the commonest / documents in it), up to STRANGER.
    So a short line goes with its archive, and a paragraph speaks for itself.
    """

    def __init__(self, known: Mapping[str, int] | Iterable[str] = ()):
        self._model = ngram_model()
        self._codes = np.array(self._model.languages)
        self._counts = Counter[str](known or ["en"])  # where nothing tells, English
        self._rarity = np.array([_rarity(code) for code in self._model.languages], np.float32)

    def __call__(self, documents: Sequence[Document]) -> list[str]:
        texts = [document.content for document in documents]
        evidence = self._model.evidence([_sample(text, GLANCE) for text in texts])
        codes, leads = self._judge(evidence, self._counts)
        main = Counter(codes.tolist()).most_common(1)[0][0] if texts else ""
        settled = (codes == main) & (leads > STRANGER + SURE / 2) & (len(texts) > FEW)
        doubtful = np.flatnonzero(~settled).tolist()
        evidence[doubtful] = self._model.evidence([_sample(texts[n], STUDY) for n in doubtful])
        for _ in range(ROUNDS if doubtful else 0):
            codes, leads = self._judge(evidence, self._counts + _votes(codes, leads))
        self._counts += _votes(codes, leads)
        return codes.tolist()

    def stretches(self, text: str) -> list[tuple[int, int, str]]:
        """The text cut into long runs of one language each, or nothing if it has only one."""
        blocks = _blocks(text)
        if len(blocks) < 2:
            return []
        evidence = self._model.evidence([_sample(text[a:b], GLANCE) for a, b in blocks])
        own = evidence.sum(axis=0).argmax()
        strays = evidence[:, own] < -FOREIGN  # names and figures stay with the whole
        if not strays.any():
            return []
        codes, _ = self._judge(evidence, _votes(*self._judge(evidence, Counter())))
        codes[~strays] = self._judge(evidence[~strays].sum(0, keepdims=True), self._counts)[0]
        firsts = [0, *(np.flatnonzero(codes[1:] != codes[:-1]) + 1).tolist()]
        runs = pairwise([*(blocks[first][0] for first in firsts), len(text)])
        found = [(*run, str(code)) for run, code in zip(runs, codes[firsts], strict=True)]
        return found if len(found) > 1 else []

    def _judge(self, evidence: np.ndarray, counts: Counter[str]) -> tuple[np.ndarray, np.ndarray]:
        """Each text's likeliest language, and its lead over the next."""
        held = np.array([counts[code] for code in self._model.languages], np.float32)
        ratios = max(held.max(), 1) / np.maximum(held, 1e-9)
        scores = evidence - np.minimum(np.log(ratios), STRANGER + self._rarity)
        best, rows = scores.argmax(axis=1), np.arange(len(scores))
        leads, scores[rows, best] = scores[rows, best], -np.inf
        return self._codes[best], leads - scores.max(axis=1)


def _votes(codes: np.ndarray, leads: np.ndarray) -> Counter[str]:
    """How many texts each language has, counting those that are in doubt for less."""
    distinct, numbers = np.unique(codes, return_inverse=True)
    votes = np.bincount(numbers, np.minimum(leads / SURE, 1) ** 2)
    return Counter(dict(zip(distinct.tolist(), votes.tolist(), strict=True)))


def _rarity(code: str) -> float:
    if code not in profiled_languages():
        return UNPROFILED
    return 0 if profile_for(code).function_words else LESSER  # tables' languages list those


def _sample(text: str, size: int) -> str:
    """Its start, and a piece from each of its other thirds."""
    third = len(text) // 3
    if third <= size:
        return text
    return f"{text[:size]} {text[third : third + size]} {text[2 * third : 2 * third + size]}"


def _blocks(text: str) -> list[tuple[int, int]]:
    """Pieces that end with a page, a paragraph or else a sentence."""
    cuts, size = [0], max(BLOCK, len(text) // MOST_BLOCKS)
    while (least := cuts[-1] + size) < len(text) - size:
        found = (text.find(end, least, least + 3 * size) + 1 for end in _BLOCK_ENDS)
        cuts.append(next(filter(None, found), least))
    return list(pairwise([*cuts[: len(cuts) - (len(text) - cuts[-1] < size // 2)], len(text)]))
