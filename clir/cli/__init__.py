"""The commands. They hold no logic, and import heavy packages only when they run."""
