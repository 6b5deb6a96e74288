"""The built-in engine: immutable, memory-mapped segments behind one manifest."""
