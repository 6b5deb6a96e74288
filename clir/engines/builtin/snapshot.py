"""An index folder, open for reading."""

from pathlib import Path

from clir.analysis.analyzer import Analyzer
from clir.engines.builtin.engine import BuiltinEngine
from clir.engines.builtin.manifest import read_manifest, stamp
from clir.engines.builtin.segment import Segment
from clir.model import ClirError


class Snapshot:
    """The index as one commit left it. It stays readable whatever writers do afterwards."""

    def __init__(self, folder: Path):
        self.folder = folder
        while True:
            self._stamp = stamp(folder)
            self.manifest = read_manifest(folder)
            try:
                self.segments = [Segment.open(folder, entry) for entry in self.manifest.segments]
                break
            except ClirError:
                if self.is_current():  # otherwise a writer removed the segment under us
                    raise
        entries = list(zip(self.manifest.segments, self.segments, strict=True))
        self.engines = [
            BuiltinEngine(
                Analyzer(language, stop_words),
                [segment for entry, segment in entries if entry.language == language],
                self.manifest.embedding_model,
            )
            for language, stop_words in sorted(self.manifest.stop_words.items())
        ]

    def is_current(self) -> bool:
        return stamp(self.folder) == self._stamp
