"""clir demo"""

from pathlib import Path
from typing import Annotated

from clir.cli.signatures import Argument, command
from clir.terminal import print_table, printable


@command("clir demo")
def demo(
    folder: Annotated[Path, Argument(help="Where to put the sample and its indexes.")] = Path(),
) -> None:
    """Index a small sample, search it in Spanish, and compare the translators."""
    from clir.experiments.compiling import compiling_ahead
    from clir.experiments.demo import QUERY, compare_translators, set_up
    from clir.interaction.session import Session
    from clir.shell.display import print_answer

    with compiling_ahead():
        index, location = set_up(folder), printable(str(folder / "indexes/demo-en"))
        print(f'\n$ clir search {location} "{QUERY}" --from es -k 3\n')
        print_answer(Session(index, {"source": "es"}).ask(QUERY, k=3))
        runs = compare_translators(index, folder)
    print_table(
        ["Translator", "MAP"], runs.items(), "\n20 Spanish topics on the English stories:\n"
    )
    print("\nThe sample is fictional and model-written, and is no benchmark.")
    print(f"Next: clir shell {location} --from es")
