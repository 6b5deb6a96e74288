"""Makes a run again from its recipe."""

import logging
from contextlib import chdir
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from clir.experiments.batch import BatchRun
from clir.experiments.fuse import fuse
from clir.experiments.recipe import Recipe, read_recipe
from clir.experiments.run import rerank, run
from clir.formats.io.files import FilePath
from clir.model import ClirError
from clir.search.index import Index
from clir.search.settings import Settings

log = logging.getLogger("clir")


def repeat(path: FilePath, trust: bool = False) -> BatchRun:
    """`path` is a run or its recipe. Each input that has changed since then gets a warning.

    A recipe may be somebody else's, so it needs `trust` to run a command, load a Whoosh index's
    pickles or a named model, or call a server.
    """
    recipe = read_recipe(path)
    if recipe.unsaved:
        lost = ", ".join(recipe.unsaved)
        raise ClirError(f"this run was made with {lost}, so only its program can repeat it", path)
    if not Path(recipe.folder).is_dir():
        raise ClirError(
            f"this run was made in {recipe.folder}, which is gone. Set its `folder`", path
        )
    settings = _settings(recipe, path)
    if not trust and (risks := _risks(recipe, settings)):
        raise ClirError(f"this run uses {', '.join(risks)}. If you trust that, add --trust", path)
    with chdir(recipe.folder):
        made = _made(recipe, settings)
    if made.recipe.clir != recipe.clir:
        log.warning(f"The run was made by clir {recipe.clir}, and this is {made.recipe.clir}.")
    for name, identity in recipe.identities.items():
        if made.recipe.identities.get(name) != identity:
            log.warning(f"{name} has changed since the run was made.")
    kept = {name: getattr(recipe, name) for name in ("name", "digest", "spellings")}
    made.recipe = replace(made.recipe, **kept)
    return made


def _settings(recipe: Recipe, path: FilePath) -> Settings:
    types: dict[str, Any] = {field.name: field.type for field in msgspec.structs.fields(Settings)}
    types["translator"] = list[str]
    try:
        values = {k: msgspec.convert(v, types.get(k, Any)) for k, v in recipe.settings.items()}
    except msgspec.ValidationError as error:
        raise ClirError(f"one of this run's settings is wrong ({error})", path) from None
    return Settings().but(**values)


def _risks(recipe: Recipe, settings: Settings) -> list[str]:
    risks = [str(one) for one in settings.specs if one.kind in ("cmd", "model") and one.argument]
    if isinstance(settings.rerank, str):
        risks.append(f"the model {settings.rerank}")
    if recipe.opening.get("engine") not in (None, "builtin"):
        risks.append("a Whoosh index")
    return risks + [place for place in recipe.index if "://" in place]


def _made(recipe: Recipe, settings: Settings) -> BatchRun:
    if recipe.command == "fuse":
        options: Any = {name: x for name, x in recipe.options.items() if name != "depth"}
        return fuse(recipe.runs, **options)
    engine, field, language = map(recipe.opening.get, ("engine", "field", "language"))
    index = Index.open(recipe.index, engine, field=field, language=language)
    if recipe.command == "run":
        return run(index, recipe.topics, k=settings.k, settings=settings)
    given = recipe.runs[0] if recipe.runs else None
    return rerank(index, recipe.topics, given, depth=recipe.options.get("depth"), settings=settings)
