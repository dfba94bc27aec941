"""Corpus, training, evaluation and benchmarks."""
