"""Documents from files and folders, each file in its own format.

`folders` lists the files, and `reading` goes through them, with the help of `workers`. For each,
`recognition` tells the format, and `dispatch` calls that one of the `readers`. Formats whose
records have named fields share `fields`, `records` and `cells`.
"""

from clir.formats.documents.corpora import corpus_paths, read_corpus
from clir.formats.documents.folders import File, list_files
from clir.formats.documents.reading import (
    Reading,
    installed_readers,
    read_documents,
    read_files,
)
from clir.formats.documents.records import documents_from
from clir.formats.documents.relocating import relocated
from clir.formats.documents.skipping import Reason, Skipped
from clir.formats.documents.source import ReadOptions

__all__ = [
    "File",
    "ReadOptions",
    "Reading",
    "Reason",
    "Skipped",
    "corpus_paths",
    "documents_from",
    "installed_readers",
    "list_files",
    "read_corpus",
    "read_documents",
    "read_files",
    "relocated",
]
