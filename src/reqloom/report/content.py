"""What the page's scripts are told about a model. Empty values are left out to keep it small."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from reqloom import views
from reqloom.model import (
    Diagram,
    DiagramType,
    Element,
    Finding,
    Relation,
    Requirement,
    Role,
    SystemModel,
    Witness,
)
from reqloom.model.metamodel import SUPPORTING, stated
from reqloom.report.guards import Guards
from reqloom.report.things import things
from reqloom.views.tables import Table, tables

Json = dict[str, object]


@dataclass(frozen=True)
class Standing:
    """How a model stands: what is wrong with it, and how far its review has come."""

    findings: tuple[Finding, ...] = ()
    stale: tuple[tuple[int, str, str], ...] = ()
    """Corrections that no longer apply: each one's number, what it says, and why not."""
    emptied: frozenset[str] = frozenset()
    """The keys of the requirements from which the engineer deleted something."""
    marking: str = ""
    refining: bool = False
    returned: tuple[Json, ...] = ()
    """The requirements that are new or have changed under a correction."""


def content(model: SystemModel, diagrams: Sequence[Diagram], standing: Standing) -> Json:
    specification = model.specification
    sections = dict.fromkeys((p.place.file, p.place.headings) for p in specification.passages)
    numbers = {section: number for number, section in enumerate(sections)}
    cited = {key for record in (*model.elements, *model.relations) for key in record.requirements}
    shown, drawn = model.without_suggestions(), {diagram.type for diagram in diagrams}
    guards = Guards(model)
    return {
        "title": specification.title,
        "engine": model.engine,
        "marking": standing.marking,
        "refining": standing.refining,
        "notes": specification.notes,
        "warnings": specification.warnings,
        "sections": [{"file": file, "headings": headings} for file, headings in sections],
        "passages": [
            _passage(passage, numbers[passage.place.file, passage.place.headings])
            for passage in specification.citable
            if passage.role is not Role.RATIONALE or passage.key in cited
        ],
        "skipped": [
            {"place": str(s.place), "text": s.text, "reason": s.reason, "suspect": s.suspect}
            for s in specification.skipped
        ],
        "elements": [{"name": ""} | traced(element) for element in model.elements],
        "relations": [traced(relation) for relation in model.relations],
        "things": things(model),
        "moves": guards.moves,
        "variables": guards.variables,
        "diagrams": [_diagram(diagram) for diagram in diagrams],
        "tables": [_table(table) for table in tables(shown)],
        "absent": {t: views.why_absent(shown, t) for t in DiagramType if t not in drawn},
        "findings": [_finding(finding, guards) for finding in standing.findings],
        "failures": [{"requirement": f.requirement, "reason": f.reason} for f in model.failures],
        "stale": [{"number": n, "text": text, "reason": why} for n, text, why in standing.stale],
        "emptied": sorted(standing.emptied),
        "returned": standing.returned,
    }


def _filled(**values: object) -> Json:
    return {name: value for name, value in values.items() if value}


def _passage(passage: Requirement, section: int) -> Json:
    return {
        "key": passage.key,
        "text": passage.text,
        "role": passage.role,
        "place": str(passage.place),
        "section": section,
        **_filled(
            id=passage.id,
            step=passage.step,
            bullets=passage.item_starts,
            attributes=passage.attributes,
            links=[(link.kind, link.target) for link in passage.links],
        ),
    }


def traced(item: Element | Relation) -> Json:
    evidence = [
        (e.requirement, e.start, e.end, e.engine, round(e.confidence, 2)) for e in item.evidence
    ]
    return {
        "id": item.id,
        "kind": item.kind,
        "evidence": evidence,
        **_filled(
            status=item.status.reviewed and item.status,
            belief=item.belief,
            supporting=item.kind in SUPPORTING,
        ),
        **stated(item),
    }


def _diagram(diagram: Diagram) -> Json:
    return {
        "slug": diagram.slug,
        "type": diagram.type,
        "name": diagram.name,
        "items": [item.id for item in (*diagram.elements, *diagram.relations)],
        "requirements": [requirement.key for requirement in diagram.requirements],
        **_filled(frame=diagram.frame),
    }


def _table(table: Table) -> Json:
    rows = [
        {
            "cells": [(cell.value, cell.id) if cell.id else (cell.value,) for cell in row.cells],
            "ids": row.ids,
            "requirements": row.requirements,
            **_filled(depth=row.depth),
        }
        for row in table.rows
    ]
    return {
        "slug": f"{table.title} {table.subject}".strip(),
        "title": table.title,
        "columns": [column.title for column in table.columns],
        "rows": rows,
        **_filled(subject=table.subject, matrix=table.matrix),
    }


def _finding(finding: Finding, guards: Guards) -> Json:
    return {
        "kind": finding.kind,
        "message": finding.message,
        "requirements": finding.requirements,
        "elements": finding.elements,
        "fault": finding.fault,
        "severity": finding.severity,
        "marks": [asdict(mark) for mark in finding.marks],
        **_filled(
            dismissed=finding.dismissed,
            group=finding.group,
            witness=finding.witness and _witness(finding.witness, guards),
        ),
    }


def _witness(witness: Witness, guards: Guards) -> Json:
    events = [
        {"transition": firing.transition, "values": guards.settings(firing.values)}
        for firing in witness.events
    ]
    return {
        "words": witness.words,
        "stated": [str(value) for value in witness.values],
        "values": guards.settings(witness.values),
        "start": witness.start,
        "events": events,
        "diagram": witness.diagram,
    }
