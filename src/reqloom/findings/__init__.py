"""Checks of a model and its requirements."""
