"""Benchmarks of speed and growth."""
