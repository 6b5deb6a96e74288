"""A file's bytes, unpacked if it is compressed."""

from collections.abc import Generator, Iterable
from importlib import import_module
from os import PathLike

from clir.formats import limits
from clir.model import ClirError

FilePath = str | PathLike[str]

CHUNK_BYTES = 1 << 18  # small enough to stay in the processor's cache
PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
_UNPACKERS = {
    b"\x1f\x8b": "isal.igzip",
    b"BZh91AY&SY": "bz2",
    b"\xfd7zXZ\x00": "lzma",
}


def read_chunks(path: FilePath) -> Generator[bytes, None, None]:
    """Read once from start to end, so that a pipe will do."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (a Path costs more than a small file does)
            start = file.peek(10)
            module = next((m for magic, m in _UNPACKERS.items() if start.startswith(magic)), None)
            if module is None:
                yield from iter(lambda: file.read(CHUNK_BYTES), b"")
                return
            unpacked = import_module(module).open(file)
            size = 0
            while chunk := unpacked.read(CHUNK_BYTES):
                size += len(chunk)
                yield chunk
    except OSError as error:
        raise ClirError(f"cannot read this file: {error.strerror or error}", path) from error


def join_chunks(chunks: Iterable[bytes], path: FilePath) -> bytes:
    whole = bytearray()
    for chunk in chunks:
        whole += chunk
        if len(whole) > limits.MAX_BYTES:
            raise limits.too_large("this file", path)
    return bytes(whole)
