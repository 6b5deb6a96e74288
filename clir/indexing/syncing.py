"""Keeps an index in step with the files and folders that it was built from."""

from __future__ import annotations

import logging
import os
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING

from clir.engines.stores import Store
from clir.engines.writing import Mode
from clir.indexing.intake import checked_language
from clir.indexing.ledger import Ledger
from clir.indexing.report import SyncReport
from clir.model import ClirError

if TYPE_CHECKING:
    from clir.formats.documents import ReadOptions

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

WATCH_PAUSE = 1.0  # seconds between passes, at least
WATCH_LOAD = 0.1  # the share of its time that a watch may spend on finding that nothing changed

_log = logging.getLogger("clir")


def sync(
    store: Store,
    paths: Paths = (),
    *,
    language: str | None = None,
    options: ReadOptions | None = None,
    forget: Paths = (),
    dry_run: bool = False,
    threads: int = 0,
    quiet: bool = False,
) -> SyncReport:
    """Add, update and remove in one commit.

    `paths` are followed from now on, and read with `language` and `options`. Those in `forget` are
    followed no longer, and their documents are removed.
    """
    from clir.indexing.changes import changing  # a search never needs the writing side
    from clir.indexing.holdings import Holdings
    from clir.indexing.sync_plan import SyncPlan

    paths, forget = _listed(paths), _listed(forget)
    if (language or options) and not paths:
        raise ClirError("a language or a reading option is for a path. Name it after the index")
    asked = store.location, paths, checked_language(language), options, forget
    plan = SyncPlan(Ledger.load(store.state()), *asked)  # with no lock: often nothing has changed
    if dry_run and plan.unmarked_roots:
        with store.changing(Mode.UPDATE) as writer:  # which is told nothing, so commits nothing
            plan.adopt(Holdings(writer, plan.ledger))
    elif not dry_run and (plan.is_needed or paths or forget):
        with changing(store, Mode.UPDATE, threads=threads) as change:
            plan = SyncPlan(change.ledger, *asked)
            plan.carry_out(change)
    if not quiet:
        _announce(plan.report, ())
    return plan.report


def watch(store: Store, latest: SyncReport, threads: int = 0) -> None:
    """Sync again and again. A fault is told once, and tried again at each pass.

    It lists the files each time, which also works on network drives, where no events arrive.
    """
    told, pause = "", WATCH_PAUSE
    while True:
        time.sleep(pause)
        start, known = time.monotonic(), latest.unavailable
        try:
            latest, told = sync(store, threads=threads, quiet=True), ""
            if latest or latest.unavailable != known:
                _announce(latest, known)
                continue
        except ClirError as error:
            if str(error) != told:
                told = str(error)
                _log.warning("Not synced: %s", told)
        pause = max(WATCH_PAUSE, (time.monotonic() - start) / WATCH_LOAD)


def _announce(report: SyncReport, known: Iterable[str]) -> None:
    for path in sorted(set(report.unavailable).difference(known)):
        _log.warning(
            "%s is missing or empty, so its documents stay. If it has moved, name its new path. "
            "To remove them, give --forget and the old one.",
            path,
        )
    _log.info("%s", report)


def _listed(paths: Paths) -> list[str]:
    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [os.fspath(path) for path in listed]
