"""Sentence vectors from a multilingual model (the extra `neural`)."""

import threading
from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from clir.analysis.analyzer import analyzer_for
from clir.model import Document, passages_of, require
from clir.neural import models
from clir.runtime.progress import progress

SHORTEST = 100  # characters; a shorter sentence is joined to the next
BATCH = 512  # texts between two reports of progress
WEIGHTS = (
    0.6,  # of the best sentence, in a passage's similarity
    0.2,  # of the first one
    0.2,  # of the passage as a whole
)


class Encoder:
    """Gives unit vectors, using the model's own prompts and keeping within its length limit."""

    def __init__(self, name: str, quick: bool = False):
        """A `quick` one is for a few short texts at a time, whose vectors are not stored."""
        library = require("sentence_transformers", "neural")
        require("transformers", "neural").logging.disable_progress_bar()
        safely = {"use_safetensors": True}  # other weights are pickles
        self._model = models.load(library.SentenceTransformer, name, model_kwargs=safely)
        if quick:
            self._model = models.quantised(self._model.cpu())
        self._at_once = 8 if quick else 32
        self._lock = threading.Lock()  # a tokenizer serves one thread at a time
        self.name = models.with_revision(name)
        prompts = {role: text for role, text in self._model.prompts.items() if text}
        if "e5" in self.name.partition("@")[0].lower().replace("/", "-").split("-") and not prompts:
            prompts = {"query": "query: ", "passage": "passage: "}  # only their cards say so
        self._query_prompt = prompts.get("query", "")
        self._passage_prompt = prompts.get("document") or prompts.get("passage", "")

    def queries(self, texts: Sequence[str]) -> np.ndarray:
        return self._encode(texts, self._query_prompt)

    def documents(self, documents: Sequence[Document]) -> list[np.ndarray]:
        """The vectors of each document's sentences, in half precision. Zeros part its passages."""
        passages = list(map(_passage_texts, documents))
        cut = self.sentences(list(chain.from_iterable(passages)))
        if not cut:
            return []
        vectors = self._encode(list(chain.from_iterable(cut)), self._passage_prompt)
        parts = iter(np.split(vectors, np.cumsum(list(map(len, cut)))[:-1]))
        gap = np.zeros((1, vectors.shape[1]))
        return [
            np.concatenate([rows for _ in own for rows in (gap, next(parts))][1:], dtype=np.float16)
            for own in passages
        ]

    def sentences(self, texts: Sequence[str]) -> list[list[str]]:
        """Each text cut into sentences, and those into pieces that the model reads whole."""
        found = []
        for text, tokens in zip(texts, analyzer_for("und").tokens(texts), strict=True):
            cuts = [0]
            for token in tokens:
                if token.starts_sentence and token.start - cuts[-1] >= SHORTEST:
                    cuts.append(token.start)
            sentences = [text[a:b].strip() for a, b in zip(cuts, [*cuts[1:], None], strict=True)]
            found.append([piece for sentence in sentences for piece in self._fit(sentence)])
        return found

    def _fit(self, text: str) -> list[str]:
        limit = self._model.max_seq_length - 4 - len(self._passage_prompt)
        if len(text) <= limit:
            return [text]
        with self._lock:
            encoded: Any = self._model.tokenizer(
                text, add_special_tokens=False, return_offsets_mapping=True, verbose=False
            )
        cuts = [start for start, _ in encoded["offset_mapping"][limit::limit]]
        return [text[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]

    def _encode(self, texts: Sequence[str], prompt: str) -> np.ndarray:
        order = np.argsort([len(text) for text in texts])  # like lengths waste no padding
        encode = partial(self._model.encode, normalize_embeddings=True, show_progress_bar=False)
        parts = []
        with self._lock, progress("Embedding", len(texts)) as advance:
            for start in range(0, len(texts), BATCH):
                batch = [texts[n] for n in order[start : start + BATCH]]
                parts.append(encode(batch, prompt=prompt, batch_size=self._at_once))
                advance(len(batch))
        return np.concatenate(parts)[np.argsort(order)]


def _passage_texts(document: Document) -> list[str]:
    texts = [document.text[start:end] for start, end, _ in passages_of(document)]
    return [Document("", texts[0], document.title).content, *texts[1:]]


def similarity(sentences: np.ndarray, direction: np.ndarray) -> float:
    """How close a passage's vectors lie to a query's: a mean of three cosines, and at least 0."""
    each, whole = sentences.astype(np.float32) @ direction, sentences.sum(axis=0, dtype=np.float32)
    cosines = each.max(), each[0], whole @ direction / max(float(np.linalg.norm(whole)), 1e-9)
    return max(float(np.dot(WEIGHTS, cosines)), 0)


def model_name(given: str | bool) -> str:
    """What an index records of the model that `--embed` names: "NAME@REVISION"."""
    return encoder_for(models.model_name(given)).name


def encoder_for(name: str) -> Encoder:
    """Each model is loaded once, whether or not its name has the revision."""
    if name not in _loaded:
        encoder = Encoder(name)
        _loaded[name] = _loaded[encoder.name] = encoder
    return _loaded[name]


_loaded: dict[str, Encoder] = {}
