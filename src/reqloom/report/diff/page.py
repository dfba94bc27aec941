"""A comparison as one self-contained page."""

import base64
import difflib
import re
from collections.abc import Iterator
from pathlib import Path

from reqloom.files import read_text
from reqloom.report.bundle import ASSETS, bundle
from reqloom.report.diff.compare import Comparison
from reqloom.report.diff.text import SIGNS, groups, tally
from reqloom.report.page import templates
from reqloom.store.output import DIAGRAMS

_COLOURS = {"added": "#1b8a55", "removed": "#d0342c", "changed": "#e07b00"}
_SHAPES = ":is(rect,ellipse,polygon,path,line)"


def as_page(comparison: Comparison, title: str, folders: tuple[Path, Path], marking: str) -> str:
    """`folders` are the old and the new output folder, whose pictures are shown side by side."""
    colours = {
        (side, identifier): _COLOURS[item.change]
        for item in comparison.elements
        for side, identifier in enumerate((item.old, item.new))
    }

    def picture(side: int, slug: str | None) -> str | None:
        path = folders[side] / DIAGRAMS / f"{slug}.svg"
        if not slug or not path.is_file():
            return None
        svg = read_text(path)
        drawn = dict.fromkeys(re.findall(r'data-id="(\w+)"', svg))
        rules = "".join(_outline(i, colours[side, i]) for i in drawn if (side, i) in colours)
        marked = svg.replace("</svg>", f"<style>{rules}</style></svg>")
        return f"data:image/svg+xml;base64,{base64.b64encode(marked.encode()).decode()}"

    template = templates().get_template("diff.html")
    return template.render(
        title=title,
        marking=marking,
        styles=bundle(ASSETS / "styles" / "diff.css"),
        names=[folder.resolve().name for folder in folders],
        comparison=comparison,
        tallies=[(name, len(changes), tally(changes)) for name, changes in groups(comparison)],
        signs=SIGNS,
        picture=picture,
        redline=redline,
    )


def _outline(identifier: str, colour: str) -> str:
    shape = f'[data-id="{identifier}"]'
    return (
        f"{shape} {_SHAPES},{shape}{_SHAPES}{{stroke:{colour}!important;stroke-width:2!important}}"
        f"{shape} text,text{shape}{{fill:{colour}}}"
    )


def redline(old: str | None, new: str | None) -> Iterator[tuple[str, str]]:
    """Runs of words, each with the element that shows it: span, del or ins."""
    before, after = (re.findall(r"\s*(?:\w+(?:[.,]\d+)*|\S)", text or "") for text in (old, new))
    matcher = difflib.SequenceMatcher(a=before, b=after, autojunk=False)
    for operation, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        gone, come = "".join(before[old_start:old_end]), "".join(after[new_start:new_end])
        runs = [("span", come)] if operation == "equal" else [("del", gone), ("ins", come)]
        for tag, words in (run for run in runs if run[1]):
            if words[0].isspace():
                yield "span", " "
            yield tag, words.lstrip()
