"""Importing, cleaning, splitting and describing pairs of a text and its diagram."""
