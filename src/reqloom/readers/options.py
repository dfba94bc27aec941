"""What a user may say about a document in place of our guesses."""

from dataclasses import dataclass, replace
from typing import Self

from reqloom.readers.words import plain


@dataclass(frozen=True, slots=True)
class ReadOptions:
    id_column: str | None = None
    """The header, letter or number of the column, or the ReqIF attribute, that holds IDs.

    "Sheet!Column" holds for one sheet, or for the tables under one heading, and leaves the others
    to our guesses. Several of these are joined by "|".
    """
    text_column: str | None = None
    """The same for the requirements' text."""
    id_pattern: str | None = None
    """A regular expression that matches the IDs, and so marks the requirements."""
    style: str | None = None
    """The Word paragraph style that marks the requirements."""

    @property
    def names_columns(self) -> bool:
        return bool(self.id_column or self.text_column)

    def names_sheet(self, sheet: str) -> bool:
        return any(plain(sheet) in _by_sheet(given) for given in (self.id_column, self.text_column))

    def within(self, sheet: str) -> Self:
        """The options that hold for the sheet or heading with this name."""
        ids, text = (
            named.get(plain(sheet)) if (named := _by_sheet(given)) else given
            for given in (self.id_column, self.text_column)
        )
        return replace(self, id_column=ids, text_column=text)


def _by_sheet(given: str | None) -> dict[str, str]:
    entries = (entry.rpartition("!") for entry in (given or "").split("|"))
    return {plain(sheet): column for sheet, _, column in entries if sheet and column}
