"""Facts to one model."""
