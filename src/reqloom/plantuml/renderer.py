"""PlantUML text to pictures, through one warm process that any text may be given to."""

import hashlib
import math
import re
import struct
import threading
from contextlib import suppress
from functools import cached_property
from typing import Literal, Self

from reqloom import toolbox
from reqloom.errors import InputError, ToolError
from reqloom.files import write_atomically
from reqloom.plantuml.pipe import DOCTOR, LARGEST_SIDE, Pipe, StoppedError
from reqloom.settings import Settings

Format = Literal["svg", "png"]

LONGEST_SOURCE = 2_000_000
MOST_PIXELS = 48_000_000
SCREEN_DPI = 96
PNG_SCALE = 2

_MARK = re.compile(r"[\s\ufeff]*[@\\](start|end)([a-z]*)", re.IGNORECASE)
_FAILURE = re.compile(rb">(An error has occurr?ed|Cannot find Graphviz|Dot Executable)[^<]*<")


class RejectedError(ToolError):
    """PlantUML does not take the text. `line` counts from 1."""

    def __init__(self, line: int, label: str) -> None:
        super().__init__(f"PlantUML rejects line {line}", label)
        self.line = line
        self.label = label


class Renderer:
    """Starts PlantUML on first use, and again after a hang or crash. Threads may share one."""

    def __init__(self, settings: Settings, timeout: float = 120) -> None:
        self.timeout = timeout
        self._settings = settings
        self._lock = threading.RLock()
        self._pipe: Pipe | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            pipe, self._pipe = self._pipe, None
            if pipe:
                pipe.close()

    def render(self, source: str, format: Format = "svg") -> bytes:
        """The picture of the one diagram in `source`."""
        start, body = _diagram(source)
        # PlantUML reports many failures only in a picture, and only an SVG can be read for them.
        svg = _checked(self._ask("svg", body), start, body)
        if format == "svg":
            return svg
        return _uncropped(self._ask("png", [f"skinparam dpi {_dpi(svg)}", *body]))

    def cached(self, source: str) -> bytes:
        """The SVG of `source`, from disk if this PlantUML has drawn it before."""
        key = repr((self._tools.jar, self._tools.jar.stat().st_size, self._tools.dot, source))
        name = f"{hashlib.sha256(key.encode()).hexdigest()}.svg"
        path = toolbox.text_folder(self._settings, "pictures") / name
        with suppress(OSError):
            if (svg := path.read_bytes()).endswith(b"</svg>"):
                return svg
        svg = self.render(source)
        with suppress(InputError):  # a full cache costs time, and nothing else
            write_atomically(path, svg)
        return svg

    @cached_property
    def _tools(self) -> toolbox.PlantUmlTools:
        return toolbox.plantuml_tools(self._settings)

    def _ask(self, format: Format, body: list[str]) -> bytes:
        request = "\n".join((f"@@@format {format}", "@startuml", *body, "@enduml", ""))
        with self._lock:
            if self._pipe:
                try:
                    return self._exchange(request)
                except StoppedError:
                    pass  # it may have died while idle, through no fault of this diagram
            return self._exchange(request)

    def _exchange(self, request: str) -> bytes:
        self._pipe = self._pipe or Pipe(self._tools)
        try:
            return self._pipe.ask(request, self.timeout)
        except BaseException:
            self.close()
            raise


def _diagram(source: str) -> tuple[int, list[str]]:
    """The number of the @startuml line, and the lines from there to @enduml.

    The pipe hangs on a diagram that does not end, and falls out of step on a second one.
    """
    if len(source) > LONGEST_SOURCE:
        raise RejectedError(1, f"The text is longer than {LONGEST_SOURCE:,} characters")
    lines = re.split(r"\r\n?|\n", source)
    marks = [(n, found) for n, line in enumerate(lines, 1) if (found := _MARK.match(line))]
    if not marks or marks[0][1].groups() != ("start", "uml"):
        raise RejectedError(marks[0][0] if marks else 1, "The diagram must begin with @startuml")
    start = marks[0][0]
    if len(marks) < 2 or marks[1][1].groups() != ("end", "uml"):
        raise RejectedError(start, "This @startuml has no @enduml")
    if len(marks) > 2:
        raise RejectedError(marks[2][0], "Only one diagram is drawn from one text")
    body = lines[start : marks[1][0] - 1]
    for number, line in enumerate(body, start + 1):
        if line.startswith("@@@"):
            raise RejectedError(number, "Syntax Error?")
    return start, body


def _checked(reply: bytes, start: int, body: list[str]) -> bytes:
    reply = reply.strip()
    if not reply.endswith(b"</svg>") and b"status=ERROR" in reply:
        report = reply[reply.rindex(b"status=ERROR") :].decode(errors="replace")
        fields = dict(re.findall(r"^(lineNumber|label)=(.*?)\r?$", report, re.MULTILINE)[::-1])
        line = start + max(int(fields.get("lineNumber", 1)), 1) - 1
        raise RejectedError(line, fields.get("label", "Syntax Error?"))
    root = re.search(rb"<svg\b[^>]*>", reply)
    if not root:
        raise ToolError("PlantUML drew nothing", reply[:300].decode(errors="replace"), DOCTOR)
    failure = _FAILURE.search(reply)
    typed = b"data-diagram-type" in root[0]
    if failure and not (typed and failure[1].decode() in " ".join(body)):
        cause = failure[0][1:-1].decode(errors="replace")
        raise ToolError("PlantUML failed while drawing", cause, DOCTOR)
    if not typed and b"Welcome to PlantUML" in reply:
        raise RejectedError(start, "Empty description")
    return reply[root.start() :]


def _dpi(svg: bytes) -> int:
    """Sharp enough to print, or as near to that as fits uncropped."""
    box = re.search(rb'viewBox="0 0 ([\d.]+) ([\d.]+)"', svg)
    width, height = (float(side) + 1 for side in box.groups()) if box else (1, 1)
    by_side = 0.98 * LARGEST_SIDE / max(width, height)
    by_area = math.sqrt(MOST_PIXELS / (width * height))
    return max(1, int(SCREEN_DPI * min(PNG_SCALE, by_side, by_area)))


def _uncropped(png: bytes) -> bytes:
    if not png.startswith(b"\x89PNG"):
        raise ToolError("PlantUML drew no PNG", png[:300].decode(errors="replace"), DOCTOR)
    if max(struct.unpack(">II", png[16:24])) >= LARGEST_SIDE:
        raise ToolError("the diagram is too large for a PNG", hint="Use SVG, or split it.")
    return png
