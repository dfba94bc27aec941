"""Files to a model."""
