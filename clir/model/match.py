"""How closely a document's words must resemble those of a query."""

from enum import StrEnum


class Match(StrEnum):
    TYPED = "typed"  # any inflection; a word without accents also finds those with them
    TRANSLATED = "translated"  # any inflection, but only with the accents that it has
    QUOTED = "quoted"  # as TYPED, and a stop word must be that very stop word
    EXACT = "exact"  # the words as they stand, with no other inflection
    STEM = "stem"  # any inflection, with no preference for its own case and accents
