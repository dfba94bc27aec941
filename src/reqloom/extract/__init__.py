"""Requirements to facts: one package for the language, and one for each engine."""
