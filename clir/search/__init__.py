"""Searching as users see it: the Index facade, and the steps around an engine."""
