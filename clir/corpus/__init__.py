"""Comparing documents across languages: alignment, thesauri and clusters."""
