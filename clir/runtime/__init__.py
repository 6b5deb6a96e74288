"""How long work runs: compiled, and with progress shown."""
