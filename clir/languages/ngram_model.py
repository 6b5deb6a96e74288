"""How likely a text is in each of some hundred languages, by the model that py3langid ships."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from clir.languages.ngram_kernel import add_costs
from clir.model import ClirError
from clir.runtime.ragged import bounds_of
from clir.storage.arrays import ArrayFile, ArrayWriter, in_memory, write_arrays

KIND, VERSION = "language model", 1
STEPS = 16  # a cost is a byte, and counts sixteenths of a nat
_SAME = {"nn": "no"}  # Nynorsk is indexed as Norwegian


class NgramModel:
    def __init__(self, file: ArrayFile):
        self.languages: list[str] = file.meta["languages"]
        self._arrays = file["moves"], file["rows"], file["grams"], file["costs"]

    def evidence(self, texts: Sequence[str]) -> np.ndarray:
        """For each text and language, the log likelihood less that of the text's best language.

        N-grams overlap, so naive Bayes is far too sure. As in py3langid, it is tempered by the
        square root of the text's length.
        """
        composed = (unicodedata.normalize("NFC", t.lower() if t.isupper() else t) for t in texts)
        encoded = [f" {text} ".encode(errors="replace") for text in composed]
        bounds = bounds_of(list(map(len, encoded)))
        totals = np.zeros((len(texts), len(self.languages)), np.int32)
        add_costs(np.frombuffer(b"".join(encoded), np.uint8), bounds, *self._arrays, totals)
        scales = (1 / STEPS / np.sqrt(np.diff(bounds))).astype(np.float32)
        return (totals.min(axis=1, keepdims=True) - totals).astype(np.float32) * scales[:, None]


@cache
def ngram_model() -> NgramModel:
    """Unpacking takes longer than indexing a small archive, so the result is kept on disk."""
    package = Path(find_spec("py3langid").origin)  # type: ignore[arg-type, union-attr]
    size = (package.parent / "data/model.npz.xz").stat().st_size
    path = user_cache_path("clir", appauthor=False) / f"languages-{size}.model"
    with suppress(ClirError, OSError):
        return NgramModel(ArrayFile(path, KIND, VERSION))
    with suppress(ClirError, OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with write_arrays(path, KIND, VERSION) as file:
            _unpack(file)
        return NgramModel(ArrayFile(path, KIND, VERSION))
    return NgramModel(in_memory(KIND, VERSION, _unpack))


def _unpack(file: ArrayWriter) -> None:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    model = LanguageIdentifier.from_model_file(MODEL_FILE)
    # Its three-letter labels are mostly dialects, which would take their languages' texts.
    columns = [n for n, label in enumerate(model.nb_classes) if len(label) == 2]
    labels = [model.nb_classes[n] for n in columns]
    file.meta["languages"] = [_SAME.get(label, label) for label in labels]  # some come twice
    file.add("moves", np.frombuffer(model.tk_nextmove, np.uint32).reshape(-1, 256))
    file.add("rows", np.array(model.tk_row, np.int32))
    file.add("grams", np.array(model.tk_output, np.int32))
    costs = np.rint(model.nb_ptc[:, columns] * -STEPS).clip(0, 255)
    file.add("costs", np.ascontiguousarray(costs, np.uint8))
