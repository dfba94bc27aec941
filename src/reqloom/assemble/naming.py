"""What a deed is called, wherever the model shows it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from reqloom.model.frames import Act, Change, Deed, Goal, Name, Reading, Transfer
from reqloom.text.names import sentence_case
from reqloom.text.verbs import base_form, is_adjective

_DETERMINER = re.compile(r"\b(?:the|an?|its|my|our|his|her|their|your|this|these|those|any)\s+")
_QUANTIFIER = re.compile(r"^following ")
_OTHER_CLAUSE = re.compile(r"(?i)[,;:(/]|\b(?:and|or|by|then|if|when|which|that|who|within)\b")
_PLAIN = (
    r"(?!(?:and|or|if|when|before|after|until|that|which|to|order|case|time|using|it|them|again"
    r"|up to|at least|at most|than|either)\b)"
)
_WORD = rf" {_PLAIN}[\w/&'’-]+"
_BREAK = (
    r"(?=\.(?!\w)|;| [(\[]|,(?! \w+(?:,| and| or))|$"
    r"| (?:and|or|to|before|after|if|when|from|using) )"
)
_PREPOSITION = r" (?:of|for|to|with|on|in|into|at|from|about|as(?! well)|via)"
_COMPLEMENT = re.compile(rf"{_PREPOSITION}(?:{_WORD}){{1,4}}?{_BREAK}")
_REST = re.compile(rf"(?! by )(?: to)?(?:{_WORD}){{1,5}}?{_BREAK}")
_QUALIFIER = re.compile(
    rf" (?:of|for)(?:{_WORD}){{1,4}}?(?=\.(?!\w)|[,;]|$|(?<!ed) (?:by|in|on|at|with|from|to|for) "
    r"| (?:and|or|is|are|that|which|before|after|if|when|using|has|have|will|shall|should|must) )"
)
_PASSIVE = re.compile(r"\b(?:is|are|be|been) (?:\w+ )?$")
_FILLER = re.compile(r" (?:all(?! of)|another|the|an?)(?= )")
_JOINED = re.compile(r" (?:and|or) ")
_SEPARATOR = re.compile(r"[,;/&]|\b(?:and|or|nor|as well as)\b|^\W*$")
_LONGEST_LINK = 3
_LONGEST_NAME = 7


def deed_name(deed: Deed) -> str:
    """ "Check cable twist", "Send invoice to customer". It has no modality and no condition."""
    return sentence_case(deed_words(deed))


def whole_name(deed: Deed, reading: Reading) -> str:
    """With the short phrase that completes it: "Check line *for air*", "Wait *30 seconds*"."""
    name = deed_name(deed)
    end = deed.cue[1] + len(deed.predicate) - reading.evidence.start
    if not reading.text[:end].endswith(deed.predicate):
        return name
    is_bare = name.lower() == base_form(deed.verb).lower()
    if is_bare and (joined := _JOINED.match(reading.text, end)):
        at = reading.evidence.start + joined.end()
        shared = (objects_of(other) for other in reading.every(Deed) if other.cue[1] == at)
        return f"{name} {_listed(deed, next(shared, ()))}".strip()
    found = (_REST if is_bare else _COMPLEMENT).match(reading.text, end)
    starts = {c.evidence.start - reading.evidence.start for c in deed.circumstances}
    if not found or end + 1 in starts or (re.search(r"\d", found[0]) and not is_bare):
        return name
    if reading.text.startswith((",", " and ", " or "), found.end()) and is_adjective(
        found[0].split()[-1]
    ):
        return name  # "with visible and audible signs"
    longer = name + _DETERMINER.sub("", found[0])
    return longer if len(longer.split()) <= _LONGEST_NAME else name


def step_name(deed: Deed, reading: Reading) -> str:
    """It stands alone in its box: "Inform *claimant* of outcome", "Send tender *for takeover*"."""
    name = _qualified(deed, reading) or whole_name(deed, reading)
    verb, subject = base_form(deed.verb), _passive_subject(deed, reading)
    if subject and subject.text.lower() not in name.lower():
        name = f"{name[: len(verb)]} {subject.text}{name[len(verb) :]}"
    return _closed(_FILLER.sub("", name))


def _qualified(deed: Deed, reading: Reading) -> str:
    """What its object is of or for tells more than where it goes."""
    last = next(reversed(objects_of(deed)), None)
    if not last or last.evidence.start < reading.evidence.start:
        return ""
    found = _QUALIFIER.match(reading.text, last.evidence.end - reading.evidence.start)
    if not found or re.search(r"\d", found[0]) or found[0].split()[-1] in whole_name(deed, reading):
        return ""
    before, named, _ = deed_name(deed).partition(last.text)
    return named and before + named + _DETERMINER.sub("", found[0])


def _passive_subject(deed: Deed, reading: Reading) -> Name | None:
    start, at = reading.evidence.start, deed.cue[1]
    if deed.verb.endswith("ing") or not _PASSIVE.search(reading.text[: max(0, at - start)]):
        return None
    others = deed.targets if isinstance(deed, Transfer) else ()
    names = (*objects_of(deed), *(deed.owners if isinstance(deed, Change) else others))
    return next((name for name in names if start <= name.evidence.start < at), None)


def deed_words(deed: Deed) -> str:
    """As `deed_name`, for use within a phrase, a message or an effect: "check cable twist"."""
    later = [name for name in objects_of(deed) if name.evidence.start > deed.cue[1]]
    objects, ends = later or objects_of(deed), _other_ends(deed)
    said = [base_form(deed.verb), _link(deed, objects), _listed(deed, objects)]
    is_repeated = any(end.text in name.text for end in ends for name in objects)
    if ends and not is_repeated and (at := deed.predicate.find(ends[0].text)) >= 0:
        joint = re.search(r"\b(?:to|from|into|in|on)\b(?=(?: \w+){,2} $)", deed.predicate[:at])
        if joint and not said[0].endswith(f" {joint[0]}"):
            said += [joint[0], _listed(deed, ends)]
        elif not objects:
            said.append(_listed(deed, ends))
        elif _link(deed, objects, after=ends[-1]):
            said[1:2] = [_listed(deed, ends), _link(deed, objects, after=ends[-1])]
    return _closed(" ".join(filter(None, said)))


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
    is_later = objects and objects[0].evidence.start > deed.cue[1]
    end = deed.predicate.find(objects[0].text, start) if is_later else -1
    between = _DETERMINER.sub("", deed.predicate[start : max(start, end)]).strip(" \"'“”‘’")
    is_link = len(between.split()) <= _LONGEST_LINK and not _OTHER_CLAUSE.search(between)
    holds_end = any(name.text in between for name in _other_ends(deed))
    is_gerund = between == "of" and deed.verb.endswith("ing")
    return between if is_link and not holds_end and not is_gerund else ""


def _closed(words: str) -> str:
    """A span may end inside quotes or brackets."""
    unpaired = (pair for pair in ("()", "[]", "“”") if words.count(pair[0]) != words.count(pair[1]))
    marks = "".join(unpaired) + '"' * (words.count('"') % 2)
    return " ".join(words.translate(dict.fromkeys(map(ord, marks))).split())


def _listed(deed: Deed, names: Sequence[Name]) -> str:
    *first, last = [_QUANTIFIER.sub("", words) for words in _coordinated(deed, names)] or [""]
    return f"{', '.join(first)} {'or' if deed.either else 'and'} {last}" if first else last


def _coordinated(deed: Deed, names: Sequence[Name]) -> list[str]:
    """In "an amount of data", the two names are one phrase, and no list."""
    phrases = [name.text for name in names[:1]]
    for earlier, name in pairwise(names):
        between = deed.predicate.partition(earlier.text)[2].partition(name.text)
        link = _DETERMINER.sub("", between[0]).split()
        if not between[1] or (_SEPARATOR.search(between[0]) and len(link) <= _LONGEST_LINK):
            phrases.append(name.text)
        elif len(link) <= _LONGEST_LINK:
            phrases[-1] = " ".join((phrases[-1], *link, name.text))
        elif _SEPARATOR.match(between[0].lstrip()) or between[0].lstrip().startswith("("):
            phrases.append(name.text)
    return phrases
