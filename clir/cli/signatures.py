"""Makes Click commands of functions, whose annotations describe their options.

A parameter that is a dataclass stands for its fields, so that commands can share sets of options.
Typer does much the same, but takes as long to start as `clir eval` takes to finish.
"""

import inspect
import math
from collections.abc import Callable
from dataclasses import is_dataclass
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

import click


class Option:
    """Takes Click's keywords, and `min` and `max` for a number. Its name is the parameter's."""

    def __init__(self, *names: str, **keywords: Any):
        self.names, self.keywords = names, keywords


class Argument(Option):
    pass


class Command(click.Command):
    """Its help also describes the arguments, and neither cuts the summary nor wraps the example."""

    arguments: dict[str | None, str]

    def get_short_help_str(self, limit: int = 0) -> str:
        return (self.help or "").partition("\n")[0]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        own = [parameter for parameter in self.params if parameter.name in self.arguments]
        if own:
            with formatter.section("Arguments"):
                formatter.write_dl([(p.human_readable_name, self.arguments[p.name]) for p in own])
        super().format_options(ctx, formatter)


class _Integer(click.IntRange):
    name = "integer"


class _Number(click.FloatRange):
    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):  # it passes any comparison
            self.fail(f"{value!r} is not a valid number.", param, ctx)
        return number


def command(
    example: str, name: str | None = None, kind: type[Command] = Command
) -> Callable[[Callable[..., None]], Command]:
    def made(function: Callable[..., None]) -> Command:
        parameters, sets = list[inspect.Parameter](), {}
        for parameter in _parameters(function):
            if is_dataclass(holder := parameter.annotation) and callable(holder):
                parameters += (fields := _parameters(holder))
                sets[parameter.name] = holder, [field.name for field in fields]
            else:
                parameters.append(parameter)

        def callback(**given: Any) -> None:
            # Click gives a tuple for what may repeat.
            values = {n: list(x) or None if isinstance(x, tuple) else x for n, x in given.items()}
            for own, (holder, fields) in sets.items():
                values[own] = holder(**{field: values.pop(field) for field in fields})
            function(**values)

        built = kind(
            name or function.__name__,
            callback=callback,
            params=list(map(_for_click, parameters)),
            help=inspect.getdoc(function),
            epilog=f"\b\nExample: {example}",
        )
        built.arguments = {
            parameter.name: mark.keywords["help"]
            for parameter in parameters
            if isinstance(mark := get_args(parameter.annotation)[1], Argument)
        }
        return built

    return made


def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    return list(inspect.signature(function).parameters.values())


def _for_click(parameter: inspect.Parameter) -> click.Parameter:
    kind, mark = get_args(parameter.annotation)
    kind = get_args(kind)[0] if isinstance(kind, UnionType) else kind  # without its None
    several, keywords = get_origin(kind) is list, dict(mark.keywords)
    kind = get_args(kind)[0] if several else kind
    if limits := {name: keywords.pop(name) for name in ("min", "max") if name in keywords}:
        kind = (_Integer if kind is int else _Number)(**limits)
    if kind is bool:
        keywords["is_flag"] = True
    else:
        keywords["type"] = click.Path(readable=False, path_type=Path) if kind is Path else kind
    if parameter.default is parameter.empty:
        keywords["required"] = True
    elif parameter.default is not None or kind is bool:
        keywords["default"] = parameter.default
    if isinstance(mark, Argument):
        del keywords["help"]
        keywords.setdefault("required", False)
        return click.Argument([parameter.name], nargs=-1 if several else 1, **keywords)
    names = mark.names or ["--" + parameter.name.replace("_", "-")]
    keywords.setdefault("show_default", True)
    return click.Option([*names, parameter.name], multiple=several, **keywords)
