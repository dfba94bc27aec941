"""A model opened for editing, indexed so that an edit costs only what it touches."""

from collections import defaultdict
from dataclasses import replace

from reqloom.corrections.decision import Decision
from reqloom.corrections.mentions import with_every_mention
from reqloom.corrections.quotes import Passages
from reqloom.model import (
    THINGS,
    Connector,
    Element,
    ElementKind,
    Port,
    Record,
    Relation,
    RelationKind,
    SystemModel,
)
from reqloom.model.metamodel import references
from reqloom.model.wiring import joined
from reqloom.text.names import name_key

Index = defaultdict[str | None, dict[str, None]]
"""From a key to IDs, in a repeatable order."""


class InapplicableError(Exception):
    """A correction cannot be made to this model. The message says why."""


class OutdatedError(InapplicableError):
    """It would hide what the document has come to say about `item`."""

    def __init__(self, item: Record, reason: str) -> None:
        super().__init__(reason)
        self.item = item


def plain(name: str) -> str:
    """A name without what engines and authors vary freely: case, articles, spacing, plurals."""
    return " ".join(name_key(name))


def family(kind: ElementKind | RelationKind) -> ElementKind | RelationKind:
    return ElementKind.BLOCK if kind in THINGS else kind


class Workbench:
    def __init__(self, model: SystemModel) -> None:
        self._model = model
        self.passages = Passages(model.specification)
        self.elements: dict[str, Element] = {}
        self.relations: dict[str, Relation] = {}
        self.decision = Decision(self.passages)
        """The correction that is being made."""
        self.former: dict[str, Record | None] = {}
        """By ID, what it has touched, as that was before. None stands for something new."""
        self.implied: set[str] = set()
        """The IDs of the connectors and ports that were accepted only along with a flow."""
        self.other_names: set[tuple[str, str]] = set()
        """An ID, with a name that a rename replaced or that one since undone gave."""
        self.other_owners: set[tuple[str, str]] = set()
        """The ID of a state that has followed another, with that of its former owner."""
        self.named_by_hand: set[str] = set()
        """The IDs of what was renamed, merged into or added."""
        self.removed: list[str] = []
        self.emptied: set[str] = set()
        """The keys of requirements from which something was deleted."""
        self._late_messages: list[str] = []
        self._named: Index = defaultdict(dict)
        self._citing: Index = defaultdict(dict)
        self._referring: Index = defaultdict(dict)
        self._plain: dict[str, str] = {}
        for element in model.elements:
            self.put(element)
        for relation in model.relations:
            self.put(relation)

    def begin(self, decision: Decision) -> None:
        self.decision, self.former = decision, {}

    def changes(self) -> list[tuple[Record | None, Record | None]]:
        """What this correction has changed so far: each record as it was, and as it is."""
        pairs = ((before, self.get(id)) for id, before in self.former.items())
        return [(before, after) for before, after in pairs if before != after]

    def is_undecided(self, item: Record) -> bool:
        return not item.status.reviewed or item.id in self.implied

    def get(self, identifier: str) -> Record | None:
        return self.elements.get(identifier) or self.relations.get(identifier)

    def put(self, item: Record) -> None:
        """Add or replace. The indexes only grow, so each look-up checks what they offer."""
        self.former.setdefault(item.id, self.get(item.id))
        if isinstance(item, Element):
            self.elements[item.id] = item
            self._plain[item.id] = plain(item.name)
            self._named[self._plain[item.id]][item.id] = None
            for alias in item.aliases:
                self._named[plain(alias)][item.id] = None
        else:
            self.relations[item.id] = item
        for evidence in item.evidence:
            self._citing[evidence.requirement][item.id] = None
        for referred in references(item):
            self._referring[referred][item.id] = None

    def know_as(self, element: Element, name: str) -> None:
        self.other_names.add((element.id, plain(name)))
        self._named[plain(name)][element.id] = None

    def name_as_read(self, element: Element) -> str:
        return self._model.by_id.get(element.id, element).name

    def put_in_text_order(self, message: Relation) -> None:
        self.put(message)
        self._late_messages.append(message.id)

    def drop(self, item: Record) -> None:
        self.former.setdefault(item.id, self.get(item.id))
        (self.elements if isinstance(item, Element) else self.relations).pop(item.id, None)

    def ever_named(self, name: str) -> list[Element]:
        """Those with this name, this alias, or this name before a rename."""
        return [self.elements[i] for i in self._named.get(plain(name), ()) if i in self.elements]

    def named(self, name: str) -> list[Element]:
        wanted = plain(name)
        return [element for element in self.ever_named(name) if self._plain[element.id] == wanted]

    def namesake(self, element: Element) -> Element | None:
        """Another element that is the same thing by kind, owner and name."""
        same = (
            other
            for other in self.named(element.name)
            if other.id != element.id
            and other.owner == element.owner
            and family(other.kind) is family(element.kind)
            and other.name.casefold() == element.name.casefold()
        )
        return next(same, None)

    def citing(self, key: str) -> list[Record]:
        return [item for i in self._citing.get(key, ()) if (item := self.get(i))]

    def referring_to(self, identifier: str) -> list[Record]:
        """What the element owns or performs, and the relations that touch it."""
        items = (self.get(i) for i in self._referring.get(identifier, ()))
        return [item for item in items if item and identifier in references(item)]

    def between(self, source: str, target: str) -> list[Relation]:
        ids = min(self._referring.get(source, {}), self._referring.get(target, {}), key=len)
        relations = (self.relations[i] for i in ids if i in self.relations)
        return [r for r in relations if r.source == source and r.target == target]

    def leaving(self, source: str) -> list[Relation]:
        touching = self.referring_to(source)
        return [r for r in touching if isinstance(r, Relation) and r.source == source]

    def connectors_of(self, thing: str) -> list[Connector]:
        """Those that end at it, or at one of its ports."""
        ends = (thing, *(port.id for port in self.referring_to(thing) if isinstance(port, Port)))
        touching = (other for end in ends for other in self.referring_to(end))
        return list({c.id: c for c in touching if isinstance(c, Connector)}.values())

    def connecting(self, one: str, other: str) -> list[Connector]:
        """The connectors between two things, either way round."""
        quieter = min(one, other, key=lambda id: len(self._referring.get(id, ())))
        pair = {one, other}
        return [c for c in self.connectors_of(quieter) if set(joined(c, self.elements)) == pair]

    def unused(self, identifier: str) -> str:
        """A renamed element keeps its ID, so a new one of its old name needs another."""
        while self.get(identifier):
            identifier += "_"
        return identifier

    def model(self) -> SystemModel:
        late = dict.fromkeys(i for i in self._late_messages if i in self.relations)
        relations = [r for r in self.relations.values() if r.id not in late]
        for identifier in late:
            message = self.relations[identifier]
            relations.insert(self._place(message, relations), message)
        elements = with_every_mention(self.elements, self.named_by_hand, self.passages)
        return replace(self._model, elements=elements, relations=tuple(relations))

    def _place(self, message: Relation, relations: list[Relation]) -> int:
        """Before the first message of its scenario that the text states later."""
        position = self._model.specification.position

        def stated(relation: Relation) -> tuple[int, int]:
            first = relation.evidence[0] if relation.evidence else None
            return (position[first.requirement], first.start) if first else (len(position), 0)

        later = (
            index
            for index, other in enumerate(relations)
            if other.kind is RelationKind.MESSAGE
            and other.owner == message.owner
            and other.evidence
            and stated(other) > stated(message)
        )
        return next(later, len(relations))
