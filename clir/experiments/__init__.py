"""Batch runs, comparisons, sweeps and grids."""
