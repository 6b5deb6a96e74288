"""The shell's commands. Each takes the shell, and then the words that were typed after it."""

from pathlib import Path

from clir.interaction.aids import Aids
from clir.interaction.counting import conditions
from clir.interaction.exporting import add_to_glossary
from clir.interaction.session import CLUSTERED
from clir.languages.codes import language_code
from clir.model import ClirError
from clir.shell import display
from clir.shell.parsing import COMMANDS, choice, command, number, parse_command
from clir.shell.state import Shell
from clir.terminal import note, print_table

OPERATORS = [
    ('"monedas de oro"', "Only documents with this phrase, in translation."),
    ("+huelga  -tren", "Only documents with, or without, a translation of the word."),
    ('=Real  ="Real Madrid"', "Search for this as it is, untranslated."),
    ("date:2024-05", "Only documents of that year, month or day."),
    ("date:[2024-01 to 2024-06]", "Only documents in that range. An end may be left out."),
    ("lang:en  type:pdf  folder:2024", "Only such documents. Any other field works too."),
    ("+huelga OR paro", "Only documents with either."),
]


def execute(shell: Shell, line: str) -> None:
    """Carry out a line: a command, a query, or nothing, which asks for more."""
    if not (line := line.strip()):
        shell.go_on()
    elif line.startswith(":"):
        action, words = parse_command(line[1:])
        action(shell, *words)
    else:
        shell.ask(line)


@command("next")
def next_page(shell: Shell) -> None:
    """The next page of results. Enter does the same."""
    if not shell.last.more:
        raise ClirError("there are no more results")
    shell.next_page()


@command("previous")
def previous_page(shell: Shell) -> None:
    """The page before."""
    shell.ask(shell.last.query, max(shell.offset - shell.k, 0), translation=False)


@command("show RANK|ID")
def show(shell: Shell, *name: str) -> None:
    """Read a document, from its best passage."""
    shell.show(" ".join(name) or "1")


@command("match [next|previous]")
def match(shell: Shell, direction: str = "next") -> None:
    """Go to the next or previous match in the open document."""
    shell.reading.to_match(forwards=choice(direction, "next", "previous") == "next")


@command("page NUMBER")
def page(shell: Shell, value: str) -> None:
    """Go to a page of the open document."""
    shell.reading.to_page(number(value, int, most=1_000_000))


@command("where [FIELD=VALUE...]")
def where(shell: Shell, *given: str) -> None:
    """Keep to documents with these values. Alone, it lifts the filters."""
    shell.adopt(shell.session.but(where=conditions(given)))


@command("count [FIELD...]")
def count(shell: Shell, *fields: str) -> None:
    """How many of the matches have each language, type, folder, year or other field."""
    answer = shell.session.ask(shell.last.query, 1, count=fields)
    display.print_counts(answer, fields or [name for name, found in answer.facets.items() if found])


@command("sort relevance|newest|oldest")
def sort(shell: Shell, order: str) -> None:
    """The order of the results."""
    shell.adopt(shell.session.but(sort=choice(order, "relevance", "newest", "oldest")))


@command("passages on|off")
def passages(shell: Shell, state: str) -> None:
    """Make each passage a result."""
    shell.adopt(shell.session.but(passages=choice(state, "on", "off") == "on"))


@command("feedback on|off")
def feedback(shell: Shell, state: str) -> None:
    """Use related words from the best documents."""
    shell.adopt(shell.session.with_feedback(choice(state, "on", "off") == "on"))


@command("explain [RANK]")
def explain(shell: Shell, rank: str = "1") -> None:
    """The translations' weights, and what each word added to a score."""
    answer = shell.ranked(number(rank, int), explain=True)
    if not answer.results:
        raise ClirError(f"there is no result {rank}")
    display.print_answer(answer, explain=True)


@command("cluster [N]")
def cluster(shell: Shell, count: str = str(CLUSTERED)) -> None:
    """Group the best N results by subject."""
    shell.answer = shell.session.ask(shell.last.query, number(count, int), cluster=True)
    shell.offset, shell.pager = 0, None
    display.print_clusters(shell.answer)


@command("compare SPEC...")
def compare(shell: Shell, *specs: str) -> None:
    """Translators side by side: their translations, then their results."""
    session = shell.session.but(source=shell.source)
    display.print_comparison(session.compare(shell.last.query, specs, shell.k))


@command("pin WORD TRANSLATION...")
def pin(shell: Shell, word: str, translation: str, *more: str) -> None:
    """Search for a word only as these. Put a phrase in quotes."""
    _correct(shell, word, [translation, *more], pinned=True)


@command("ban WORD TRANSLATION...")
def ban(shell: Shell, word: str, translation: str, *more: str) -> None:
    """Never search for a word as these."""
    _correct(shell, word, [translation, *more], pinned=False)


@command("reset [WORD]")
def reset(shell: Shell, word: str = "") -> None:
    """Forget the corrections of a word, or all."""
    shell.adopt(shell.session.without_corrections(word))


@command("save FILE [LANG] [--force]")
def save(shell: Shell, file: str, language: str = "", *, force: bool = False) -> None:
    """Add the corrections to a glossary, for -t dict:FILE."""
    entries = shell.session.glossary(language, shell.source)
    add_to_glossary(entries, Path(file).expanduser(), force)
    note(f"Saved {', '.join(entries)}. Next time, use: -t auto -t dict:{file}")


@command("gloss [on|off]")
def gloss(shell: Shell, state: str = "") -> None:
    """Give each word's meaning in your language."""
    wanted = choice(state, "on", "off") == "on" if state else not shell.session.aids.gloss
    shell.adopt(shell.session.with_aids(Aids(wanted)), shell.offset)


@command("mt [LANG:]COMMAND|model|off")
def mt(shell: Shell, program: str) -> None:
    """Translate what is shown with a local program or model."""
    if program == "off":
        gloss(shell, "off")
    else:
        shell.adopt(shell.session.with_machine(program, shell.source), shell.offset)


@command("export FILE [--force]")
def export(shell: Shell, file: str, *, force: bool = False) -> None:
    """Write the results so far as CSV."""
    count = max(shell.offset + len(shell.last.results), 1)
    answer = shell.session.ask(shell.last.query, count, cluster=bool(shell.last.clusters))
    shell.session.export(answer, Path(file).expanduser(), force)
    note(f"Wrote {len(answer.results)} results to {file}.")


@command("from LANG|auto")
def set_source(shell: Shell, language: str) -> None:
    """The queries' language."""
    shell.adopt(shell.session.but(source="auto" if language == "auto" else language_code(language)))


@command("translator SPEC...")
def set_translator(shell: Shell, spec: str, *more: str) -> None:
    """The translators to combine, as for -t."""
    shell.adopt(shell.session.with_translators([spec, *more]))


@command("cutoff NUMBER|off")
def set_cutoff(shell: Shell, value: str) -> None:
    """The least similarity of a thesaurus's translations."""
    shell.adopt(shell.session.but(cutoff=None if value == "off" else number(value, float, 0, 1)))


@command("k NUMBER")
def set_k(shell: Shell, value: str) -> None:
    """How many results a page holds."""
    shell.k = number(value, int)
    shell.adopt(shell.session)


@command("settings")
def settings(shell: Shell) -> None:
    """The index, the settings and the corrections."""
    display.print_settings(shell.session, shell.k)


@command("help")
def list_commands(shell: Shell) -> None:
    """This list."""
    print_table(["command", ""], [(usage, f.__doc__) for usage, f in COMMANDS.values()])
    print()
    print_table(["in a query", ""], OPERATORS)


@command("quit")
def leave(shell: Shell) -> None:
    """Leave. Ctrl-D does the same, and Ctrl-C cancels a query."""
    raise EOFError


def _correct(shell: Shell, word: str, translations: list[str], pinned: bool) -> None:
    session = shell.session.but()  # a copy, kept only if the query then works
    for translation in translations:
        session.correct(word, translation.rstrip(","), shell.source, pinned)
    shell.adopt(session)
