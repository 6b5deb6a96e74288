"""What the commands that take a corpus of several languages share."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from clir.cli.reading import ReadingFiles
from clir.cli.signatures import Option
from clir.model import ClirError, Document
from clir.translation.spec import Spec

Dates = Annotated[bool, Option("--dates/--no-dates", help="Use the documents' dates.")]
Gold = Annotated[Path | None, Option(metavar="GROUPS", help="The right groups, to score against.")]
GroupsOutput = Annotated[
    Path | None, Option("-o", "--output", metavar="GROUPS", help="Write `id TAB group` here.")
]


def corpus_documents(corpus: list[str], reading: ReadingFiles) -> dict[str, Iterable[Document]]:
    """A stream for each language, so that the texts are never all in memory."""
    from clir.formats.documents.corpora import corpus_paths, kept_apart

    paths = corpus_paths(corpus)
    files = Counter(file for own in paths.values() for file in {Path(p).resolve() for p in own})
    if twice := [file for file, languages in files.items() if languages > 1]:
        raise ClirError("this is given under two languages. Give each its own documents", twice[0])
    return {language: kept_apart(own, reading.options()) for language, own in paths.items()}


def corpus_files(corpus: list[str], translators: list[str] | None) -> list[str | Path]:
    """What a command on this corpus reads, and so no output may replace."""
    from clir.formats.documents.corpora import corpus_paths

    files = [file for spec in translators or () for file in Spec.parse(spec).files]
    return [*files, *(path for own in corpus_paths(corpus).values() for path in own)]
