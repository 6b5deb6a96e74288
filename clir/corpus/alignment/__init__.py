"""Finding the documents of two languages that tell the same story."""

from clir.corpus.alignment.aligner import Aligner, align
from clir.corpus.alignment.options import AlignOptions

__all__ = ["AlignOptions", "Aligner", "align"]
