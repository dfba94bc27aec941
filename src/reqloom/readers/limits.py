"""What no real specification exceeds. Past these, a file is refused before any long work."""

from reqloom.errors import InputError

MEGABYTE = 1_000_000
FILE_SIZE = 200 * MEGABYTE
UNPACKED_SIZE = 1_000 * MEGABYTE
PAGES = 5_000
CELLS = 20_000_000
NESTING = 256
"""Of XML and HTML elements, RTF groups and Markdown lists. The XML parser enforces it itself."""
CONVERSION_SECONDS = 300


def too_large(name: str, cause: str) -> InputError:
    return InputError(f"{name} is too large", cause, "Split it, or leave out its pictures.")
