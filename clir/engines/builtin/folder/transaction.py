"""One change to an index folder: it is committed whole, or leaves nothing behind.

A change takes a random id, makes the file `.ID.pending`, and starts the name of each file that it
writes with the id. To commit, it fills that file with the new manifest and renames it into place.

So a file is known to be litter in just two ways: its change is still pending, or the manifest
lists it as retired. Any other file that the manifest doesn't name is a stray. It was committed
once, by a manifest that has since been lost, and it is never deleted unasked.
"""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from clir.engines.builtin.folder.manifest import (
    DATA_FILE,
    FORMAT,
    NAME,
    Manifest,
    read_manifest,
    recovery_advice,
)
from clir.model import ClirError
from clir.storage.arrays import ArrayWriter, write_arrays
from clir.storage.atomic import replacing, sync_folder, write_errors
from clir.storage.folders import HARMLESS, locked
from clir.storage.permissions import Permissions

_PENDING = re.compile(r"\.[0-9a-f]{8}\.pending")
_PARTIAL = re.compile(rf"\.(manifest\.json|{DATA_FILE.pattern}|{_PENDING.pattern})\.\w+\.partial")


class Transaction:
    """New files get the permissions of those that are there. In a new index they are private."""

    def __init__(self, folder: Path, cleanup: ExitStack):
        self.folder, self._id = folder, os.urandom(4).hex()
        self.cleanup = cleanup  # closes the files that an error leaves half written
        self._pending = folder / _pending_name(self._id)
        self._permissions = Permissions.of(folder / name for name in [NAME, *data_files(folder)])
        with write_errors(folder):
            self._pending.touch(0o600)

    @contextmanager
    def create(self, suffix: str, kind: str, version: int) -> Iterator[ArrayWriter]:
        """A new array file, which has its own name in its `meta`."""
        name = f"{self._id}{os.urandom(4).hex()}.{suffix}"
        with write_arrays(self.folder / name, kind, version, permissions=self._permissions) as file:
            file.meta["name"] = name
            yield file

    def commit(self, manifest: Manifest) -> None:
        path = self.folder / NAME
        manifest.retired = sorted(set(data_files(self.folder)) - set(manifest.files))
        permissions = Permissions.of([path]) if path.exists() else self._permissions
        with replacing(self._pending, durable=True, permissions=permissions) as file:
            file.write(manifest.encode())
        with write_errors(path):
            self._pending.replace(path)
            sync_folder(self.folder)


@contextmanager
def transaction(folder: Path) -> Iterator[Transaction]:
    """Hold the folder's lock, and clear away litter before and after."""
    _refuse_foreign(folder)
    with locked(folder), ExitStack() as cleanup:
        _sweep(folder)
        cleanup.callback(_sweep, folder)
        yield Transaction(folder, cleanup)


def data_files(folder: Path) -> list[str]:
    return list(filter(DATA_FILE.fullmatch, _names(folder)))


def refuse_strays(folder: Path, manifest: Manifest) -> None:
    names = set(_names(folder))
    unnamed = set(filter(DATA_FILE.fullmatch, names)) - {*manifest.files, *manifest.retired}
    if any(_pending_name(name) not in names for name in unnamed):
        cause = "is older than the files beside it" if NAME in names else "is missing"
        raise ClirError(f"its {NAME} {cause}. {recovery_advice(folder)}", folder)


def _refuse_foreign(folder: Path) -> None:
    if not folder.exists():
        return
    if folder.is_dir():
        names = set(_names(folder)) - HARMLESS
        if data_files(folder) or all(_PENDING.fullmatch(n) or _PARTIAL.fullmatch(n) for n in names):
            return
        if NAME in names and FORMAT.encode() in (folder / NAME).read_bytes():
            return
    raise ClirError("this exists and is not a clir index. Give a new or empty folder", folder)


def _sweep(folder: Path) -> None:
    with suppress(ClirError, OSError):  # with a damaged manifest, nothing is known to be litter
        names = _names(folder)
        manifest = read_manifest(folder) if NAME in names else Manifest()
        for name in set(data_files(folder)) - set(manifest.files):
            if name in manifest.retired or _pending_name(name) in names:
                (folder / name).unlink()
        for name in names:  # last, since a pending file is what marks the others as litter
            if _PARTIAL.fullmatch(name) or _PENDING.fullmatch(name):
                (folder / name).unlink()


def _pending_name(file: str) -> str:
    return f".{file[:8]}.pending"


def _names(folder: Path) -> list[str]:
    try:
        return sorted(path.name for path in folder.iterdir())
    except OSError as error:
        raise ClirError(f"cannot read this folder: {error.strerror}", folder) from error
