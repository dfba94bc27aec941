"""Open blocks, and which of them lacks its closer."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from reqloom.errors import InputError
from reqloom.plantuml.parse.sketch import Sketch
from reqloom.plantuml.parse.source import Line

MAX_DEPTH = 200

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Frame(Generic[T]):
    opener: Line
    what: str
    closer: str
    state: T


class Nesting(Generic[T]):
    """PlantUML gives a closer to the innermost block, so the outermost seems to be the open one.

    The author's indentation says which was really left open, and that one is reported.
    """

    def __init__(self, sketch: Sketch) -> None:
        self.frames: list[Frame[T]] = []
        self._sketch = sketch
        self._suspects: dict[int, Frame[T]] = {}

    def open(self, line: Line, what: str, closer: str, state: T) -> None:
        if len(self.frames) >= MAX_DEPTH:
            cause = f"Line {line.number} opens a block inside {MAX_DEPTH} others."
            raise InputError("the diagram is nested too deeply", cause, "Close or flatten them.")
        self.frames.append(Frame(line, what, closer, state))

    def current(self, closer: str, line: Line) -> T | None:
        """The innermost block that ends with `closer`. Those inside it were left open."""
        if all(frame.closer != closer for frame in self.frames):
            self._sketch.skip(line)
            return None
        while self.frames[-1].closer != closer:
            self._report(self.frames.pop())
        return self.frames[-1].state

    def close(self, closer: str, line: Line) -> T | None:
        if (state := self.current(closer, line)) is None:
            return None
        closed = self.frames.pop()
        suspect = self._suspects.pop(id(closed), closed)
        if self.frames and self.frames[-1].closer == closer and line.indent < closed.opener.indent:
            self._suspects.setdefault(id(self.frames[-1]), suspect)
        return state

    def finish(self) -> None:
        while self.frames:
            self._report(self.frames.pop())

    def _report(self, frame: Frame[T]) -> None:
        blamed = self._suspects.pop(id(frame), frame)
        self._sketch.unclosed(blamed.opener, blamed.what, blamed.closer)
