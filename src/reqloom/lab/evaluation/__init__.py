"""Measures models, adapters and prompts on the test part of a corpus."""
