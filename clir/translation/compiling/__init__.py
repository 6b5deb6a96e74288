"""Wordnets to lexicon files, and dictionaries to tables. `auto` needs none of this."""
