"""Spares reading a file again that has only moved."""

from msgspec.structs import replace

from clir.formats.documents.folders import File, legible
from clir.formats.documents.source import words_of_name
from clir.model import Document


def relocated(document: Document, old_name: str, file: File) -> Document:
    """What reading `file` would give, if it is the file `old_name` moved, with the same suffix."""

    def moved(name: str) -> str:
        return file.name + f"/{name}".partition(f"/{old_name}")[2]

    id, scope = document.id, document.scope
    if scope and f"/{old_name}" in f"/{id}":
        id, scope = moved(id), file.scope
    elif scope:  # a row's own id, within its table
        scope = f"{file.scope}/{file.name}{scope.rpartition(f'/{old_name}')[2]}"
    metadata = dict(document.metadata)
    if metadata.get("folder") == old_name.rpartition("/")[0]:
        del metadata["folder"]
    if "/" in file.name:
        metadata.setdefault("folder", file.name.rpartition("/")[0])
    if str(metadata.get("parent")).startswith(old_name):
        metadata["parent"] = moved(metadata["parent"])
    keywords, old_words = document.keywords, words_of_name(old_name)
    if keywords.startswith(old_words):
        keywords = words_of_name(file.name) + keywords.removeprefix(old_words)
    source = legible(file.path)
    return replace(
        document, id=id, scope=scope, source=source, metadata=metadata, keywords=keywords
    )
