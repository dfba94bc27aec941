"""One look for the lab's plots, drawn without a display."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from reqloom.files import write_atomically

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#777777")
STYLE = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.axisbelow": True,
    "grid.color": "#E4E4E4",
    "legend.frameon": False,
    # Domains and runs are named by users, and a $ in a name is not mathematics.
    "text.parse_math": False,
}


@contextmanager
def chart(path: Path, rows: int = 1, columns: int = 1, height: float = 3.8) -> Iterator[list[Any]]:
    """The panels of a figure, row by row. It is saved as PNG when the block ends."""
    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context(STYLE | {"axes.prop_cycle": matplotlib.cycler(color=COLOURS)}):
        figure = Figure(figsize=(2 + 5 * columns, height * rows), layout="constrained")
        yield list(figure.subplots(rows, columns, squeeze=False).flat)
        figure.savefig(content := io.BytesIO(), format="png", dpi=110, metadata={"Software": None})
    write_atomically(path, content.getvalue())


def grouped_bars(panel: Any, groups: Sequence[str], series: Mapping[str, Sequence[float]]) -> None:
    width = 0.8 / len(series)
    for index, (name, values) in enumerate(series.items()):
        offset = (index + 0.5) * width - 0.4
        panel.bar([group + offset for group in range(len(groups))], values, width, label=name)
    panel.set_xticks(range(len(groups)), groups)
    panel.grid(axis="y")


def legend_below(panel: Any) -> None:
    """One legend for the whole figure, from this panel's series."""
    handles, names = panel.get_legend_handles_labels()
    panel.figure.legend(handles, names, loc="outside lower center", ncols=2 + (len(names) > 4))
