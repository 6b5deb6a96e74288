"""Whoosh indexes: those that clir builds, and those of other applications."""
