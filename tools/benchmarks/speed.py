"""Times clir beside its peers, and prints Markdown tables. Run it on a quiet Linux machine."""

import argparse
import tempfile
from pathlib import Path

import headline
import wide

SECTIONS = {
    "indexing": headline.indexing,
    "queries": headline.queries,
    "start-up": headline.start_up,
    "run": headline.whole_run,
    "defaults": headline.defaults,
    "inputs": wide.inputs,
    "scale": wide.scale,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speed", type=Path, help="the speed corpus and its queries")
    parser.add_argument("data", type=Path, help="the test collections")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--work", type=Path, help="keep the indexes here, for the next time")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        work = arguments.work or Path(temporary)
        work.mkdir(exist_ok=True)
        for name in arguments.only:
            SECTIONS[name](arguments.speed, arguments.data, work)


if __name__ == "__main__":
    main()
