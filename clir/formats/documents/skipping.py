"""What a reading leaves out, and how it says so."""

import logging
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from clir.model import ClirError

_NAMED_AT_ONCE = 10  # how many faults a reading names as it goes, unless all are asked for
_log = logging.getLogger("clir")


class Reason(StrEnum):
    """Each completes "Skipped 3 ..."."""

    HIDDEN = "hidden"
    SPECIAL = "special"
    LINK = "linked from outside the folder"
    FORMAT = "in an unknown format"
    NO_TEXT = "without text"
    NEEDS_OCR = "in need of OCR"
    NEEDS_EXTRA = "in need of an extra"
    UNREADABLE = "unreadable"
    RECORD = "bad records"


class Skipped(Struct, frozen=True):
    """A file on disk, or something in it. `detail` gives the part or line, cause and remedy."""

    path: str
    reason: str
    detail: str = ""

    @property
    def retry(self) -> bool:
        """Whether installing something would cure it."""
        return self.reason in (Reason.NEEDS_OCR, Reason.NEEDS_EXTRA)


class Unread(ClirError):
    """A file that is sound, and still gives no document."""

    def __init__(self, reason: Reason, message: str):
        super().__init__(message)
        self.reason = reason


def has_password() -> Unread:
    return Unread(Reason.UNREADABLE, "this file has a password; save it without one")


def announce(skipped: Sequence[Skipped], each: bool) -> None:
    """Name the faults, or else the first few, and count everything by reason."""
    unnamed, routine = (Reason.HIDDEN, Reason.SPECIAL), (Reason.FORMAT, Reason.NO_TEXT)
    faults = [item for item in skipped if item.reason not in unnamed + routine]
    others = [item for item in skipped if item.reason in routine]
    for fault in faults[: None if each else _NAMED_AT_ONCE]:
        _log.warning("%s: %s", fault.path, fault.detail)
    for other in others[: max(0, _NAMED_AT_ONCE - len(faults))]:
        _log.info("%s: %s", other.path, other.detail)
    if counts := Counter(item.reason for item in skipped).most_common():
        _log.info("Skipped %s.", ", ".join(f"{count:,} {reason}" for reason, count in counts))
