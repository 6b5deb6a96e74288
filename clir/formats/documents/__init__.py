"""Documents from files and folders, each file in its own format."""

from clir.formats.documents.archive import corpus_paths, read_corpus, read_documents
from clir.formats.documents.records import documents_from
from clir.formats.documents.source import ReadOptions

__all__ = ["ReadOptions", "corpus_paths", "documents_from", "read_corpus", "read_documents"]
