"""clir shell, clir serve"""

import shutil
import sys
from typing import Annotated

from clir.cli import options as o
from clir.cli.groups import Narrowing, Opening, Ranking, Translating
from clir.cli.sessions import Reading, open_session
from clir.cli.signatures import Option, command
from clir.model import require


@command("clir shell indexes/demo-en --from es")
def shell(
    index: o.IndexArgument,
    *,
    translating: Translating,
    k: Annotated[
        int | None, Option("-k", min=1, help="Results on a page.", show_default="what fits")
    ] = None,
    narrowing: Narrowing,
    reading: Reading,
    ranking: Ranking,
    opening: Opening,
) -> None:
    """Search interactively: see the translation, correct it, and read the results."""
    from clir.shell.prompt import converse
    from clir.shell.state import Shell

    settings = translating.settings() | narrowing.settings() | ranking.settings()
    session = open_session(index, opening, settings, reading)
    session.warm_up()
    fitting = max((shutil.get_terminal_size().lines - 8) // 6, 3) if sys.stdout.isatty() else 10
    converse(Shell(session, k or fitting))


@command("clir serve indexes/demo-en --from es")
def serve(
    index: o.IndexArgument,
    *,
    host: Annotated[str, Option(help="The address to listen on. There is no login.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    translating: Translating,
    narrowing: Narrowing,
    reading: Reading,
    ranking: Ranking,
    opening: Opening,
) -> None:
    """Serve a search page and a JSON API. Requests choose among the translators given with -t."""
    server = require("clir.web.server", "web")
    settings = translating.settings() | narrowing.settings() | ranking.settings()
    session = open_session(index, opening, settings, reading)
    server.serve(session, host, port)
