"""How a run was made. It is saved beside the run, as JSON, and `clir repeat` follows it."""

import os
import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack

import msgspec
from msgspec.structs import asdict, replace
from xxhash import xxh3_128

from clir.formats.io.files import FilePath, read_chunks
from clir.formats.io.text import read_text
from clir.model import ClirError, Topic
from clir.storage.atomic import is_stream, replacing
from clir.storage.outputs import OutputKind, check_output
from clir.translation.spec import Spec

if TYPE_CHECKING:
    from clir.search.index import Index
    from clir.search.settings import Settings

RECIPE = OutputKind("a run's settings", rb'\{\s*"clir": ')
_VOLATILE = ("health", "replicas in place")  # of what an index says of itself


class Options(TypedDict, total=False):
    depth: int | None
    method: str
    weights: list[float]
    rrf_k: float | None
    k: int | None


class Recipe(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Relative paths start from `folder`, which in the file is relative to the file's own."""

    clir: str  # the version
    command: Literal["run", "rerank", "fuse"]
    folder: str
    name: str = ""
    digest: str = ""  # of the run file
    index: list[str] = []
    opening: dict[str, str | None] = {}
    runs: list[str] = []  # that were fused or reranked
    options: Options = {}  # of fusing or reranking
    settings: dict[str, Any] = {}  # of the search, all of them
    identities: dict[str, Any] = {}  # of each index, and of each file that was read
    unsaved: list[str] = []  # inputs that were Python objects, without which it can't be repeated
    spellings: dict[str, str] = {}  # of topics' ids in the run, where they differ
    topics: list[Topic] = []

    @classmethod
    def of(
        cls, command: Any, runs: Sequence[FilePath | None] = (), **options: Unpack[Options]
    ) -> "Recipe":
        """A run among `runs` that has no file is None."""
        files = [os.fspath(run) for run in runs if run]
        return cls(
            clir=_version(),
            command=command,
            folder=str(Path.cwd()),
            runs=files,
            options=options,
            identities=_digests(files),
            unsaved=["a run in memory"] * (len(files) < len(runs)),
        )

    def searching(self, index: "Index", topics: list[Topic], settings: "Settings") -> "Recipe":
        """With what was searched, for what and how."""
        places = [re.sub(r"(?<=://)[^/]*@", "", place) for place in index.locations]  # no password
        indexes = dict(zip(places, _described(index), strict=False))
        objects = [translator_name(t) for t in settings.translators if not isinstance(t, Spec)]
        values = asdict(settings) | {"translator": list(map(translator_name, settings.translators))}
        return replace(
            self,
            index=places,
            opening={name: value for name, value in index.opening.items() if value},
            settings=msgspec.to_builtins(values, enc_hook=_builtin),
            identities=self.identities | indexes | _digests(settings.files),
            unsaved=self.unsaved + objects + ["an index in memory"] * (not places),
            topics=topics,
        )

    @property
    def inputs(self) -> list[Path]:
        return [Path(self.folder, name) for name in self.identities]

    def save(self, run: FilePath, name: str, spellings: dict[str, str]) -> None:
        """Beside the run, which has just been written."""
        if is_stream(Path(run)):
            return
        try:
            folder = os.path.relpath(self.folder, Path(run).parent.resolve())
        except ValueError:  # on another drive
            folder = self.folder
        saved = replace(self, folder=folder, name=name, digest=digest(run), spellings=spellings)
        with replacing(recipe_path(run)) as file:
            file.write(msgspec.json.format(msgspec.json.encode(saved)) + b"\n")


def read_recipe(path: FilePath) -> Recipe:
    """From its own file, or from beside the run that `path` names."""
    if Path(path).suffix != ".json" or recipe_path(path).exists():
        path = recipe_path(path)
    try:
        recipe = msgspec.json.decode(read_text(path), type=Recipe)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise ClirError(
            f"these are not the settings that clir saves with a run ({error})", path
        ) from None
    return replace(recipe, folder=str(Path(path).parent.joinpath(recipe.folder).resolve()))


def recipe_path(run: FilePath) -> Path:
    return Path(f"{run}.json")


def check_run_output(path: FilePath, inputs: Sequence[FilePath | None], force: bool) -> None:
    """The rule for outputs, on a run and on its recipe."""
    from clir.formats.trec.run_writer import RUN

    check_output(path, RUN, inputs, force)
    if not is_stream(Path(path)):
        check_output(recipe_path(path), RECIPE, inputs, force)


def translator_name(translator: object) -> str:
    if isinstance(translator, Spec):
        return str(translator)
    return getattr(translator, "__name__", type(translator).__name__)


def digest(path: FilePath) -> str:
    hasher = xxh3_128()
    for chunk in read_chunks(path):
        hasher.update(chunk)
    return hasher.hexdigest()


def _digests(files: Iterable[FilePath]) -> dict[str, Any]:
    """A pipe has none: it can be read only once."""
    digests = {}
    for file in files:
        if (path := Path(file).resolve()).is_file():
            status = path.stat()
            digests[os.fspath(file)] = _digest_of(path, status.st_size, status.st_mtime_ns)
    return digests


@lru_cache(maxsize=256)
def _digest_of(path: Path, size: int, modified: int) -> str:
    """Remembered, since a sweep or a pipeline makes many runs with one large table."""
    return digest(path)


def _described(index: "Index") -> list[Any]:
    try:
        described = [{k: v for k, v in one.items() if k not in _VOLATILE} for one in index.info()]
    except ClirError:  # a server may let a user search, and yet hide its statistics
        described = [{"documents in all": len(index)} for _ in index.locations]
    return msgspec.to_builtins(described, enc_hook=str)


@cache
def _version() -> str:
    from importlib.metadata import version

    return version("clir-search")


def _builtin(value: Any) -> Any:
    """For what JSON lacks, such as NumPy's numbers."""
    return value.tolist() if hasattr(value, "tolist") else str(value)
