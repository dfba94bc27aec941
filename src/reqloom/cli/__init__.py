"""The command line: parse arguments, call, show."""

import io
import logging
import sys

from reqloom.errors import ReqloomError


def main() -> None:
    from reqloom.cli.app import app

    for stream in (sys.stdout, sys.stderr):
        # A redirected stream on Windows would otherwise refuse signs such as ≤ and Ω.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    log = logging.getLogger("reqloom")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        app(prog_name="reqloom")
    except ReqloomError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
