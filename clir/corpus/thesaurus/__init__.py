"""Learning a translator from two collections that cover the same events."""

from clir.corpus.thesaurus.building import build_thesaurus

__all__ = ["build_thesaurus"]
