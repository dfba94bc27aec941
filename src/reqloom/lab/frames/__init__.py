"""The labelled sentences that train the reader. docs/labelling.md is their guide."""
