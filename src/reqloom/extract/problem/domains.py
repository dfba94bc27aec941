"""Decides, for a whole document, which domains there are: one machine, and each other one once."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from reqloom.extract.problem.annotation import EntityType
from reqloom.extract.problem.words import word_list
from reqloom.model import Domain, ElementKind, Term
from reqloom.text.names import Key, Synonyms, name_key

SHORT_DOCUMENT = 25
"""In sentences. In a longer one, a real domain is named again, or named beyond doubt."""
ENOUGH = 0.55
LONG_DOCUMENT = 250
"""In sentences. In one this long, a real domain is named again, however sure the engine is."""
MOST_COMPARED = 100

_SOFTWARE = (EntityType.MACHINE, EntityType.DESIGN)
_DOMAINS = {
    EntityType.DEVICE: Domain.DEVICE,
    EntityType.ENVIRONMENT: Domain.ENVIRONMENT,
    EntityType.DESIGN: Domain.DESIGNED,
    # There is one machine. Other software that acts is designed.
    EntityType.MACHINE: Domain.DESIGNED,
}


@dataclass(frozen=True, slots=True)
class Sighting:
    name: str
    type: EntityType
    score: float
    obliged: bool = False
    """It is the subject of "shall"."""
    described: bool = False
    """It has an adjective that is no part of a proper name."""
    proper: bool = False


@dataclass(frozen=True, slots=True)
class Known:
    name: str
    domain: Domain
    kind: ElementKind


class Domains:
    def __init__(
        self, sightings: Sequence[Sighting], terms: Sequence[Term], sentences: int
    ) -> None:
        self._synonyms = Synonyms(terms)
        self._known: dict[str, Known] = {}
        self.machine: Known | None = None
        self._stem = self._machine_stem(sightings)
        groups: dict[Key, list[Sighting]] = defaultdict(list)
        for sighting in sightings:
            groups[self._key(sighting.name)].append(sighting)
        for key in [key for key in groups if self._is_short_for_machine(key, groups[key])]:
            groups[()] += groups.pop(key)
        if machines := groups.pop((), None):
            self.machine = Known(self._machine_name(machines), Domain.MACHINE, ElementKind.BLOCK)
            self._known |= dict.fromkeys((s.name for s in machines), self.machine)
        for key, group in _absorbed(groups).items():
            if _is_attested(key, group, sentences) and " ".join(key) not in word_list("generic"):
                self._known |= dict.fromkeys((s.name for s in group), self._other(key, group))

    def get(self, name: str) -> Known | None:
        return self._known.get(name)

    def _machine_stem(self, sightings: Sequence[Sighting]) -> str:
        """The machine's name, without spaces and without words such as "system"."""
        scores: dict[str, float] = defaultdict(float)
        for sighting in sightings:
            said = sighting.score if sighting.type is EntityType.MACHINE else 0
            obliged = sighting.obliged and not _is_person(sighting.name)
            if said or obliged:
                scores[self._distinctive(sighting.name)] += said + obliged / 2
        unnamed = scores.pop("", 0.0)
        best = max(scores, key=scores.__getitem__, default="")
        return best if best and 6 * scores[best] >= unnamed else ""

    def _distinctive(self, name: str) -> str:
        return _stem(self._synonyms.key(name))

    def _machine_name(self, sightings: Sequence[Sighting]) -> str:
        named = [s.name for s in sightings if self._distinctive(s.name) == self._stem]
        return Counter(named or [s.name for s in sightings]).most_common(1)[0][0]

    def _key(self, name: str) -> Key:
        """Empty for the machine. "The Acme gateway device" is "gateway" if the machine is Acme."""
        words = self._synonyms.key(name)
        for count in range(len(words), 0, -1):
            if self._stem and _stem(words[:count]) == self._stem:
                words = words[count:]
                # "The Acme web system" is still the machine.
                words = () if words[-1:] == ("system",) else words
                break
        if len(words) > 1 and words[0] in word_list("ordinary"):
            words = words[1:]
        if set(words) <= word_list("machine"):
            return ()
        return words[:-1] if _has_idle_ending(words) else words

    def _is_short_for_machine(self, words: Key, sightings: Sequence[Sighting]) -> bool:
        """ "The pump" where the machine is the Infusion Pump, but not "a home" for Smart Home."""
        rest = _stem(words)
        is_place = all(s.type is EntityType.ENVIRONMENT and not s.obliged for s in sightings)
        is_ending = len(rest) > 3 and self._stem.endswith(rest) and self._stem != rest
        return is_ending and not is_place and words[-1] not in word_list("places")

    def _other(self, key: Key, sightings: Sequence[Sighting]) -> Known:
        exact = Counter(s.name for s in sightings if self._key(s.name) == key)
        name = max(exact, key=lambda name: (exact[name], -len(name)))
        for domain, nouns in ((Domain.DESIGNED, "designed"), (Domain.DEVICE, "devices")):
            if name_key(name)[-1] in word_list(nouns):
                return Known(name, domain, ElementKind.BLOCK)
        # A "Power Manager" may be a program.
        if _is_person(name) and not all(s.type in _SOFTWARE for s in sightings):
            return Known(name, Domain.ENVIRONMENT, ElementKind.ACTOR)
        scores: dict[Domain, float] = defaultdict(float)
        for sighting in sightings:
            # The subject of "shall" looks like a machine, whatever it is.
            doubt = 0.2 if sighting.type is EntityType.MACHINE else 1
            scores[_DOMAINS[sighting.type]] += doubt * sighting.score
        return Known(name, max(scores, key=scores.__getitem__), ElementKind.BLOCK)


def _is_attested(key: Key, sightings: Sequence[Sighting], sentences: int) -> bool:
    if sentences <= SHORT_DOCUMENT:
        return True
    first, is_once = sightings[0], len(sightings) == 1
    # What is designed gets a name. Any noun before "should be" looks like such a domain.
    is_nameless = first.type in _SOFTWARE and not (first.proper or key[-1] in word_list("designed"))
    if is_once and (is_nameless or sentences >= LONG_DOCUMENT):
        return False
    return sum(sighting.score for sighting in sightings) >= ENOUGH


def _stem(words: Key) -> str:
    return "".join(word for word in words if word not in word_list("machine"))


def _has_idle_ending(words: Key) -> bool:
    """ "The gateway device" is the gateway, but "a user device" is not the user."""
    if len(words) < 2:
        return False
    if words[-2] in word_list("people"):
        return words[-1] in word_list("collectives")
    return words[-1] in word_list("endings") and words[-2] not in word_list("places")


def _is_person(name: str) -> bool:
    return name_key(name)[-1] in word_list("people")


def _absorbed(groups: dict[Key, list[Sighting]]) -> dict[Key, list[Sighting]]:
    """Without the names that are another way, or a mistyped way, to say a more usual one."""
    kept = dict(groups)
    usual = sorted(groups, key=lambda key: -len(groups[key]))[:MOST_COMPARED]
    for key in sorted(groups, key=len, reverse=True):
        others = (*_shortened(key, groups), *_mistyped(key, usual, groups))
        if other := next((other for other in others if other in kept), None):
            kept[other] = kept[other] + kept.pop(key)
    return kept


def _shortened(key: Key, groups: dict[Key, list[Sighting]]) -> list[Key]:
    """ "Digital programmable thermostats" are the "thermostat" that is said more often.

    Where there are a "front radar" and a "rear radar", neither is the "radar".
    """
    sightings = groups[key]
    endings = [key[start:] for start in range(1, len(key))]
    if len(sightings) > 1 and not any(sighting.described for sighting in sightings):
        return []
    if sightings[0].name.istitle() or key[0] in word_list("contrasts"):
        return []
    # A name of several words is hardly shared by chance, however seldom it is said.
    return [e for e in endings if len(groups.get(e, ())) + (len(e) > 1) > len(sightings)]


def _mistyped(key: Key, usual: Sequence[Key], groups: dict[Key, list[Sighting]]) -> list[Key]:
    if len(groups[key]) > 1 or len(key) > 1 or len(key[0]) < 8 or not key[0].isalpha():
        return []
    common = (other for other in usual if len(groups[other]) > 2)
    return [other for other in common if Levenshtein.distance(key[0], " ".join(other)) == 1]
