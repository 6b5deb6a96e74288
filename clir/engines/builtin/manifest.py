"""The one mutable file of an index. Replacing it is what commits a change."""

import json
from pathlib import Path

import msgspec
from xxhash import xxh3_64_hexdigest

from clir.analysis import analyzer
from clir.model import ClirError
from clir.storage.atomic import replacing

NAME = "manifest.json"
FORMAT = "clir index"
VERSION = 1


class SegmentEntry(msgspec.Struct):
    file: str
    language: str
    documents: int
    deleted: list[int] = []


class Manifest(msgspec.Struct):
    format: str = FORMAT
    version: int = VERSION
    analyzer: int = analyzer.VERSION
    embedding_model: str | None = None
    segments: list[SegmentEntry] = []
    stop_words: dict[str, list[str]] = {}  # by language; an index keeps the list it was built with
    checksum: str = ""

    def digest(self) -> str:
        return xxh3_64_hexdigest(msgspec.json.encode(msgspec.structs.replace(self, checksum="")))

    def write(self, folder: Path) -> None:
        self.checksum = self.digest()
        with replacing(folder / NAME, durable=True) as file:
            file.write(msgspec.json.encode(self))


def read_manifest(folder: Path) -> Manifest:
    path = folder / NAME
    if not path.is_file():
        if any(folder.glob("*.toc")):
            raise ClirError(
                "this looks like a Whoosh index, which can run code when it is opened. "
                "If you trust it, add --engine whoosh",
                folder,
            )
        cause = "this is not a clir index" if folder.exists() else "there is no such index"
        raise ClirError(f"{cause}. Build one with: clir index INDEX FILE --lang LANG", folder)
    damaged = ClirError("this is damaged, or is not the manifest of a clir index", path)
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != FORMAT:
            raise damaged
        if stored["version"] > VERSION or stored["analyzer"] > analyzer.VERSION:
            raise ClirError(
                f"this index has format version {stored['version']} and analyser version "
                f"{stored['analyzer']}; this clir reads up to {VERSION} and {analyzer.VERSION}. "
                "Upgrade clir",
                folder,
            )
        manifest = msgspec.convert(stored, Manifest)
    except (ValueError, KeyError, TypeError, RecursionError, msgspec.ValidationError):
        raise damaged from None
    if manifest.checksum != manifest.digest():
        raise damaged
    return manifest


def stamp(folder: Path) -> tuple[int, int, int] | None:
    """A value that changes with every commit."""
    try:
        status = (folder / NAME).stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
