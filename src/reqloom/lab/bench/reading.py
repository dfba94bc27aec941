"""Whether reading grows linearly. Run it as `python -m reqloom.lab.bench.reading`."""

import csv
import tempfile
import time
from pathlib import Path

from reqloom.errors import ToolError
from reqloom.readers import read_specification

SIZES = (2_000, 20_000)
FORMATS = ("csv", "xlsx", "md")
_REPEATS = 5


def measure(suffix: str = "csv") -> tuple[float, float]:
    """Processor seconds to read 2,000 and 20,000 rows, each the best of five runs.

    The sizes take turns, and a run of the small file is the mean of ten readings. Runs then last
    equally long, so that the slow and fast spells of a shared machine fall on both alike.
    """
    with tempfile.TemporaryDirectory() as folder:
        files = {size: Path(folder, f"{size}.{suffix}") for size in SIZES}
        for size, path in files.items():
            _write(path, size)
        runs = [[_seconds(path, size) for size, path in files.items()] for _ in range(_REPEATS)]
    small, large = map(min, zip(*runs, strict=True))
    return small, large


def _seconds(path: Path, size: int) -> float:
    readings, started = max(SIZES) // size, time.process_time()
    for _ in range(readings):
        count = len(read_specification([path]).requirements)
        if count != size:
            raise ToolError(f"the benchmark read {count} of {size} rows")
    return (time.process_time() - started) / readings


def _write(path: Path, size: int) -> None:
    rows = [("ID", "Component", "Requirement")]
    for number in range(size):
        text = f"When valve {number} opens, the controller shall report it within 2 s."
        rows.append((f"REQ-{number}", f"Unit {number // 50}", text))
    if path.suffix == ".xlsx":
        from openpyxl import Workbook

        book = Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    elif path.suffix == ".md":
        path.write_text("".join(f"{code}: {text}\n\n" for code, _, text in rows[1:]), "utf-8")
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)


if __name__ == "__main__":
    for name in FORMATS:
        few, many = measure(name)
        print(f"{name}: {few:.2f} s, {many:.2f} s, {many / few:.1f} times")
