"""Training and measuring the extraction of problem diagrams."""
