"""Benchmarks and evaluations. Each is run as `python -m benchmarks.NAME`."""
