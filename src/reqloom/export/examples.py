"""Reviewed requirements with their diagrams, as examples for retrieval and training."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from reqloom import views
from reqloom.errors import InputError
from reqloom.model import (
    THINGS,
    DiagramType,
    Element,
    ElementKind,
    Relation,
    RelationKind,
    Requirement,
    Specification,
    Status,
    SystemModel,
    Thing,
)
from reqloom.model.metamodel import SUPPORTING, RecordT, recast, references
from reqloom.plantuml.write import write

TYPES = (
    DiagramType.BDD,
    DiagramType.USE_CASE,
    DiagramType.ACTIVITY,
    DiagramType.SEQUENCE,
    DiagramType.STATE,
)
LONGEST_TEXT = 1200
"""Characters. An example must leave room in a small model's prompt."""

_PRESENTATION = re.compile(r"^(?:<style>(?s:.*?)</style>|mainframe .*|skinparam .*)\n", re.M)
"""Nothing in a requirement implies these lines, so a model should not learn to write them."""

_UNSHOWN = SUPPORTING | {ElementKind.ITEM, RelationKind.ITEM_FLOW, RelationKind.BINDING}
"""No example shows these, so they need not have been reviewed."""

Citing = dict[str, list[tuple[int, Element | Relation]]]


def examples(model: SystemModel) -> str:
    """JSON Lines: one diagram of each type that a run of reviewed requirements supports."""
    citing: Citing = defaultdict(list)
    items: list[Element | Relation] = [*model.elements, *model.relations]
    for place, item in enumerate(items):
        if item.kind not in _UNSHOWN and not _of_problem_diagrams(item):
            for key in item.requirements:
                citing[key].append((place, item))
    lines = []
    for run in _reviewed_runs(model, citing):
        part, text = _part(model, run, citing), "\n".join(passage.text for passage in run)
        for type in TYPES:
            diagram = views.whole(part, type)
            if diagram and len(diagram.elements) > 1:
                source = _PRESENTATION.sub("", write(diagram))
                record = {"diagram_type": type, "requirement": text, "plantuml": source}
                lines.append(json.dumps(record) + "\n")
    if not lines:
        raise InputError(
            "there is nothing reviewed to make examples of",
            "An example needs requirements whose elements and relations have all been decided.",
            "Accept or correct them in `reqloom review` first.",
        )
    return "".join(lines)


def _of_problem_diagrams(item: Element | Relation) -> bool:
    if isinstance(item, Relation):
        return item.kind in (
            RelationKind.INTERFACE,
            RelationKind.REFERENCE,
            RelationKind.CONSTRAINS,
        )
    own = item.kind in (ElementKind.PHENOMENON, ElementKind.NEED)
    return own or (
        isinstance(item, Thing)
        and item.views == (DiagramType.PROBLEM,)
        and item.status is Status.PROPOSED
    )


def _reviewed_runs(model: SystemModel, citing: Citing) -> Iterator[list[Requirement]]:
    """Neighbours in one section stay together, since a procedure spans several requirements."""
    run: list[Requirement] = []
    for passage in model.specification.passages:
        items = citing.get(passage.key)
        # One that only names things would teach a model to leave requirements out.
        if not items or all(item.kind in THINGS for _, item in items):
            continue
        reviewed = all(item.status.reviewed for _, item in items)
        too_long = sum(len(p.text) for p in (*run, passage)) > LONGEST_TEXT
        if run and (not reviewed or too_long or run[-1].place.headings != passage.place.headings):
            yield run
            run = []
        if reviewed:
            run.append(passage)
    if run:
        yield run


def _part(model: SystemModel, run: list[Requirement], citing: Citing) -> SystemModel:
    """What these requirements alone say, with the elements that this refers to."""
    keys = {passage.key for passage in run}
    cited = {place: item for key in keys for place, item in citing[key]}
    items = [cited[place] for place in sorted(cited)]
    elements = {item.id: item for item in items if isinstance(item, Element)}
    relations = [item for item in items if isinstance(item, Relation)]
    needed = [id for item in items for id in references(item)]
    for identifier in needed:
        if identifier not in elements:
            element = elements[identifier] = model.by_id[identifier]
            needed += references(element)

    return SystemModel(
        specification=Specification(model.specification.title, tuple(run)),
        engine=model.engine,
        elements=tuple(recast(_narrowed(e, keys), e.kind, satisfies=()) for e in elements.values()),
        relations=tuple(_narrowed(relation, keys) for relation in relations),
    )


def _narrowed(item: RecordT, keys: set[str]) -> RecordT:
    evidence = tuple(e for e in item.evidence if e.requirement in keys)
    return replace(item, evidence=evidence, status=Status.ACCEPTED)
