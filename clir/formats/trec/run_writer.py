"""Writes TREC run files."""

from collections.abc import Iterable

import numpy as np

from clir.formats.io.files import FilePath
from clir.formats.io.values import escape_id
from clir.formats.trec.run_kernel import LINE_ROOM, format_lines
from clir.model import ClirError, Ranking
from clir.storage.atomic import replacing
from clir.storage.outputs import OutputKind

MAX_SCORE = 1e15  # the kernel writes a score through a 64-bit integer
# The nine digits of a score tell our runs from other systems', which are somebody's input.
RUN = OutputKind("a run by clir", rb"\S+ Q0 \S+ 1 -?([\d.]{10}|0\.0*\d{9}|\d{9,}) \S+\n")


def write_run(path: FilePath, rankings: Iterable[tuple[str, Ranking]], name: str) -> None:
    """`rankings` pairs each topic's id, as it is to be written, with its ranking."""
    suffix = _array(f" {escape_id(name) or 'clir'}\n")
    with replacing(path) as file:
        for topic, ranking in rankings:
            if not ranking.ids:
                continue
            if not abs(ranking.scores).max() < MAX_SCORE:
                raise ClirError(f"topic {topic} has a score that is too large, or not a number")
            lines = "\n".join(ranking.ids)
            if " " in lines or not lines.isascii():
                # Ties follow the ids as written, which is how trec_eval will see them.
                ranking = Ranking(list(map(escape_id, ranking.ids)), ranking.scores).sorted()
                lines = "\n".join(ranking.ids)
            prefix, ids = _array(f"{topic} Q0 "), _array(lines + "\n")
            room = len(ids) + len(ranking.ids) * (len(prefix) + len(suffix) + LINE_ROOM)
            out = np.empty(room, np.uint8)
            scores = np.ascontiguousarray(ranking.scores, np.float32)
            file.write(out[: format_lines(prefix, ids, scores, suffix, out)].data)


def _array(text: str) -> np.ndarray:
    return np.frombuffer(bytearray(text, "utf-8", "replace"), np.uint8)
