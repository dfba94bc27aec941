"""Reading what a picture shows."""

from lxml import etree


def texts(svg):
    svg = svg.encode() if isinstance(svg, str) else svg
    runs = etree.fromstring(svg).iter("{*}text")
    return ["".join(run.itertext()).replace("\xa0", " ") for run in runs]


def shown(svg):
    """All its words on one line, so that wrapped text reads as it was written."""
    return " ".join(" ".join(texts(svg)).split())
