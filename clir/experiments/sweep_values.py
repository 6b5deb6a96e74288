"""The settings that can be swept, and their values as users type them."""

from collections.abc import Iterable
from decimal import Decimal

from clir.model import ClirError
from clir.search.settings import FEEDBACK_LIMITS

MOST_VALUES = 200
# Each setting's type, least value and greatest value.
SETTINGS: dict[str, tuple[type, float, float]] = {
    "cutoff": (float, 0, 1),
    "top_k": (int, 1, 1000),
    "mass": (float, 0, 1),
    "feedback_documents": (int, 1, FEEDBACK_LIMITS["documents"]),
    "feedback_words": (int, 1, FEEDBACK_LIMITS["words"]),
    "feedback_weight": (float, 0, FEEDBACK_LIMITS["weight"]),
    "k1": (float, 0, 100),
    "b": (float, 0, 1),
    "k": (int, 1, 1_000_000),
}


def parse_values(text: str) -> list[float]:
    """The numbers of "0.1:0.9:0.1", both ends included, or of "1,2,5"."""
    try:
        if ":" not in text:
            return [float(value) for value in text.split(",")]
        first, last, step = map(Decimal, text.split(":"))  # in floats, 0.1 + 0.2 is not 0.3
        if step > 0 and first <= last:
            count = int(min((last - first) / step, Decimal(MOST_VALUES))) + 1
            return [float(first + number * step) for number in range(count)]
    except (ValueError, ArithmeticError):
        pass
    raise ClirError(
        f"cannot read the values {text!r}. Write FIRST:LAST:STEP, rising, as in 0.1:0.9:0.1, "
        "or a list, as in 0.2,0.5"
    )


def checked_values(setting: str, values: Iterable[float]) -> list[float]:
    """The distinct values in rising order, in the setting's own type."""
    if setting not in SETTINGS:
        raise ClirError(f"cannot sweep {setting!r}. Choose one of: {', '.join(SETTINGS)}")
    (kind, least, greatest), distinct = SETTINGS[setting], sorted(set(values))
    if not 0 < len(distinct) <= MOST_VALUES:
        raise ClirError(f"a sweep takes from 1 to {MOST_VALUES} values. Use a longer step")
    for value in distinct:
        if not least <= value <= greatest or kind(value) != value:
            what = "a whole number" if kind is int else "a number"
            raise ClirError(f"{setting} must be {what} from {least} to {greatest:,}, not {value:g}")
    return list(map(kind, distinct))
