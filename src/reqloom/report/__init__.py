"""`index.html`: the model, its diagrams and its findings in one file that needs no network."""

from collections.abc import Sequence

from reqloom.model import SystemModel
from reqloom.report.bundle import ASSETS, bundle
from reqloom.report.content import Standing, content
from reqloom.report.page import page
from reqloom.views.drawing import Drawing

__all__ = ["Standing", "bundle", "content", "page", "report"]


def report(model: SystemModel, drawings: Sequence[Drawing], standing: Standing) -> str:
    return page(
        model.specification.title,
        styles=bundle(ASSETS / "styles" / "report.css"),
        script=bundle(ASSETS / "report.js"),
        marking=standing.marking,
        data=content(model, [drawing.diagram for drawing in drawings], standing),
        pictures={drawing.diagram.slug: drawing.svg for drawing in drawings},
    )
