"""Whose value an amount bounds, and what that value is called."""

import re

from reqloom.assemble.entities import Entities, Entity, Standing
from reqloom.assemble.limits.amounts import Amount
from reqloom.assemble.naming import deed_words, objects_of, performers_of
from reqloom.model.frames import Sort
from reqloom.text.names import name_key
from reqloom.text.phrases import phrase_after, phrase_before
from reqloom.text.units import measure_of

_LABEL = re.compile(r"(?:^|[;•] |(?<=[a-z)] ))([A-Z][a-z]+(?: [A-Za-z]+)?): ?$")
_TITLE = re.compile(r"(?:[^:]*: (?![-\d]))?(\w[^:;•]{0,80}?)[ •]+\w+: ?[-\d]")
_OF = re.compile(r" of(?: (?:the|all|its))?")
_LINK = re.compile(r"(?i)(?:of |(?:shall|must|should|will) (?:not )?be |is |are |[=(] ?)$|: $")
_CALENDAR = re.compile(r"(?i)(?:month|year|\w+ day)s?")
_PERIOD = re.compile(r"(?i)\bevery\b")
_KINDS = {
    "ThermodynamicTemperature": "temperature",
    "ElectricPotential": "voltage",
    "ElectricCurrent": "current",
    "AngularMeasure": "angle",
    "StorageCapacity": "size",
    "BinaryDigitRate": "data rate",
}
_SURE = 0.6
"""The least belief in a thing that may hold a limit. A limit is safer on the whole."""


def value_of(entities: Entities, amount: Amount) -> tuple[Entity | None, str]:
    """Where the sentence names no owner that is in the model, its words go into the name."""
    bounds, deed = amount.bounds, amount.deed
    doers = entities.things(performers_of(deed) if deed else ())
    subject = next(filter(_may_own, doers), entities.subject(amount.reading))
    named = entities.of(bounds.owner)
    owner = named if named and _may_own(named) else None
    if owner and bounds.property and not _labelled(amount):
        within, name = _divided(entities, bounds.property.text)
        return owner, name if within is owner else bounds.property.text
    if owner and amount.quantity.unit and not _is_compound(entities, owner):
        return owner, _labelled(amount) or _from_words(amount)
    within, name = _divided(
        entities, _labelled(amount) or _from_names(amount) or _from_words(amount)
    )
    return within or subject, name


def _is_compound(entities: Entities, owner: Entity) -> bool:
    """The item "rotor speed" is a value of the Rotor."""
    return owner.standing is Standing.ITEM and bool(_divided(entities, owner.name)[0])


def _from_names(amount: Amount) -> str:
    whose, measured = amount.bounds.owner, amount.bounds.property
    if measured or not whose:
        return " ".join(name.text for name in (whose, measured) if name)
    if not amount.quantity.unit:
        return f"number of {whose.text}"
    kind = _kind(amount)
    is_named = whose.sort is not Sort.THING and (kind != "duration" or "time" in whose.text)
    return whose.text if is_named or kind in whose.text else f"{whose.text} {kind}"


def _kind(amount: Amount) -> str:
    """In an engineer's word, not ISO 80000's."""
    unit = amount.quantity.unit
    kind = "Duration" if _CALENDAR.fullmatch(unit) else measure_of(unit).kind
    return _KINDS.get(kind) or (" ".join(name_key(kind)) if kind else "")


def _may_own(entity: Entity) -> bool:
    return entity.standing is not Standing.ACTOR and entity.belief >= _SURE


def _labelled(amount: Amount) -> str:
    """In "Flow Default: 8 L/min; Range: 2-9 L/min", each label is one of the Flow."""
    title, label = _TITLE.match(amount.reading.text), _LABEL.search(amount.before[-40:])
    if not (title and label) or len(amount.before) < title.end(1):
        return ""
    return f"{title[1].replace(' )', ')')} {label[1].lower()}"


def _from_words(amount: Amount) -> str:
    """ "600 *users*", "2 GB of *memory*", "a *delay* of 2 s", or else what its unit measures."""
    unit, deed, kind = amount.quantity.unit, amount.deed, _kind(amount)
    of, link = _OF.match(amount.after), _LINK.search(amount.before[-20:])
    following = phrase_after(amount.after, of.end() if of else 0)
    if following and not unit:
        return f"number of {following}"
    if following and kind != "duration":
        return following if of or not kind else f"{following} {kind}"
    head = amount.before.removesuffix(link[0]).rstrip() + " " if link else ""
    if preceding := phrase_before(head, len(head)):
        return preceding
    if not kind and unit.islower() and unit.endswith("s") and len(unit) > 4:
        return f"number of {unit}"
    fallback = "share" if unit == "%" else "amount"
    if not deed:
        topic = next((n.text for n in amount.reading.names if n.sort is Sort.ITEM), "")
        return f"{topic if of else following or topic} {kind or fallback}".strip()
    if kind == "duration":
        measure = "period" if _PERIOD.search(amount.quantity.words) else "time"
        return f"{measure} to {deed_words(deed)}"
    objects = objects_of(deed)
    return f"{objects[0].text if objects else deed_words(deed)} {kind or fallback}"


def _divided(entities: Entities, compound: str) -> tuple[Entity | None, str]:
    """ "Rotor speed" is the speed of the Rotor."""
    words = compound.split()
    for count in range(len(words) - 1, 0, -1):
        entity = entities.named(" ".join(words[:count]))
        if entity and entity.standing is not Standing.ITEM and _may_own(entity):
            return entity, " ".join(words[count:])
    return None, compound
