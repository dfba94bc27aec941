"""`index.html`: the model, its diagrams and its findings in one file that needs no network."""

from collections.abc import Sequence

from reqloom.model import SystemModel
from reqloom.report.content import Standing, content
from reqloom.report.page import ASSETS, SCRIPTS, STYLES, page, read_assets
from reqloom.views.drawing import Drawing

__all__ = ["ASSETS", "SCRIPTS", "STYLES", "Standing", "content", "page", "read_assets", "report"]


def report(model: SystemModel, drawings: Sequence[Drawing], standing: Standing) -> str:
    return page(
        model.specification.title,
        styles=read_assets(ASSETS, *STYLES),
        script=read_assets(ASSETS, *SCRIPTS, "report.js"),
        marking=standing.marking,
        data=content(model, [drawing.diagram for drawing in drawings], standing),
        pictures={drawing.diagram.slug: drawing.svg for drawing in drawings},
    )
