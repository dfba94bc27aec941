"""What a user may say about a document in place of our guesses."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ReadOptions:
    id_column: str | None = None
    """The header, letter or number of the column, or the ReqIF attribute, that holds IDs."""
    text_column: str | None = None
    """The same for the requirements' text."""
    id_pattern: str | None = None
    """A regular expression that matches the IDs, and so marks the requirements."""
    style: str | None = None
    """The Word paragraph style that marks the requirements."""
