"""Who may read a file, carried over to the files that replace it or join it."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

UNCHANGED = -1  # as an owner or group: whichever the system gives a new file


class Permissions(NamedTuple):
    """The defaults make a file private to its owner."""

    mode: int = 0o600
    owner: int = UNCHANGED
    group: int = UNCHANGED

    @classmethod
    def of(cls, paths: Iterable[Path]) -> "Permissions":
        """What all of these files allow. If none exists, the defaults."""
        found = [path.stat() for path in paths if path.exists()]
        mode = 0o777
        for status in found:
            mode &= status.st_mode
        return cls(mode, found[0].st_uid, found[0].st_gid) if found else cls()

    def apply(self, path: Path) -> None:
        mode = self.mode
        if hasattr(os, "chown"):
            with suppress(OSError):  # only root can give a file away
                os.chown(path, self.owner, UNCHANGED)
            try:
                os.chown(path, UNCHANGED, self.group)
            except OSError:  # what one group was allowed must not pass to another
                mode &= ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
        with suppress(PermissionError):  # a FAT drive has no permissions to set
            path.chmod(mode)


def is_read_only(paths: Iterable[Path]) -> bool:
    """Whether any is marked so. Root could write all the same, but must not overrule the owner."""
    return not all(path.stat().st_mode & 0o222 for path in paths)
