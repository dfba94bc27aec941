"""Comparing two models."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from reqloom.model import Finding, Role, SystemModel
from reqloom.report.diff import diagrams, items
from reqloom.report.diff.changes import (
    Change,
    Comparison,
    DiagramChange,
    FindingChange,
    ItemChange,
    RequirementChange,
)
from reqloom.report.diff.pairing import Pairing
from reqloom.report.diff.passages import Edit, Versions

Where = tuple[int, str | None]
"""The old model, 0, or the new, and an ID or a key in it."""


def compare(
    old: SystemModel,
    new: SystemModel,
    old_findings: Sequence[Finding] = (),
    new_findings: Sequence[Finding] = (),
) -> Comparison:
    versions = Versions(old.specification, new.specification)
    changed: list[ItemChange] = []
    citing: dict[Where, list[ItemChange]] = defaultdict(list)
    for pair in items.differing(old, new, versions.new_key):
        changed.append(items.change_of(*pair))
        for side, described in enumerate(pair):
            for key in described.own_keys if described else ():
                citing[side, key].append(changed[-1])
    pictures = diagrams.differing(old, new, versions, changed)
    drawn = _where_drawn(pictures)
    effects = {edit: _effect(edit, citing, changed) for edit in versions.edits}
    # A new status does not explain what another requirement's new words do.
    by_words = {item for edit, effect in effects.items() if edit.rewords for item in effect}
    passages = [
        _passage(edit, tuple(i for i in effect if edit.rewords or i not in by_words), drawn)
        for edit, effect in effects.items()
    ]
    return Comparison(
        requirements=tuple(p for p in passages if p.role is Role.REQUIREMENT),
        elements=tuple(changed),
        diagrams=tuple(pictures),
        context=tuple(p for p in passages if p.role is not Role.REQUIREMENT),
        findings=tuple(_findings(old_findings, new_findings, versions.new_key)),
        pictures=pictures,
    )


def _where_drawn(
    pictures: Mapping[DiagramChange, diagrams.Sides],
) -> dict[Where, list[DiagramChange]]:
    drawn: dict[Where, list[DiagramChange]] = defaultdict(list)
    for change, sides in pictures.items():
        for side, marked in enumerate(sides):
            for shape in marked.shapes if marked else ():
                drawn[side, shape.requirement or shape.id].append(change)
    return drawn


def _effect(
    edit: Edit, citing: Mapping[Where, list[ItemChange]], changed: Sequence[ItemChange]
) -> tuple[ItemChange, ...]:
    """What cites it. A definition also decides what becomes of the names in it."""
    effect = [item for at in enumerate(edit.keys) for item in citing.get(at, ())]
    if edit.latest.role is Role.DEFINITION:
        words = " ".join(p.text.casefold() for p in (edit.before, edit.after) if p)
        effect += (i for i in changed if i.topic == "parts" and i.name.casefold() in words)
    return tuple(dict.fromkeys(effect))


def _passage(
    edit: Edit, effect: tuple[ItemChange, ...], drawn: Mapping[Where, list[DiagramChange]]
) -> RequirementChange:
    places = [*enumerate(edit.keys), *(at for i in effect for at in enumerate((i.old, i.new)))]
    was_binding = edit.before and edit.before.role is Role.REQUIREMENT
    return RequirementChange(
        edit.change,
        key=edit.latest.key,
        old_key=edit.keys[0] or None,
        old_text=edit.before.text if edit.before else None,
        new_text=edit.after.text if edit.after else None,
        elements=effect,
        diagrams=tuple(dict.fromkeys(d for at in places for d in drawn.get(at, ()))),
        details=edit.details,
        role=Role.REQUIREMENT if was_binding else edit.latest.role,
        place=str(edit.latest.place),
    )


def _findings(
    old: Sequence[Finding], new: Sequence[Finding], new_key: Mapping[str, str]
) -> Iterator[FindingChange]:
    """One that is still there for the same requirements is no change, whatever figures it gives."""
    pairing = Pairing(
        [(f, frozenset(new_key.get(key, "") for key in f.requirements)) for f in old],
        [(f, frozenset(f.requirements)) for f in new],
    )
    pairing.by(lambda found: (found[0].kind, found[0].message, found[1]))
    pairing.by(lambda found: (found[0].kind, found[0].elements, found[1]))
    # Another requirement may have come to use an undefined term, and the message stays.
    cited = {key for _, keys in pairing.new for key in keys}
    pairing.by(lambda f: (f[0].kind, f[0].message) if f[1] & cited else None)
    sides: dict[Change, list[tuple[Finding, frozenset[str]]]]
    sides = {"added": pairing.new, "removed": pairing.old}
    for change, found in sides.items():
        for f, _ in found:
            yield FindingChange(change, f.kind, f.message, f.requirements, f.fault, f.severity)
