"""The search page and its JSON API (the extra `web`)."""
