"""A comparison as one self-contained page."""

import base64
import difflib
import re
from collections.abc import Callable, Iterator

from reqloom.model import Diagram
from reqloom.report.bundle import ASSETS, bundle
from reqloom.report.diff.changes import Comparison, Marked
from reqloom.report.diff.marking import marked
from reqloom.report.diff.summary import SIGNS, lead, tally, totals
from reqloom.report.page import templates


def as_page(
    comparison: Comparison,
    title: str,
    names: tuple[str, str],
    marking: str,
    draw: Callable[[Diagram], str],
) -> str:
    """`names` are those of the old and the new version. `draw` gives a diagram's SVG."""

    def picture(side: Marked) -> str:
        svg = marked(draw(side.diagram), side.shapes)
        return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"

    template = templates().get_template("diff.html")
    return template.render(
        title=title,
        marking=marking,
        styles=bundle(ASSETS / "styles" / "diff.css"),
        names=names,
        comparison=comparison,
        lead=lead(comparison),
        tallies=[(name, n.total(), tally(n)) for name, n in totals(comparison).items()],
        signs=SIGNS,
        picture=picture,
        redline=redline,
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
