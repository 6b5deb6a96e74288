"""`clir lexicon`: the languages that `auto` and `wordnet` can translate."""

from typing import Annotated

import click

from clir.cli.signatures import Argument, command
from clir.terminal import note, print_table


@command("clir lexicon add fi he")
def add(
    languages: Annotated[list[str], Argument(metavar="LANG...", help="Such as fi or Finnish.")],
) -> None:
    """Compile a language of the Open Multilingual Wordnet. NLTK downloads it, or set NLTK_DATA.

    A language that has a table needs this only for -t wordnet and --classic.
    """
    from clir.languages.codes import language_code, language_name
    from clir.translation.compiling.languages import add_language

    for language in [language_code(name) for name in languages]:
        added = add_language(language)
        note(f"{language_name(language)} is ready: {added.size:,} words in {added.path}")
        for credit in added.credits:
            note(f"  from {credit}")


@command("clir lexicon list", "list")
def list_lexicons() -> None:
    """Show the installed languages. Any two of them form a pair."""
    from clir.languages.codes import language_name
    from clir.translation.lexicon import lexicon_path, open_lexicon
    from clir.translation.meanings import translatable_languages
    from clir.translation.table import shipped_table

    rows = []
    for language in translatable_languages():
        sizes, credits = ["", ""], []
        if table := shipped_table(language):
            sizes[0] = f"{table.file.meta['entries'][0]:,}"
        if lexicon_path(language):
            lexicon = open_lexicon(language)
            sizes[1], credits = f"{lexicon.size:,}", lexicon.credits
        sources = "; ".join({credit.partition(",")[0]: None for credit in credits})
        rows.append([language, language_name(language), *sizes, sources])
    print_table(["code", "language", "table", "wordnet", "wordnet's sources"], rows)


lexicon = click.Group(
    "lexicon",
    [add, list_lexicons],
    help="Add languages to translate, or list them.",
    epilog="Example: clir lexicon add fi",
)
