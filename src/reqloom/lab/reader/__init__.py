"""Trains and measures the reader of `extract.encoder`."""
