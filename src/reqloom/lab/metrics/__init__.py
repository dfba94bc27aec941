"""Measures of a generated diagram."""
