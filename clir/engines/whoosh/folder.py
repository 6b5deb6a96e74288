"""A Whoosh folder, open for writing: its lock, its files' permissions, and which files are litter.

Whoosh deletes every segment that a new commit doesn't name. That would destroy documents if the
table of contents were lost, or restored from an older copy. So a segment counts as litter only if
a writer marked it as pending, or a commit retired it. Any other is a stray, and stops all writes.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from clir.engines.whoosh.library import whoosh
from clir.engines.whoosh.snapshot import USUAL_NAME, commits
from clir.model import ClirError
from clir.storage import folders
from clir.storage.permissions import Permissions

_OF_A_NEW_INDEX = re.compile(rf"{USUAL_NAME}_WRITELOCK|_{USUAL_NAME}_0\.toc.*")


class Storage(whoosh.filedb.filestore.FileStorage):
    """New files get the permissions of those that are there. In a new index they are private."""

    def __init__(self, folder: Path):
        super().__init__(str(folder))
        self._permissions = Permissions.of([*folder.glob("*.toc"), *folder.glob("*.seg")])

    def create_file(self, name: str, *arguments: Any, **options: Any) -> Any:
        path = Path(self.folder, name)
        path.touch(0o600)
        file = super().create_file(name, *arguments, **options)
        self._permissions.apply(path)
        return file

    def temp_storage(self, name: str | None = None) -> Any:
        temporary = super().temp_storage(name)
        Permissions(0o700).apply(Path(temporary.folder))
        return temporary

    def lock(self, name: str) -> Any:
        if not self.file_exists(name):
            self.create_file(name).close()
        return super().lock(name)


@contextmanager
def locked(folder: Path) -> Iterator[Storage]:
    """If a new index fails before its first commit, nothing of it is left."""
    is_new = not (commits(folder) or segments(folder))
    if is_new and folder.exists() and not (folder.is_dir() and _is_empty(folder)):
        raise ClirError("this exists and is not a Whoosh index. Give a new or empty folder", folder)
    with folders.locked(folder):
        try:
            yield Storage(folder)
        except whoosh.index.LockError:
            raise ClirError("another application is writing to this index", folder) from None
        except OSError as error:
            cause = error.strerror or error
            raise ClirError(f"cannot write this index: {cause}", folder) from error
        finally:
            if is_new and not segments(folder):
                for path in folder.iterdir():
                    if _OF_A_NEW_INDEX.fullmatch(path.name):
                        path.unlink()


@contextmanager
def committing(index: Any) -> Iterator[Any]:
    """A writer of Whoosh's. The block commits it; if it doesn't, nothing is left behind."""
    folder, writer = Path(index.storage.folder), index.writer()
    segment = writer.newsegment.segment_id()
    try:
        (folder / f".{segment}.pending").touch(0o600)
        yield writer
    finally:
        with suppress(Exception):  # it may be closed; on a full disk, closing its files fails too
            writer.cancel()
        if index.latest_generation() < writer.generation:
            for path in (*folder.glob(f"{segment}.*"), *folder.glob("_*.toc.*")):
                path.unlink()
        for path in folder.glob(".*.pending"):
            if index.latest_generation() == writer.generation or segment in path.name:
                path.unlink()


def segments(folder: Path) -> set[str]:
    """The names of those that are whole, and that no writer left pending."""
    names = (path.stem for path in folder.glob(f"{USUAL_NAME}_*.seg"))
    return {name for name in names if not (folder / f".{name}.pending").exists()}


def refuse_strays(folder: Path, known: set[str]) -> None:
    if segments(folder) - known:
        raise ClirError(
            "its table of contents is missing, or older than the segments beside it. Restore the "
            f"whole folder, or save the documents with: clir recover {folder} --engine whoosh",
            folder,
        )


def _is_empty(folder: Path) -> bool:
    names = {path.name for path in folder.iterdir()} - folders.HARMLESS
    return all(map(_OF_A_NEW_INDEX.fullmatch, names))
