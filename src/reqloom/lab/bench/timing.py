"""Times a command with everything that it starts, such as Java and the language model."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

import psutil

from reqloom.errors import ToolError

SECONDS_BETWEEN_LOOKS = 0.25


@dataclass(frozen=True, slots=True)
class Timing:
    seconds: float
    megabytes: float = 0
    """The peak of the memory resident in all its processes together."""
    output: str = ""


def timed(*arguments: object, variables: Mapping[str, object] | None = None) -> Timing:
    """Run this Python with the arguments. `variables` are added to the environment."""
    command = [sys.executable, *map(str, arguments)]
    environment = os.environ | {name: str(value) for name, value in (variables or {}).items()}
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started, peak = time.perf_counter(), 0
        with subprocess.Popen(command, stdout=output, stderr=errors, env=environment) as process:
            while not _has_ended(process):
                peak = max(peak, _resident(process.pid))
        seconds = time.perf_counter() - started
        for stream in (output, errors):
            stream.seek(0)
        # A draft that is still invalid at its last attempt exits with 3, and has done the work.
        if process.returncode and not (process.returncode == 3 and output.read(1)):
            said = errors.read().decode(errors="replace")[-600:]
            raise ToolError(f"the benchmark could not run {' '.join(command[1:4])}", said)
        output.seek(0)
        return Timing(seconds, peak / 2**20, output.read().decode(errors="replace"))


def _has_ended(process: "subprocess.Popen[bytes]") -> bool:
    with suppress(subprocess.TimeoutExpired):
        process.wait(SECONDS_BETWEEN_LOOKS)
    return process.returncode is not None


def _resident(pid: int) -> int:
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        return sum(member.memory_info().rss for member in (root, *root.children(recursive=True)))
    return 0
