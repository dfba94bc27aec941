"""A model to the report and to other tools' formats."""
