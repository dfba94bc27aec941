"""Sequence diagrams. Lifelines stand where the layout has them, and messages follow in turn."""

from reqloom.export.gaphor.behaviour import Behaviour
from reqloom.export.gaphor.diagrams.canvas import Canvas, height_of
from reqloom.export.gaphor.diagrams.lines import relate
from reqloom.export.geometry import Box
from reqloom.export.layout import Layout
from reqloom.model import Diagram, Message
from reqloom.model.picture import Operand, nested

_HEAD = 50
_LABEL = 270
"""The width at which the style sheet wraps a message's words."""
_WIDEST_GAP = 360
"""A picture that scenarios share has gaps for the lifelines of the others."""
_LOOP = 30
_BEYOND = 16
"""How far a fragment reaches past its messages."""


class Sequence:
    def __init__(self, canvas: Canvas, behaviour: Behaviour, diagram: Diagram, scenario: str):
        self.canvas, self.behaviour, self.scenario = canvas, behaviour, scenario
        self.messages = [m for m in diagram.every(Message) if m.owner == scenario]
        self.y: float = _HEAD

    def draw(self, layout: Layout) -> None:
        canvas, model = self.canvas, self.canvas.document.model
        things = dict.fromkeys(end for m in self.messages for end in (m.source, m.target))
        boxes = {thing: layout.boxes.get(thing) or canvas.spare() for thing in things}
        x, before = 0.0, None
        for thing, box in sorted(boxes.items(), key=lambda item: item[1].x):
            if before:
                x += max(
                    min(box.x - before.x, _WIDEST_GAP), (_width(box) + _width(before)) / 2 + 20
                )
            head = Box.centred((x, _HEAD / 2), _width(box), _HEAD)
            lifeline, before = self.behaviour.lifeline(self.scenario, thing), box
            canvas.shape("UML:LifelineItem", lifeline, head, key=thing)
        self._steps(nested(self.messages))
        for thing in things:
            canvas.shapes[thing].entry.set(lifetime__y=self.y + 30)
        canvas.keep_clear(Box(0, 0, 0, self.y + 30))
        canvas.list_constraints([model.by_id[self.scenario]])

    def _steps(self, steps: list[Message | list[Operand]]) -> Box:
        """Returns the room that they take."""
        return Box.holding(
            self._message(step) if isinstance(step, Message) else self._fragment(step)
            for step in steps
        )

    def _message(self, message: Message) -> Box:
        source, target = (self.canvas.shapes[end] for end in (message.source, message.target))
        words = self.canvas.document.by_id[message.id].values.get("name", "")
        words = "«forbidden»\n" * message.negated + words
        height, top = height_of(words, _LABEL), self.y
        x, width = source.box.x, min(_LABEL, 6.6 * len(words))
        if source is target:
            y, self.y = top + 16, top + 16 + max(height, 20)
            points = [(x, y), (x + _LOOP, y), (x + _LOOP, self.y), (x, self.y)]
            room = Box(x, top, x + _LOOP + width, self.y)
        else:
            # A message has its words above it, but a dependency has them below.
            self.y += height + 18 + 6 * message.negated
            y = top + 14 if message.negated else self.y
            points = [(x, y), (target.box.x, y)]
            room = Box.around([(x, top), (target.box.x, self.y)])
            room = Box.holding([room, Box.centred(room.centre, width, 0)])
        relate(self.canvas, message, (source, target), points)
        self.canvas.keep_clear(room)
        return room

    def _fragment(self, operands: list[Operand]) -> Box:
        """Gaphor has no combined fragments, so each operand is a box with its guard."""
        self.y += 14
        spans, rooms = [], []
        for operand in operands:
            top = self.y
            self.y += 12
            rooms.append(self._steps(operand.steps))
            self.y += 14
            spans.append((top, self.y))
        room = Box.holding(rooms).grown(_BEYOND)
        right = max(room.right, room.left + 6.6 * max(len(str(o.fragment)) for o in operands) + 50)
        for n, (operand, (top, bottom)) in enumerate(zip(operands, spans, strict=True)):
            first, fragment = operand.messages[0], operand.fragment
            id = f"{first.id}_operand{first.fragments.index(fragment)}"
            name = f"{'' if n else fragment.operator} {fragment.guard and f'[{fragment.guard}]'}"
            box = self.canvas.shape("general:Box", None, Box(room.left, top, right, bottom), key=id)
            corner = Box(room.left + _BEYOND, top, right, top + 20)
            self.canvas.comment(f"{id}_guard", name.strip(), corner, box)
        return Box(room.left, spans[0][0], right, self.y)


def _width(head: Box) -> float:
    return max(head.width, 100)
