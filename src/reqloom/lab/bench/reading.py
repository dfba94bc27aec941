"""Whether reading grows linearly. Run it as `python -m reqloom.lab.bench.reading [FORMAT...]`."""

import csv
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from reqloom.errors import ToolError
from reqloom.lab.bench.timing import timed
from reqloom.readers import read_specification

SIZES = (2_000, 20_000)
FORMATS = ("csv", "xlsx", "md", "pdf")
_REPEATS = 5
_ROWS_A_PAGE = 50
_PDF_SIZES = (20 * _ROWS_A_PAGE, 200 * _ROWS_A_PAGE)


def measure(suffix: str = "csv") -> tuple[float, float]:
    """Processor seconds to read 2,000 and 20,000 rows, each the best of five runs.

    A PDF, which is far slower to read, has 20 and 200 pages and is read in two runs.

    The sizes take turns, and a run of the small file is the mean of ten readings. Runs then last
    equally long, so that the slow and fast spells of a shared machine fall on both alike.
    """
    sizes, repeats = (_PDF_SIZES, 2) if suffix == "pdf" else (SIZES, _REPEATS)
    with tempfile.TemporaryDirectory() as folder:
        files = {size: Path(folder, f"{size}.{suffix}") for size in sizes}
        for size, path in files.items():
            _write(path, size)
        runs = [
            [_seconds(path, size, max(sizes) // size) for size, path in files.items()]
            for _ in range(repeats)
        ]
    small, large = map(min, zip(*runs, strict=True))
    return small, large


def peak_memory() -> float:
    """Megabytes that `reqloom read` holds at most for a PDF of 200 full pages."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pages.pdf")
        _write(path, max(_PDF_SIZES))
        return timed("-m", "reqloom", "read", path, "--json").megabytes


def _seconds(path: Path, size: int, readings: int) -> float:
    started = time.process_time()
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
    elif path.suffix == ".pdf":
        path.write_bytes(_printed([(code, text) for code, _, text in rows[1:]]))
    elif path.suffix == ".md":
        path.write_text("".join(f"{code}: {text}\n\n" for code, _, text in rows[1:]), "utf-8")
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)


def _printed(rows: Sequence[tuple[str, str]]) -> bytes:
    """A ruled table that runs over all pages, under a running header."""
    font = "<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    starts = range(0, len(rows), _ROWS_A_PAGE)
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(starts)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(starts)} >>",
    ]
    for number, start in enumerate(starts, 1):
        stream = _page(number, [("ID", "Requirement"), *rows[start : start + _ROWS_A_PAGE]])
        objects += [
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] "
            f"/Contents {len(objects) + 2} 0 R /Resources {font} >>",
            f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        ]
    body, index = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}{index}{end}".encode()


def _page(number: int, rows: Sequence[tuple[str, str]]) -> str:
    drawn = [f"BT /F 9 Tf 60 810 Td (Valve controller, page {number}) Tj ET"]
    for at, row in enumerate(rows):
        for left, width, text in zip((60, 130), (70, 400), row, strict=True):
            y = 770 - 14 * at
            drawn.append(
                f"{left} {y - 4} {width} 14 re S BT /F 10 Tf {left + 3} {y} Td ({text}) Tj ET"
            )
    return "\n".join(drawn)


if __name__ == "__main__":
    for name in sys.argv[1:] or FORMATS:
        few, many = measure(name)
        print(f"{name}: {few:.2f} s, {many:.2f} s, {many / few:.1f} times")
    print(f"a PDF of 200 pages: {peak_memory():.0f} MB")
