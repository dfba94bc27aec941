"""The command line: parse arguments, call, show."""

import logging
import sys

from reqloom.cli.streams import set_up_streams
from reqloom.errors import InputError, ReqloomError
from reqloom.files import reason


def main() -> None:
    set_up_streams()
    log = logging.getLogger("reqloom")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        _run()
    except ReqloomError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_status)


def _run() -> None:
    from reqloom.cli.app import app

    try:
        app(prog_name="reqloom")
    except OSError as error:
        title = f"cannot use {error.filename or 'a file'}"
        raise InputError(title, reason(error), "Check the path and the free space.") from error
    finally:
        if sys.stdout:
            sys.stdout.flush()
