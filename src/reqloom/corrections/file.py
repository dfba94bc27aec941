"""The corrections file. Every save is locked and atomic, and starts from what is on disk."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import accumulate, pairwise
from pathlib import Path

from filelock import FileLock, Timeout

from reqloom.corrections.entries import Correction
from reqloom.corrections.notation import HEADER, Written, comments_in, parse, spell
from reqloom.errors import InputError
from reqloom.files import read_text, unwritable, write_atomically

LOCK_SECONDS = 30


class CorrectionsFile:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._known: tuple[str, list[Written]] = ("", [])
        self._appended: str | None = None

    def read(self) -> list[Written]:
        """An absent file holds none."""
        return self._read()[1]

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold from reading to saving, so that no other process saves in between."""
        lock = FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=LOCK_SECONDS)
        try:
            lock.acquire()
        except Timeout as error:
            cause = "Another Reqloom process is saving it."
            raise InputError(f"cannot write {self.path}", cause, "Try again.") from error
        except OSError as error:
            raise unwritable(self.path, error) from error
        try:
            yield
        finally:
            lock.release()

    def append(self, *corrections: Correction) -> None:
        text, written = self._read()
        if written:
            at, indent = written[-1].end, _indent(text, written[-1])
        else:
            text = text if text.strip() else HEADER
            at, indent = len(text), ""
        before = text[:at] if text[:at].endswith("\n") else f"{text[:at]}\n"
        spelt = [spell(correction, indent) for correction in corrections]
        longer = before + "".join(spelt) + text[at:]
        if text == self._appended:
            # It ends with an entry of ours, so thousands of others need not be parsed again.
            spans = pairwise(accumulate(map(len, spelt), initial=len(before)))
            new = [Written(c, *span) for c, span in zip(corrections, spans, strict=True)]
            write_atomically(self.path, longer)
            self._known = (longer, [*written, *new])
        else:
            self._save(longer, [*(entry.correction for entry in written), *corrections])
        self._appended = self._known[0]

    def remove(
        self,
        key: str,
        leaving: Correction | None = None,
        reworded: Mapping[int, Correction] | None = None,
    ) -> bool:
        """Take out the last entry with this key, or all of it but `leaving`. False if none.

        In the same save, `reworded` takes the place of the entries at its indexes.
        """
        text, written = self._read()
        gone = [index for index, entry in enumerate(written) if entry.correction.key == key]
        if not gone:
            return False
        changes = {**(reworded or {}), gone[-1]: leaving}
        for index in sorted(changes, reverse=True):
            old, new = written[index], changes[index]
            text = text[: old.start] + (_respelled(text, old, new) if new else "") + text[old.end :]
        entries = (changes.get(index, entry.correction) for index, entry in enumerate(written))
        self._save(text, [entry for entry in entries if entry])
        return True

    def _read(self) -> tuple[str, list[Written]]:
        text = read_text(self.path) if self.path.exists() else ""
        if text != self._known[0]:
            self._known = (text, parse(text, self.path))
        return self._known

    def _save(self, text: str, wanted: list[Correction]) -> None:
        try:
            written = parse(text, self.path)
        except InputError:
            written = None
        if written is None or [entry.correction for entry in written] != wanted:
            # A layout such as `corrections: [...]` cannot be edited line by line.
            comments = (line for line in self._known[0].split("\n") if line.strip()[:1] == "#")
            kept = "".join(f"{line}\n" for line in comments if line not in HEADER)
            text = kept + HEADER + "".join(map(spell, wanted))
            written = parse(text, self.path)
        write_atomically(self.path, text)
        self._known = (text, written)


def _indent(text: str, entry: Written) -> str:
    lines = text[entry.start : entry.end]
    return lines[: len(lines) - len(lines.lstrip(" "))]


def _respelled(text: str, old: Written, new: Correction) -> str:
    """The comments among its lines go above it."""
    indent, comments = _indent(text, old), comments_in(text[old.start : old.end])
    return "".join(f"{indent}{comment}\n" for comment in comments) + spell(new, indent)
