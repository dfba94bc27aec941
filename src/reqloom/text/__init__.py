"""Words, names and numbers, read one way for every step."""
