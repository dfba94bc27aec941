"""Fits the judges of assembly to architecture keys."""
