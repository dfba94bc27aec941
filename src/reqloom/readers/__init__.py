"""Files to requirements."""
