"""One running, sandboxed PlantUML, spoken to through its standard streams."""

import queue
import subprocess
import sys
import tempfile
import threading
import uuid
from contextlib import suppress
from typing import IO, cast

import psutil

from reqloom.errors import ToolError
from reqloom.files import reason
from reqloom.plantuml import watchdog
from reqloom.toolbox import PlantUmlTools

LARGEST_SIDE = 16384
"""In pixels. PlantUML crops a PNG there without a word."""
DOCTOR = "Run `reqloom doctor` to check Java, PlantUML and Graphviz."


class StoppedError(ToolError):
    """PlantUML ended before it answered."""


class Pipe:
    def __init__(self, tools: PlantUmlTools) -> None:
        # Unguessable, so that no text in a diagram can pass for the end of a reply.
        self._token = uuid.uuid4().hex
        self._replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._complaints = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as the process
        try:
            self._java = psutil.Popen(
                _command(tools, self._token),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._complaints,
                env={**tools.environment, "PLANTUML_SECURITY_PROFILE": "SANDBOX"},
            )
        except OSError as error:
            self._complaints.close()
            raise ToolError(f"cannot start {tools.java}", reason(error), DOCTOR) from error
        self._watchdog = subprocess.Popen(
            [sys.executable, "-P", watchdog.__file__, str(self._java.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def ask(self, request: str, timeout: float) -> bytes:
        """After any exception the replies are out of step, and the pipe must be closed."""
        # From a thread, because a hung PlantUML would block a write that overfills the pipe.
        threading.Thread(target=self._send, args=(request,), daemon=True).start()
        try:
            reply = self._replies.get(timeout=timeout)
        except queue.Empty:
            title = f"PlantUML did not finish a diagram in {timeout:g} s"
            raise ToolError(title, hint="Split the diagram into smaller ones.") from None
        if reply is None:
            self._complaints.seek(0)
            said = self._complaints.read(600).decode(errors="replace").strip()
            raise StoppedError("PlantUML stopped unexpectedly", said, DOCTOR)
        return reply

    def close(self) -> None:
        watchdog.end(self._java)
        self._java.wait()
        self._watchdog.kill()
        self._watchdog.communicate()
        self._complaints.close()
        with suppress(OSError):
            cast(IO[bytes], self._java.stdin).close()

    def _send(self, request: str) -> None:
        with suppress(OSError, ValueError):  # `_listen` reports a dead process
            stream = cast(IO[bytes], self._java.stdin)
            stream.write(request.encode(errors="replace"))
            stream.flush()

    def _listen(self) -> None:
        lines: list[bytes] = []
        with cast(IO[bytes], self._java.stdout) as stream:
            for line in stream:
                last, token, _ = line.partition(self._token.encode())
                lines.append(last)
                if token:
                    self._replies.put(b"".join(lines))
                    lines.clear()
        self._replies.put(None)


def _command(tools: PlantUmlTools, token: str) -> list[str]:
    return [
        str(tools.java),
        *("-Xmx1g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"),
        "-XX:+ExitOnOutOfMemoryError",
        "-XX:+DisplayVMOutputToStderr",
        *("-Djava.awt.headless=true", "-Duser.language=en"),
        "-DPLANTUML_SECURITY_PROFILE=SANDBOX",
        f"-DPLANTUML_LIMIT_SIZE={LARGEST_SIDE}",
        *("-jar", str(tools.jar), "-pipe", "-tsvg", "-charset", "UTF-8", "-nometadata"),
        *("-pipenostderr", "-stdrpt:1", "-pipedelimitor", token),
        *(("--dot-path", str(tools.dot)) if tools.dot else ()),
    ]
