"""Assembles the commands, and turns errors into messages."""

import logging
import sys
from importlib import import_module

import click

from clir.model import ClirError
from clir.runtime.interrupts import outside_kernels
from clir.runtime.progress import shown_by
from clir.terminal import NoteHandler, note, progress_bar

# The commands of each module. Only the one that is called gets loaded.
MODULES = {
    "demo": ["demo"],
    "indexing": ["index", "sync", "delete", "compact", "info", "check", "recover"],
    "searching": ["search", "translate"],
    "interactive": ["shell", "serve"],
    "running": ["run", "rerank", "fuse", "repeat"],
    "evaluating": ["eval", "compare"],
    "sweeping": ["sweep"],
    "aligning": ["align", "thesaurus"],
    "clustering": ["cluster"],
    "lexicons": ["lexicon"],
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in MODULES.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in (module for module, names in MODULES.items() if cmd_name in names):
            members = vars(import_module(f"clir.cli.{module}")).values()
            return next(m for m in members if isinstance(m, click.Command) and m.name == cmd_name)
        from difflib import get_close_matches

        for near in get_close_matches(cmd_name, self.list_commands(ctx), 1):
            ctx.fail(f"No such command {cmd_name!r}. Did you mean {near!r}?")
        return None


@click.group(
    cls=Commands,
    epilog="Example: clir demo",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="clir-search", message="clir %(version)s")
def commands() -> None:
    """Cross-language search: ask in one language, find documents in another."""


def run(arguments: list[str]) -> int:
    """Run one command line, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
    logger, handler = logging.getLogger("clir"), NoteHandler()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    logger.propagate = False
    try:
        with shown_by(progress_bar), outside_kernels():
            try:
                commands(arguments, prog_name="clir")
            finally:
                sys.stdout.flush()  # a full disk may only show now
    except BrokenPipeError:  # as in `clir search ... | head`, where nobody wants a message
        return 1
    except SystemExit as stop:
        return int(stop.code or 0)
    except ClirError as error:
        note(f"Error: {error}")
        return 1
    except OSError as error:
        note(f"Error: {ClirError(error.strerror or str(error), error.filename)}")
        return 1
    finally:
        logger.removeHandler(handler)
        logger.propagate = True
    return 0
