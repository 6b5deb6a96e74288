"""From a typed line to a command and its words."""

import shlex
from collections.abc import Callable
from difflib import get_close_matches
from inspect import signature
from typing import Any, NamedTuple

from clir.model import ClirError


class Command(NamedTuple):
    usage: str
    action: Callable[..., None]


COMMANDS: dict[str, Command] = {}
ALIASES = {
    "t": "translator",
    "n": "next",
    "p": "previous",
    "q": "quit",
    "exit": "quit",
    "?": "help",
}


def command(usage: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """The method's parameters are the command's words, and its docstring is the help."""

    def register(action: Callable[..., None]) -> Callable[..., None]:
        COMMANDS[usage.split()[0]] = Command(f":{usage}", action)
        return action

    return register


def parse_command(text: str) -> tuple[Callable[..., None], list[str]]:
    name, *words = _words(text) or ["help"]
    usage, action = _find(name.lower())
    try:
        signature(action).bind("self", *words)
    except TypeError:
        raise ClirError(f"write it as {usage}") from None
    return action, words


def _words(text: str) -> list[str]:
    """Split as a shell would, but `cmd:` needs no quotes, and an apostrophe no mate."""
    before, cmd, program = text.partition(" cmd:")
    if cmd and not program.startswith(("'", '"')):
        return [*_words(before), f"cmd:{program}"]
    try:
        return shlex.split(text)
    except ValueError:
        return text.split()


def _find(name: str) -> Command:
    """The command of that name, or the only one that begins so."""
    name = ALIASES.get(name, name)
    begun = [other for other in COMMANDS if other.startswith(name)]
    if name in COMMANDS or len(begun) == 1:
        return COMMANDS.get(name) or COMMANDS[begun[0]]
    close = " or ".join(f":{other}" for other in begun or get_close_matches(name, COMMANDS, 2))
    advice = f"Did you mean {close}?" if close else ":help lists the commands"
    raise ClirError(f"unknown command :{name}. {advice}")


def number(text: str, kind: Callable[[str], Any], least: int = 1, most: int = 10_000) -> Any:
    try:
        if least <= (value := kind(text.replace(",", "."))) <= most:
            return value
    except ValueError:
        pass
    raise ClirError(f"{text!r} is not a number from {least} to {most:,}")
