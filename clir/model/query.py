"""A translated query: for each source word or phrase, a group of weighted alternatives."""

from enum import StrEnum

from msgspec import Struct

from clir.model.filter import Filter
from clir.model.match import Match


class Role(StrEnum):
    OPTIONAL = "optional"
    REQUIRED = "required"
    EXCLUDED = "excluded"


class Group(Struct, frozen=True, gc=False):
    """Alternatives that score as one term: tf and df are their sums, weighted by p.

    `alternatives` maps real words or phrases, never stems, to p, best first. p need not sum to 1.
    One that analyses to several terms is a phrase, and `match` says how closely it must be met.
    The group's score is multiplied by `weight`. `source` is the text that it translates, found at
    `span` (character offsets) in the topic's text; a word from machine translation has neither.
    A group with no alternatives is ignored, whatever its role.
    """

    alternatives: dict[str, float]
    weight: float = 1.0
    role: Role = Role.OPTIONAL
    source: str = ""
    span: tuple[int, int] | None = None
    translated: bool = True  # false where the source was only kept, for want of a translation
    offered: dict[str, float] | None = None  # the translator's alternatives, if they were corrected
    feedback: bool = False  # whether it was taken from the best documents, and not from the query
    guesses: frozenset[str] = frozenset()  # the alternatives that only look like the source
    match: Match = Match.TYPED

    @property
    def label(self) -> str:
        """The word by which a user knows and corrects it: its source, or else its own word."""
        return self.source or next(iter(self.offered or self.alternatives), "")


class Query(Struct, frozen=True, gc=False):
    """Groups, and the documents that may answer."""

    groups: tuple[Group, ...] = ()
    filter: Filter = Filter()

    @property
    def restricts(self) -> bool:
        """Whether a document that matches a group can still be ruled out."""
        return bool(self.filter) or any(group.role != Role.OPTIONAL for group in self.groups)

    def without_feedback(self) -> "Query":
        return Query(tuple(group for group in self.groups if not group.feedback), self.filter)
