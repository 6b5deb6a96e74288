"""Documents from files and folders, each file in its own format."""

from clir.formats.documents.archive import read_corpus, read_documents
from clir.formats.documents.options import ReadOptions

__all__ = ["ReadOptions", "read_corpus", "read_documents"]
