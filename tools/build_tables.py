"""Rebuild the shipped translation tables. clir/translation/tables/README.md says what it needs.

python tools/build_tables.py                      all of them
python tools/build_tables.py de --without wordnets --output FOLDER
python tools/build_tables.py es --fit es-en.tsv en-es.tsv
"""

import argparse
from pathlib import Path

from tables import evidence, fitting, pooling, writing

LANGUAGES = "ar ca cs de el es fa fr hi id it ja ko nl pl pt ro ru sv th tr uk vi zh"
SHIPPED = Path(__file__).parents[1] / "clir/translation/tables"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("languages", nargs="*", default=LANGUAGES.split())
    parser.add_argument("--output", type=Path, default=SHIPPED)
    parser.add_argument(
        "--without",
        action="append",
        default=[],
        choices=[*evidence.SOURCES, *pooling.MODELS],
        help="also write, in a folder of this name, tables that lack this source",
    )
    parser.add_argument(
        "--fit",
        nargs=2,
        type=Path,
        metavar="FILE",
        help="first fit the weights to the first language's alignments, into English and out of it",
    )
    given = parser.parse_args()
    for language in given.languages:
        found = evidence.gather(language)
        if given.fit and language == given.languages[0]:
            fitting.fit(found, *given.fit)
        path = given.output / f"{language}.table"
        writing.write(path, found)
        print(f"{path}: {path.stat().st_size / 1e6:.1f} MB", flush=True)
        for name in given.without:
            lacking = pooling.without(found, pooling.MODELS.get(name, [name]))
            writing.write(given.output / f"without-{name}" / path.name, lacking)


if __name__ == "__main__":
    main()
