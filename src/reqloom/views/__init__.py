"""A model to diagrams."""
