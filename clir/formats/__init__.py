"""Files as people have them. Every reader gets its text from `text`, within `limits`."""
