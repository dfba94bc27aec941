"""The `hybrid` engine."""
