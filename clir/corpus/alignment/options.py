"""The options of alignment, checked against each other before any document is read."""

from msgspec import Struct

from clir.corpus.translating import Specs
from clir.model import ClirError, Translator, as_specs


class AlignOptions(Struct, frozen=True, kw_only=True):
    """docs/corpora.md describes each. Those left at None take their method's default."""

    classic: bool = False
    translator: str | Translator | Specs = ()
    dates: bool = True
    days: int | None = None
    threshold: float | None = None
    max_group: int | None = None

    def __post_init__(self) -> None:
        if not self.classic and (self.threshold, self.max_group) != (None, None):
            raise ClirError("--threshold and --max-group set the paper's method. Add --classic")
        if self.classic and self.specs not in ([], ["none"]):
            raise ClirError("the paper's method uses no translator. Leave out -t or --classic")
        if self.days is not None and not (self.dates and 0 <= self.days <= 100_000):
            raise ClirError("--days must be from 0 to 100,000, and cannot go with --no-dates")
        if self.threshold is not None and not 0 < self.threshold <= 1:
            raise ClirError("--threshold must be above 0 and at most 1")
        if self.max_group is not None and self.max_group < 2:
            raise ClirError("--max-group must be at least 2")

    @property
    def specs(self) -> list[str | Translator]:
        return [*as_specs(self.translator)]

    @property
    def window(self) -> int | None:
        """How many days apart two reports of an event may be, or None to ignore dates."""
        if not self.dates:
            return None
        return (0 if self.classic else 3) if self.days is None else self.days
