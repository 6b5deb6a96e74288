"""Judges how well some short documents answer a query (the extra `neural`)."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import Protocol

import numpy as np

from clir.model import Document, require
from clir.neural import models
from clir.neural.encoder import Encoder, encoder_for, similarity

CROSS_ENCODER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
COSINE = 1.2  # what the English model's cosine is worth, as a share of the best lexical score
LOGIT = 0.1  # and a cross-encoder's logit
TOKENS = 256  # of a query and a document together, at most
BATCH = 7  # documents of like length that are read at once


class Reranker(Protocol):
    width: int  # characters of a passage that it is given

    def judge(self, query: str, documents: Sequence[Document]) -> np.ndarray: ...


class CrossEncoder:
    """Reads the query and a document together. On a CPU its cost is that of their length."""

    width = 400

    def __init__(self, name: str):
        self._torch, library = require("torch", "neural"), require("transformers", "neural")
        self._tokenizer = models.load(library.AutoTokenizer.from_pretrained, name)
        loader = library.AutoModelForSequenceClassification.from_pretrained
        self._model = models.quantised(models.load(loader, name, use_safetensors=True).eval())
        self._lock = threading.Lock()  # a tokenizer serves one thread at a time

    def judge(self, query: str, documents: Sequence[Document]) -> np.ndarray:
        texts = [document.content.replace("\n\n", ". ") for document in documents]
        order, judged = (
            np.argsort([len(text) for text in texts], kind="stable"),
            np.zeros(len(texts)),
        )
        for start in range(0, len(texts), BATCH):
            chosen = order[start : start + BATCH]
            pairs = [query] * len(chosen), [texts[n] for n in chosen]
            with self._lock, self._torch.inference_mode():
                tokens = self._tokenizer(
                    *pairs, padding=True, truncation=True, max_length=TOKENS, return_tensors="pt"
                )
                logits = self._model(**tokens).logits.float().numpy()
            # A model with several labels has "relevant" last.
            judged[chosen] = logits[:, -1] - logits[:, 0] * (logits.shape[1] > 1)
        return LOGIT * judged


class SentenceReranker:
    """Compares the query's vector with those of a document's sentences."""

    width = 1000

    def __init__(self, name: str):
        self._encoder = encoder_for(name)

    def judge(self, query: str, documents: Sequence[Document]) -> np.ndarray:
        direction = self._encoder.queries([query])[0]
        return np.array([similarity(own, direction) for own in self._encoder.documents(documents)])


class EnglishReranker:
    """Compares one vector of the translated query with one of each document."""

    width = 300

    def __init__(self) -> None:
        self._encoder = Encoder(ENGLISH_MODEL, quick=True)

    def judge(self, query: str, documents: Sequence[Document]) -> np.ndarray:
        vectors = self._encoder.queries([query, *(document.content for document in documents)])
        return COSINE * (vectors[1:] @ vectors[0])


def english_reranker() -> Reranker:
    with _loading:
        return _english()


def reranker_for(given: str | bool) -> Reranker:
    """`given` is a model's name or folder, or True for the default."""
    with _loading:
        return _loaded(models.model_name(given, CROSS_ENCODER))


_loading, _english = threading.Lock(), cache(EnglishReranker)


@cache
def _loaded(name: str) -> Reranker:
    library = require("transformers", "neural")
    library.logging.disable_progress_bar()
    # The library finds its own sentence models by a name without an owner.
    if "/" in name or "\\" in name:
        kinds = models.load(library.AutoConfig.from_pretrained, name).architectures or ()
        if any(kind.endswith("ForSequenceClassification") for kind in kinds):
            return CrossEncoder(name)
    return SentenceReranker(name)
