"""A built-in engine over a few documents, with no files."""

from collections.abc import Sequence

from clir.analysis.analyzer import Analyzer
from clir.engines.builtin.engine import BuiltinEngine
from clir.engines.builtin.segment import KIND, VERSION, Segment
from clir.engines.builtin.segment_builder import SegmentBuilder
from clir.model import Document
from clir.storage.arrays import ArrayWriter, in_memory


def memory_engine(documents: Sequence[Document], analyzer: Analyzer) -> BuiltinEngine:
    """Lets an engine that keeps no word order find `occurrences` in the documents it returned."""
    if not documents:
        return BuiltinEngine(analyzer, [])

    def fill(file: ArrayWriter) -> None:
        builder = SegmentBuilder(file, analyzer, threads=1)
        builder.add(documents)
        builder.finish()

    return BuiltinEngine(analyzer, [Segment(in_memory(KIND, VERSION, fill))])
