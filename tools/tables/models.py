"""Vectors of single words, from two multilingual sentence models."""

from collections import defaultdict
from functools import cache
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from scipy import sparse
from tokenizers import Tokenizer

from clir.runtime.ragged import bounds_of
from tables.downloads import CACHE

REPOSITORIES = {
    "LaBSE": "sentence-transformers/LaBSE",
    "MiniLM": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
BATCH_PIECES = 384


@cache
def tokenizer(model: str) -> Tokenizer:
    found = Tokenizer.from_file(hf_hub_download(REPOSITORIES[model], "tokenizer.json"))
    found.no_padding()
    return found


def piece_vectors(words: list[str]) -> np.ndarray:
    """The mean of each word's pieces in LaBSE's first layer, which needs no run of the model."""
    pieces = [encoding.ids[1:-1] or [0] for encoding in tokenizer("LaBSE").encode_batch(words)]
    sizes, table = [len(some) for some in pieces], _piece_table()
    cells = np.repeat(1 / np.float32(sizes), sizes), np.concatenate(pieces), bounds_of(sizes)
    return sparse.csr_array(cells, (len(words), len(table))) @ table


def encoded(model: str, language: str, words: list[str]) -> np.ndarray:
    """Each word through the whole model. Only those that no earlier build met are run."""
    path = CACHE / "vectors" / f"{model}-{language}.npz"
    known = dict(zip(*np.load(path).values(), strict=True)) if path.exists() else {}
    if missing := [word for word in words if word not in known]:
        known |= _run(model, missing)
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(path, words=list(known), vectors=list(known.values()))
    return np.array([known[word] for word in words], np.float32)


def _run(model: str, words: list[str]) -> dict[str, np.ndarray]:
    import torch

    by_length, found = defaultdict(list), {}
    for word, encoding in zip(words, tokenizer(model).encode_batch(words), strict=True):
        by_length[len(encoding.ids)].append((word, encoding.ids))
    for length, alike in by_length.items():
        step = max(BATCH_PIECES // length, 1)
        for start in range(0, len(alike), step):
            batch, ids = zip(*alike[start : start + step], strict=True)
            with torch.no_grad():
                states = _network(model)(torch.tensor(ids)).last_hidden_state
            vectors = states[:, 0] if model == "LaBSE" else states.mean(1)  # as each was trained
            found.update(zip(batch, vectors.half().numpy(), strict=True))
    return found


@cache
def _network(model: str) -> Any:
    """In eight bits, which halves the time on a CPU."""
    import torch
    from transformers import AutoModel

    network = AutoModel.from_pretrained(REPOSITORIES[model], use_safetensors=True).eval()
    network.encoder = torch.ao.quantization.quantize_dynamic(network.encoder, {torch.nn.Linear})
    return network


@cache
def _piece_table() -> np.ndarray:
    with safe_open(hf_hub_download(REPOSITORIES["LaBSE"], "model.safetensors"), "np") as weights:
        return weights.get_tensor("embeddings.word_embeddings.weight")
