"""A review's diagrams, drawn only when asked for, and again only when they would look different."""

from reqloom.corrections import InapplicableError
from reqloom.model import Diagram
from reqloom.plantuml.renderer import Renderer
from reqloom.plantuml.write import write
from reqloom.views.drawing import draw
from reqloom.web.showing import Showing


class Pictures:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._drawn: dict[str, tuple[str, list[str], str]] = {}
        """By slug: the PlantUML, the IDs that it shows, and the SVG."""

    def svg(self, slug: str, showing: Showing) -> str:
        diagram, marking = _diagram(slug, showing), showing.run.marking
        look = write(diagram, marking), [r.id for r in (*diagram.elements, *diagram.relations)]
        if self._drawn.get(slug, ())[:2] != look:
            self._drawn[slug] = (*look, draw(diagram, self._renderer, marking).svg)
        return self._drawn[slug][2]

    def png(self, slug: str, showing: Showing) -> bytes:
        source = write(_diagram(slug, showing), showing.run.marking)
        return self._renderer.render(source, "png")


def _diagram(slug: str, showing: Showing) -> Diagram:
    if diagram := showing.diagram(slug):
        return diagram
    raise InapplicableError("This diagram is no longer in the model.")
