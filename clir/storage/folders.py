"""A folder that one writer at a time may change."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from clir.model import ClirError
from clir.storage.atomic import write_errors
from clir.storage.permissions import Permissions

LOCK = ".writing"  # an empty file, which only gives the system's lock a place
HARMLESS = {LOCK, ".gitkeep", ".DS_Store"}  # a folder with only these counts as empty


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold the folder's lock, which ends with its process.

    A missing folder is made, private to its owner, and is removed again if it stays empty.
    """
    from filelock import FileLock, Timeout

    created = not folder.exists()
    with write_errors(folder):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        writers = Permissions.of([folder]).mode & 0o022  # whoever may write there may lock it
        lock = FileLock(folder / LOCK, timeout=0, mode=0o600 | writers | writers << 1)
        try:
            lock.acquire()
        except Timeout:
            raise ClirError(
                "another process is writing to this index. Try again when it ends", folder
            ) from None
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):
            if created and {path.name for path in folder.iterdir()} <= {LOCK}:
                (folder / LOCK).unlink(missing_ok=True)
                folder.rmdir()
