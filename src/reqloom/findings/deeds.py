"""Which duties are about one deed: one that another forbids, or reverses."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from reqloom.findings.subject import MOST_RIVALS, Subject
from reqloom.findings.vocabulary import are_opposite, meaning, nested
from reqloom.model.claims import Duty, Force
from reqloom.text.content import Words

_SWITCHED = frozenset({"on", "off"})
_PERMITS = re.compile(r"\b(permit|allow)s? (\w+ing)\b")
_EMPTY = meaning("it there to at time always ever under circumstance and or")


@dataclass(frozen=True, slots=True)
class Deed:
    duty: Duty
    core: Words
    """Its verb and its object."""
    words: Words
    performer: Words


class Deeds:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self.all = [_deed(_as_worded(subject, duty)) for duty in subject.every(Duty)]
        self._with_word: dict[str, list[Deed]] = defaultdict(list)
        for deed in (each for each in self.all if each.duty.force is not Force.FORBIDDEN):
            for word in deed.words | deed.performer:
                self._with_word[word].append(deed)

    def banned(self) -> Iterator[tuple[Deed, list[Deed]]]:
        """Each ban, with the deeds that it covers."""
        for ban in (deed for deed in self.all if deed.duty.force is Force.FORBIDDEN):
            sought = meaning(ban.duty.verb, *ban.duty.object.split()[-1:])
            near = min((self._with_word.get(word, []) for word in sought), key=len, default=[])
            others = (deed for deed in near if deed.duty.requirement != ban.duty.requirement)
            yield ban, list(islice((d for d in others if self._covers(ban, d)), MOST_RIVALS))

    def reversed(self) -> Iterator[tuple[Deed, list[Deed]]]:
        """Each conditional duty, with the earlier ones that demand the opposite of its object."""
        earlier: dict[Words, list[Deed]] = defaultdict(list)
        for deed in self.all:
            duty = deed.duty
            if duty.force is Force.REQUIRED and duty.condition and duty.verb != "enter":
                near = earlier[meaning(duty.object) - _SWITCHED]
                yield deed, [other for other in near[-MOST_RIVALS:] if _reverses(deed, other)]
                near.append(deed)

    def _covers(self, ban: Deed, deed: Deed) -> bool:
        """It forbids the deed, or forbids it for one of all the things that it is demanded of."""
        said = deed.words | deed.performer
        if ban.words | ban.performer == said:
            return True
        if not (_have_one_performer(ban, deed) and ban.words - ban.core <= said):
            return False
        if not (ban.duty.object and deed.duty.object):
            return ban.words == deed.words or (ban.words < deed.words and len(ban.words) > 1)
        if len({meaning(each.duty.object.split()[-1]) for each in (ban, deed)}) > 1:
            return False
        of_all = rf"(?i)\b(?:any|all|every|each)(?: of)?(?: the)? {re.escape(deed.duty.object)}"
        text = self._subject.text(deed.duty.requirement)
        return ban.core <= deed.core or (deed.core < ban.core and bool(re.search(of_all, text)))


def _as_worded(subject: Subject, duty: Duty) -> Duty:
    """ "Shall permit venting" is one deed, whether its verb was read as "permit" or "vent"."""
    for verb, deed in () if duty.object else _PERMITS.findall(subject.text(duty.requirement)):
        if meaning(deed) == meaning(duty.verb):
            return replace(duty, verb=verb, object=deed)
    return duty


def _deed(duty: Duty) -> Deed:
    core = meaning(duty.verb, duty.object)
    words = core | (meaning(duty.partner, duty.manner) - _EMPTY)
    return Deed(duty, core, words, meaning(duty.performer))


def _reverses(deed: Deed, other: Deed) -> bool:
    is_another = deed.duty.requirement != other.duty.requirement
    return is_another and are_opposite(deed.words, other.words) and _have_one_performer(deed, other)


def _have_one_performer(one: Deed, other: Deed) -> bool:
    if one.performer == other.performer or one.duty.thing == other.duty.thing != "":
        return True
    are_known = all(deed.performer and deed.duty.thing for deed in (one, other))
    return not are_known and nested(one.performer, other.performer)
