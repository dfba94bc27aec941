"""A deed as a message, before it has a place in a scenario."""

import re
from dataclasses import dataclass

from reqloom.assemble.entities import Entity
from reqloom.assemble.naming import deed_words
from reqloom.model import Fragment
from reqloom.model.frames import Circumstance, Deed, Reading, Timing, Transfer
from reqloom.text.names import Key, name_key
from reqloom.text.verbs import base_form

_LINK = re.compile(r" (for|of|about|to|that) (?:(?:the|an?) )?$")
"""Before what is asked or told: "ask the user *for* a PIN"."""
_LONGEST_ITEM = 10
"""Words."""


@dataclass(frozen=True, slots=True, eq=False)
class Exchange:
    reading: Reading
    deed: Deed
    source: Entity
    target: Entity
    label: str
    around: tuple[Fragment, ...] = ()
    """Those that its place in the document gives it, such as a use case's extension."""
    is_stated: bool = False
    """The text says that something is sent, and by whom to whom."""
    answers: bool = False
    """It is known to be a reply."""

    @property
    def key(self) -> str:
        """That of its passage."""
        return self.reading.evidence.requirement

    @property
    def is_inner(self) -> bool:
        return self.source is self.target

    @property
    def items(self) -> tuple[Key, ...]:
        names = self.deed.items if isinstance(self.deed, Transfer) else ()
        return tuple(name_key(name.text) for name in names)

    def shares_matter(self, other: "Exchange") -> bool:
        """Their items have a word in common: a "scan request" and a "scan result"."""
        words = {word for item in other.items for word in item}
        return any(word in words for item in self.items for word in item)

    def repeats(self, earlier: "Exchange") -> bool:
        """ "On receipt of the order" is the order that was just sent, and no second one."""
        if (self.source, self.target) != (earlier.source, earlier.target) or not earlier.deed.holds:
            return False
        if (self.key, self.label) == (earlier.key, earlier.label) and self.reading.lead:
            return self.deed.holds and _cases(self.deed) == _cases(earlier.deed)
        heads = {item[-1] for item in earlier.items}
        is_same = self.label == earlier.label or any(item[-1] in heads for item in self.items)
        is_anew = earlier.deed.within and earlier.reading is not self.reading
        return is_same and bool(self.deed.within) and not is_anew


@dataclass(frozen=True, slots=True, eq=False)
class Story:
    """The messages of one scenario, in their order."""

    name: str
    exchanges: tuple[Exchange, ...]


def _cases(deed: Deed) -> list[str]:
    return [circumstance.condition.words for circumstance in deed.circumstances]


def label_of(deed: Deed) -> str:
    """What passes. The arrow says that it is sent or received, but not that it is requested."""
    if not isinstance(deed, Transfer) or not deed.items:
        return deed_words(deed)
    if deed.within and deed.within.timing is Timing.TRIGGER and _is_item(deed, deed.within):
        return deed.within.condition.words
    *first, last = [name.text for name in deed.items] or [""]
    items = f"{', '.join(first)} {'or' if deed.either else 'and'} {last}" if first else last
    verb = base_form(deed.verb).lower()
    is_received = any(t.evidence.start < deed.cue[1] for t in deed.targets) and (
        deed.items[0].evidence.start > deed.cue[1]
    )
    if items and (verb in ("send", "receive") or is_received or deed.within):
        return items
    before = deed.predicate.partition(deed.items[0].text)[0]
    link = _LINK.search(before) if any(end.text in before for end in deed.targets) else None
    return " ".join(filter(None, (verb, link and link[1], items)))


def _is_item(deed: Transfer, trigger: Circumstance) -> bool:
    """ "Upon receipt of a request to stop": the trigger's words are the item's whole name."""
    words = trigger.condition.words
    is_brief = len(words.split()) <= _LONGEST_ITEM and " from " not in words
    return is_brief and words.startswith(deed.items[0].text) and deed.verb not in words


def happens(deed: Deed) -> bool:
    """Of the deeds in conditions, only those of a "when" or an "if" come before their sequel."""
    if deed.within:
        return deed.holds and deed.within.timing in (Timing.TRIGGER, Timing.GUARD)
    return deed.binds
