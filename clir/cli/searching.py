"""clir search, clir translate"""

import os
import re
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from clir.cli import options as o
from clir.cli.groups import Narrowing, Opening, Ranking, Translating
from clir.cli.sessions import Reading, open_session
from clir.cli.signatures import Argument, Command, Option, command
from clir.model import ClirError
from clir.terminal import note, print_json


def _as_typed(_: object, __: object, query: str) -> str:
    """Decodes what a terminal in another encoding sent, which Python keeps as surrogates."""
    if re.search("[\udc80-\udcff]", query):
        from clir.formats.io.text import as_text

        query = as_text(os.fsencode(query), "the query")
    return query.strip()


QueryArgument = Annotated[
    str,
    Argument(metavar="QUERY", callback=_as_typed, help="What to search for, in quotes."),
]


class QueryCommand(Command):
    """Takes "-huelga tren" for a query, and not for the option -h."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        option = re.compile(
            r"--|-[a-z]?$|-k-?\d+$|-[\d.]+$|-t(auto$|none$|wordnet$|cognates$|model$|\w+:)"
        )
        shielded = [
            f" {word}" if word.startswith("-") and not option.match(word) else word for word in args
        ]
        return super().parse_args(ctx, shielded)


@command('clir search indexes/demo-en "subida del paro" --from es', kind=QueryCommand)
def search(
    index: o.IndexArgument,
    query: QueryArgument,
    *,
    translating: Translating,
    k: Annotated[
        int | None,
        Option("-k", min=1, help="How many results.", show_default="10, or 30 with --cluster"),
    ] = None,
    explain: Annotated[
        bool, Option("--explain", help="Show each translation's weight, and each score's parts.")
    ] = False,
    cluster: Annotated[bool, Option("--cluster", help="Group the results by subject.")] = False,
    narrowing: Narrowing,
    count: Annotated[
        list[str] | None,
        Option(metavar="FIELD", help="Count the matches by a field, such as lang, type or year."),
    ] = None,
    reading: Reading,
    json: o.Json = False,
    csv: Annotated[
        Path | None, Option(metavar="FILE", help="Also write the results as a spreadsheet.")
    ] = None,
    force: o.Force = False,
    ranking: Ranking,
    opening: Opening,
) -> None:
    """Search an index, and show the translation and the best documents."""
    from clir.interaction.session import CLUSTERED
    from clir.shell.display import print_answer, print_counts, print_note

    settings = translating.settings() | narrowing.settings() | ranking.settings()
    session = open_session(index, opening, settings, reading)
    answer = session.ask(
        query, k or (CLUSTERED if cluster else 10), 0, explain, cluster, count or ()
    )
    if csv:
        session.export(answer, csv, force)
    if json:
        print_json(asdict(answer))
        print_note(answer)
    else:
        print_answer(answer, explain)
        print_counts(answer, count or ())


@command('clir translate "subida del paro" --from es --to en', kind=QueryCommand)
def translate(
    query: QueryArgument,
    *,
    target: Annotated[
        str | None, Option("--to", metavar="LANG", help="The language to translate into.")
    ] = None,
    index: Annotated[
        str | None,
        Option("--index", metavar="INDEX", help="Translate as a search of this index would."),
    ] = None,
    translating: Translating,
    json: o.Json = False,
    opening: Opening,
) -> None:
    """Show a query's translation: for each word, weighted alternatives."""
    from clir.interaction.interpreting import interpretation
    from clir.languages.codes import language_code
    from clir.search.settings import Settings
    from clir.search.translating import translate_alone
    from clir.shell.display import print_suggestion, print_translation

    if index:
        session = open_session(index, opening, translating.settings(), Reading())
        if target and session.index.languages != [language_code(target)]:
            raise ClirError("--to is not this index's language. Give either --to or --index")
        found = session.interpret(query)
    elif target:
        settings = Settings(**translating.settings())
        found = interpretation(translate_alone(query, target, settings))
    else:
        raise ClirError("say what to translate into: --to LANG or --index INDEX")
    if json:
        print_json(asdict(found))
    else:
        print_translation(found, weights=True)
        print_suggestion(found)
    if not found.groups:
        note("The query is empty, or holds only stop words and punctuation.")
