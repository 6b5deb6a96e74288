"""Naming and loading pretrained models.

A model is named "NAME@REVISION" wherever its output is stored, since other weights would give
vectors that cannot be compared. The revision is a commit on the hub, or a digest of a folder.
"""

import warnings
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path
from typing import Any

from xxhash import xxh3_64, xxh3_64_hexdigest

from clir.model import ClirError, require

SENTENCE_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def model_name(given: str | bool, default: str = SENTENCE_MODEL) -> str:
    """A name that means the same from any working folder."""
    if given is True or given == "default":
        return default
    return str(Path(str(given)).resolve()) if Path(str(given)).is_dir() else str(given)


def name_and_revision(model: str) -> tuple[str, str | None]:
    name, at, revision = model.rpartition("@")
    return (name, revision) if at and not Path(model).is_dir() else (model, None)


def same_model(one: str, other: str) -> bool:
    """Whether they differ in their revision at most."""
    return name_and_revision(one)[0] == name_and_revision(other)[0]


def with_revision(model: str) -> str:
    """The full name of a model that has been loaded."""
    name, revision = name_and_revision(model)
    return f"{name}@{revision or (_digest(name) if Path(name).is_dir() else _commit(name))}"


def load(loader: Any, model: str, **options: Any) -> Any:
    """`loader(name)`, from the disk if it can be: asking an unreachable hub takes minutes."""
    name, revision = name_and_revision(model)
    if Path(name).is_dir() and revision and revision != _digest(name):
        raise ClirError(
            "this model has changed since the index was built with it. "
            "Put it back, or index again with --embed --replace",
            name,
        )
    with suppress(OSError, ValueError):
        return loader(name, revision=revision, local_files_only=True, **options)
    try:
        return loader(name, revision=revision, **options)
    except (OSError, ValueError) as error:
        raise ClirError(
            f"cannot load the model {name!r}: {str(error).splitlines()[0]} "
            "Give a model's name on huggingface.co, or its folder"
        ) from error


def quantised(model: Any) -> Any:
    """With 8-bit weights, which are 1.6 times as fast, where this build of torch has them."""
    torch = require("torch", "neural")
    with suppress(AttributeError, RuntimeError), warnings.catch_warnings(action="ignore"):
        layers = {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
        return torch.ao.quantization.quantize_dynamic(model, layers, torch.qint8)
    return model


def _commit(name: str) -> str:
    find = require("huggingface_hub", "neural").try_to_load_from_cache
    # The library looks for a name without an owner among its own models.
    prefixes = [""] if "/" in name else ["sentence-transformers/", ""]
    paths = (find(prefix + name, "config.json") for prefix in prefixes)
    return next((Path(path).parent.name for path in paths if isinstance(path, str)), "main")


def _digest(folder: str) -> str:
    digests = b""
    for path in sorted(Path(folder).rglob("*.safetensors")):
        with path.open("rb") as file:
            digests += file_digest(file, xxh3_64).digest()
    return xxh3_64_hexdigest(digests)
