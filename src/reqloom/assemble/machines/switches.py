"""What the document both enables and disables has two states, which it need not name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reqloom.assemble.machines.spotting import GUESSED
from reqloom.model.frames import Change, Deed, Modality, Name, Reading, Sort
from reqloom.text.names import Key, name_key
from reqloom.text.phrases import phrase_after

SWITCH = "flip"
"""The verb of the changes that are made here."""
_PAIRS = (("enable", "disable"), ("activate", "deactivate"), ("arm", "disarm"), ("lock", "unlock"))
_OPPOSITES = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}
_VERB = "|".join(_OPPOSITES)
_SWITCHES = re.compile(rf"(?i)\b({_VERB})s?\b(?:(?:/| or | and )({_VERB})s?\b)?(?: (?:the|an?)\b)?")
_COMMAND = re.compile(r"(?i) (?:command|request|button)\b.*")
_DENIED = re.compile(r"(?i)\b(?:not|never|cannot|no|without|prevent\w*)\b[^,;]*$")


@dataclass(frozen=True, slots=True)
class _Flip:
    verb: str
    start: int
    what: str

    @property
    def key(self) -> Key:
        """ "Event Monitor" is the "Critical Event Monitoring"."""
        words = (word.removesuffix("ing") for word in name_key(self.what)[-2:])
        return (min(self.verb, _OPPOSITES[self.verb]), *words)


def with_switches(readings: Sequence[Reading]) -> Iterator[Reading]:
    flips = [list(_flips(reading)) for reading in readings]
    alike: dict[Key, list[_Flip]] = defaultdict(list)
    for flip in (flip for own in flips for flip in own):
        alike[flip.key].append(flip)
    names = {
        key: max(counts, key=lambda words: (len(words), counts[words]))
        for key, each in alike.items()
        if len({flip.verb for flip in each}) > 1 and (counts := Counter(f.what for f in each))
    }
    for reading, own in zip(readings, flips, strict=True):
        distinct = {(flip.key, flip.verb): flip for flip in own if flip.key in names}
        made = (_change(reading, flip, names[flip.key]) for flip in distinct.values())
        yield replace(reading, frames=(*reading.frames, *made))


def _flips(reading: Reading) -> Iterator[_Flip]:
    for found in _SWITCHES.finditer(reading.text):
        what = _COMMAND.sub("", phrase_after(reading.text, found.end()) + " ").strip()
        if what and not _DENIED.search(reading.text, 0, found.start()):
            verbs = (group for group in (1, 2) if found[group])
            yield from (_Flip(found[group].lower(), found.start(group), what) for group in verbs)


def _change(reading: Reading, flip: _Flip, what: str) -> Change:
    start = reading.evidence.start + flip.start
    where = replace(reading.evidence, start=start, end=start + len(flip.verb), confidence=GUESSED)
    source, target = (
        Name(Sort.STATE, f"{verb.removesuffix('e')}ed", where)
        for verb in (_OPPOSITES[flip.verb], flip.verb)
    )
    deeds = (deed for deed in reading.every(Deed) if not deed.within)
    return Change(
        evidence=where,
        modality=Modality.PERMITTED,
        circumstances=next((deed.circumstances for deed in deeds), ()),
        cue=(where.requirement, start),
        verb=SWITCH,
        predicate="",
        owners=(Name(Sort.OTHER, what, replace(where, start=where.end)),),
        sources=(source,),
        targets=(target,),
    )
