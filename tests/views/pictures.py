"""Reading what a picture shows."""

from itertools import combinations

from lxml import etree


def texts(svg):
    svg = svg.encode() if isinstance(svg, str) else svg
    runs = etree.fromstring(svg).iter("{*}text")
    return ["".join(run.itertext()).replace("\xa0", " ") for run in runs]


def shown(svg):
    """All its words on one line, so that wrapped text reads as it was written."""
    return " ".join(" ".join(texts(svg)).split())


def text_boxes(svg):
    """Each run of text with its left, top, right and bottom."""
    for run in etree.fromstring(svg).iter("{*}text"):
        if (words := "".join(run.itertext()).strip()) and run.get("textLength"):
            x, y, size = (float(run.get(name)) for name in ("x", "y", "font-size"))
            yield words, (x, y - 0.8 * size, x + float(run.get("textLength")), y + 0.2 * size)


def overlaps(svg):
    def meet(a, b):
        return all(min(a[n + 2], b[n + 2]) - max(a[n], b[n]) > 0.5 for n in (0, 1))

    return [(one, other) for (one, a), (other, b) in combinations(text_boxes(svg), 2) if meet(a, b)]
