"""Wordnets and dictionaries to lexicon files. A search needs none of this."""
