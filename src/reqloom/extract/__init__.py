"""Requirements to facts."""
