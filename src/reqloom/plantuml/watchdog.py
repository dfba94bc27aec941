"""Ends a process once our standard input closes, as it does when the program that ran us dies.

An idle PlantUML leaves by itself at the end of its input, but a hung one never reads that far.
"""

import signal
import sys
from contextlib import suppress

import psutil


def end(process: psutil.Process) -> None:
    """Kill `process` and what it started. psutil refuses an ID that has since been reused."""
    with suppress(psutil.Error):
        for member in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                member.kill()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(psutil.Error):
        watched = psutil.Process(int(sys.argv[1]))
        sys.stdin.buffer.read()
        end(watched)
