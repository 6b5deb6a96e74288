"""From a typed line to a command and its words."""

import re
import shutil
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from inspect import signature
from typing import Any, NamedTuple

from clir.model import ClirError


class Command(NamedTuple):
    usage: str
    action: Callable[..., None]


COMMANDS: dict[str, Command] = {}
ALIASES = {"t": "translator", "n": "next", "p": "previous", "q": "quit", "exit": "quit"}
ALIASES |= {"m": "match", "?": "help", "": "help"}

# A backslash is text, as in a Windows path, and so is an apostrophe inside a word.
_QUOTED = re.compile(r""""([^"]*)"|(?<![^\s:])'([^']*)'(?!\S)""")
_WORD = re.compile(rf"(?:{_QUOTED.pattern}|\S)+")


def command(usage: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """The function's parameters are the command's words, and its docstring is the help."""

    def register(action: Callable[..., None]) -> Callable[..., None]:
        COMMANDS[usage.split()[0]] = Command(f":{usage}", action)
        return action

    return register


def parse_command(text: str) -> tuple[Callable[..., None], list[str]]:
    name, _, rest = text.strip().replace("\t", " ").partition(" ")
    usage, action = _find(name.lower())
    program_at = r"^(\w{2,3}:)?" if "COMMAND" in usage else r"(?<!\S)cmd:"
    words = _words(rest.strip(), program_at)
    if "--force" in usage and "--force" in words:
        action, words = partial(action, force=True), [word for word in words if word != "--force"]
    try:
        signature(action).bind("shell", *words)
    except TypeError:
        raise ClirError(f"write it as {usage}") from None
    return action, words


def _words(text: str, program_at: str) -> list[str]:
    """Quotes join words. A program's command line needs none: it is the rest, as it was typed."""
    if text and (mark := re.search(program_at, text)):
        quoted = _QUOTED.match(text, mark.end())
        if not quoted or shutil.which(quoted[0][1:-1]):  # quotes round a path belong to the command
            return [*_words(text[: mark.start()], program_at), text[mark.start() :]]
    return [_QUOTED.sub(r"\1\2", word[0]) for word in _WORD.finditer(text)]


def _find(name: str) -> Command:
    """The command of that name, or the only one that begins so."""
    name = ALIASES.get(name, name)
    begun = [other for other in COMMANDS if other.startswith(name)]
    if name in COMMANDS or len(begun) == 1:
        return COMMANDS.get(name) or COMMANDS[begun[0]]
    close = " or ".join(f":{other}" for other in begun or get_close_matches(name, COMMANDS, 2))
    advice = f"Did you mean {close}?" if close else ":help lists the commands"
    raise ClirError(f"unknown command :{name}. {advice}")


def choice(text: str, *words: str) -> str:
    """The only one of the words that begins so."""
    if len(begun := [word for word in words if word.startswith(text.lower())]) != 1:
        raise ClirError(f"write {' or '.join(words)}, not {text!r}")
    return begun[0]


def number(text: str, kind: Callable[[str], Any], least: int = 1, most: int = 10_000) -> Any:
    """A decimal comma is read as a point."""
    try:
        if least <= (value := kind(text.replace(",", "."))) <= most:
            return value
    except ValueError:
        pass
    raise ClirError(f"{text!r} is not a number from {least} to {most:,}")
