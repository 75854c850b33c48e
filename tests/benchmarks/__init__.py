"""Measures speed and card quality. Run `python -m tests.benchmarks`."""
