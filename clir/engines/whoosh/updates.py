"""Building a Whoosh index, and appending to, deleting from and compacting one."""

import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from clir.engines.loading import IndexReport, Intake, Mode, batches, checked_batches, needs_writing
from clir.engines.preanalysis import Analysed, Preanalyser, Profile
from clir.engines.whoosh import own
from clir.engines.whoosh.library import whoosh
from clir.engines.whoosh.snapshot import USUAL_NAME, Snapshot, commits, no_index, open_index
from clir.model import ClirError, Document
from clir.runtime.progress import progress

_HARMLESS = re.compile(rf"{USUAL_NAME}_WRITELOCK|_{USUAL_NAME}_0\.toc\..*|\.gitkeep|\.DS_Store")


def write_documents(
    folder: Path, documents: Iterable[Document], mode: Mode, intake: Intake
) -> IndexReport:
    with _writing(folder, create=True) as (writer, snapshot):
        profile = own.profile_of(snapshot)
        mode.check(folder, bool(profile.stop_words))
        analysis = Preanalyser(profile if mode.adds else Profile())
        stored = own.engines_of(snapshot) if mode.adds else []
        numbers = _numbers(snapshot) if mode.adds else {}
        for engine in stored:
            analysis.words[engine.language].update(engine.spellings().decode().split())

        def admit(new: Document) -> bool:
            if new.id in numbers:
                old = next(old for engine in stored for old in engine.documents([new.id]) if old)
                if not needs_writing(new, old, mode, analysis.report):
                    return False
                writer.delete_document(numbers[new.id])
            return True

        for batch in checked_batches(documents):
            _add(writer, analysis.analyse(list(filter(admit, batch)), intake))
        own.record(writer.schema, analysis.profile, analysis.words)
        writer.mergetype = None if mode.adds else whoosh.writing.CLEAR
    return analysis.report


def delete_documents(folder: Path, ids: Iterable[str]) -> int:
    wanted = list(dict.fromkeys(ids))
    with _writing(folder) as (writer, snapshot):
        numbers = _numbers(snapshot)
        for id in wanted:
            if id not in numbers:
                raise ClirError(f"no document has the id {id!r}, so nothing was deleted", folder)
            writer.delete_document(numbers[id])
    return len(wanted)


def compact(folder: Path) -> None:
    """Index the live documents anew: a merge by Whoosh would keep the deleted ones' words."""
    with _writing(folder) as (writer, snapshot):
        analysis, engines = Preanalyser(own.profile_of(snapshot)), own.engines_of(snapshot)
        with progress("Compacting", sum(map(len, engines))) as advance:
            for engine in engines:
                live = (document for id in engine.ids() for document in engine.documents([id]))
                for batch in batches(filter(None, live)):
                    _add(writer, analysis.in_language(engine.language, batch))
                    advance(len(batch))
        own.record(writer.schema, analysis.profile, analysis.words)
        writer.mergetype = whoosh.writing.CLEAR


def _add(writer: Any, documents: Iterable[Analysed]) -> None:
    for document in documents:
        writer.add_document(**own.fields_of(document))


def _numbers(snapshot: Snapshot) -> dict[str, int]:
    return {id: number for number, id in snapshot.column("id").items()}


@contextmanager
def _writing(folder: Path, create: bool = False) -> Iterator[tuple[Any, Snapshot]]:
    """A writer that commits at the end, and the index as its lock keeps it.

    Until its first commit a new index has no language, and counts as missing.
    """
    if not (create or commits(folder)):
        raise no_index(folder)
    _refuse_foreign(folder)
    created = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    lock = whoosh.util.filelock.FileLock(str(folder / f"{USUAL_NAME}_WRITELOCK"))
    if not lock.acquire():
        raise ClirError("another process is writing to this index. Try again when it ends", folder)
    try:
        if not commits(folder):
            whoosh.index.create_in(str(folder), own.new_schema())
        index = open_index(folder)
        writer = index.writer(_lk=False)  # the lock is held already
        segments = list(writer.segments)
        try:
            yield writer, Snapshot(folder)
            writer.commit()
        except BaseException:
            with suppress(Exception):  # on a full disk, closing its files fails too
                writer.cancel()
            if index.latest_generation() < writer.generation:
                whoosh.index.clean_files(index.storage, USUAL_NAME, writer.generation - 1, segments)
                if created:
                    shutil.rmtree(folder)
            raise
    except OSError as error:
        raise ClirError(f"cannot write this index: {error.strerror or error}", folder) from error
    finally:
        lock.release()


def _refuse_foreign(folder: Path) -> None:
    if commits(folder):
        if not own.is_own(open_index(folder).schema):
            raise ClirError("clir never changes the index of another application", folder)
    elif folder.exists() and (
        folder.is_file() or not all(_HARMLESS.fullmatch(path.name) for path in folder.iterdir())
    ):
        raise ClirError("this exists and is not a Whoosh index. Give a new or empty folder", folder)
