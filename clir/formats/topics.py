"""Topics."""

from collections.abc import Sequence

from clir.formats.files import FilePath
from clir.formats.tables import read_rows
from clir.model import Topic


def read_topics(
    path: FilePath, fields: Sequence[str] = ("title", "desc"), encoding: str | None = None
) -> list[Topic]:
    return [Topic.of(" ".join(cells[1:]), cells[0]) for _, cells in read_rows(path, encoding)]
