"""Standard output and error, set up so that neither ends a command with a traceback."""

import io
import sys
from typing import Any

from reqloom.files import unwritable


class _Redirected(io.FileIO):
    """Reports its first failure and then discards, since Python flushes once more on exit."""

    failed = False

    def write(self, data: Any, /) -> int:
        try:
            return len(data) if self.failed else super().write(data)
        except OSError as error:
            self.failed = True
            if isinstance(error, BrokenPipeError):  # the reader, such as `head`, has had enough
                return len(data)
            raise unwritable("standard output", error) from error


def set_up_streams() -> None:
    original = sys.__stdout__
    if original and sys.stdout is original and not original.isatty():
        raw = _Redirected(original.fileno(), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(raw), "utf-8", line_buffering=True)
    for stream in (sys.stdout, sys.stderr):
        # A redirected stream on Windows would otherwise refuse signs such as ≤ and Ω.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
