"""Searching in a terminal: how answers are printed, and the interactive shell."""
