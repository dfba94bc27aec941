"""What a deed is called, wherever the model shows it."""

import re
from collections.abc import Sequence

from reqloom.model.frames import Act, Change, Deed, Goal, Name, Reading, Transfer
from reqloom.text.names import sentence_case
from reqloom.text.verbs import base_form

_DETERMINER = re.compile(r"\b(?:the|an?|its|his|her|their|your|this|these|those)\s+")
_OTHER_CLAUSE = re.compile(r"(?i)[,;:(/]|\b(?:and|or|by|then|if|when|which|that|who|within)\b")
_COMPLEMENT = re.compile(
    r" (?:of|for|to|with|on|in|into|at|from|about|as|via)"
    r"(?: (?!(?:and|or|if|when|before|after|until|that|which|to|order|case|it|them)\b)"
    r"[\w/&'’-]+){1,4}"
    r"(?=[.,;]|$| and | or | to | before | after | if | when )"
)
_LONGEST_LINK = 3
_LONGEST_NAME = 6


def deed_name(deed: Deed) -> str:
    """ "Check cable twist", "Send invoice to customer". It has no modality and no condition."""
    return sentence_case(deed_words(deed))


def whole_name(deed: Deed, reading: Reading) -> str:
    """With the short phrase that completes it: "Check line *for air*", "Call *for help*"."""
    name = deed_name(deed)
    end = deed.cue[1] + len(deed.predicate) - reading.evidence.start
    is_own = reading.text[:end].endswith(deed.predicate)
    found = _COMPLEMENT.match(reading.text, end) if is_own else None
    if not found or re.search(r"\d", found[0]):
        return name
    starts = {c.evidence.start - reading.evidence.start for c in deed.circumstances}
    longer = name + _DETERMINER.sub("", found[0])
    return longer if len(longer.split()) <= _LONGEST_NAME and end + 1 not in starts else name


def deed_words(deed: Deed) -> str:
    """As `deed_name`, for use within a phrase, a message or an effect: "check cable twist"."""
    objects, ends = objects_of(deed), _other_ends(deed)
    said = [base_form(deed.verb), _link(deed, objects), _listed(deed, objects)]
    if ends and (at := deed.predicate.find(ends[0].text)) >= 0:
        joint = re.search(r"\b(?:to|from|into|in|on)\b(?=(?: \w+){,2} $)", deed.predicate[:at])
        if joint and not said[0].endswith(f" {joint[0]}"):
            said += [joint[0], _listed(deed, ends)]
        elif not objects:
            said.append(_listed(deed, ends))
        elif _link(deed, objects, after=ends[-1]):
            said[1:2] = [_listed(deed, ends), _link(deed, objects, after=ends[-1])]
    return " ".join(filter(None, said))


def objects_of(deed: Deed) -> tuple[Name, ...]:
    """What it acts on or passes, or the state that it enters."""
    match deed:
        case Act() | Goal():
            return deed.objects
        case Transfer():
            return deed.items
        case Change():
            return deed.targets or deed.sources
    return ()


def performers_of(deed: Deed) -> tuple[Name, ...]:
    """Who does it. Of a transfer's two ends, that is the one that is not named after the verb."""
    match deed:
        case Act():
            return deed.performers
        case Goal():
            return deed.actors
        case Change():
            return deed.owners
        case Transfer():
            agents = [e for e in (*deed.sources, *deed.targets) if _is_agent(deed, e)]
            sides = (deed.sources, deed.targets)
            subjects = (ends for ends in sides if ends and not _follows(deed, ends[0]))
            return tuple(agents) or next(subjects, ())
    return ()


def _other_ends(deed: Deed) -> tuple[Name, ...]:
    if not isinstance(deed, Transfer | Goal):
        return ()
    sides = (ends for ends in (deed.targets, deed.sources) if ends and _follows(deed, ends[0]))
    return next((ends for ends in sides if not _is_agent(deed, ends[0])), ())


def _follows(deed: Deed, name: Name) -> bool:
    return name.text in deed.predicate[len(deed.verb) :]


def _is_agent(deed: Deed, name: Name) -> bool:
    return bool(re.search(rf"\bby (?:\w+ )?{re.escape(name.text)}", deed.predicate))


def _link(deed: Deed, objects: Sequence[Name], after: Name | None = None) -> str:
    """The few words that lead to the object: "wait *for* approval", "view *list of* orders"."""
    start = deed.predicate.find(after.text) + len(after.text) if after else len(deed.verb)
    end = deed.predicate.find(objects[0].text, start) if objects else -1
    between = _DETERMINER.sub("", deed.predicate[start : max(start, end)]).strip(" \"'“”‘’")
    is_link = len(between.split()) <= _LONGEST_LINK and not _OTHER_CLAUSE.search(between)
    holds_end = any(name.text in between for name in _other_ends(deed))
    return between if is_link and not holds_end else ""


def _listed(deed: Deed, names: Sequence[Name]) -> str:
    *first, last = [name.text for name in names] or [""]
    return f"{', '.join(first)} {'or' if deed.either else 'and'} {last}" if first else last
