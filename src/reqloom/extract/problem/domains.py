"""Decides, for a whole document, which domains there are: one machine, and each other one once."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from reqloom.extract.problem.annotation import EntityType
from reqloom.extract.problem.words import word_list
from reqloom.merge.names import Key, Synonyms, name_key
from reqloom.model import Domain, ElementKind, Term

SHORT_DOCUMENT = 25
"""In sentences. In a longer one, a real domain is named again, or named beyond doubt."""
ENOUGH = 0.55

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
        if machines := groups.pop((), None):
            self.machine = Known(self._machine_name(machines), Domain.MACHINE, ElementKind.BLOCK)
            self._known |= dict.fromkeys((s.name for s in machines), self.machine)
        for key, group in _absorbed(groups).items():
            if sentences <= SHORT_DOCUMENT or sum(s.score for s in group) >= ENOUGH:
                self._known |= dict.fromkeys((s.name for s in group), self._other(key, group))

    def get(self, name: str) -> Known | None:
        return self._known.get(name)

    def _machine_stem(self, sightings: Sequence[Sighting]) -> str:
        """The machine's name, without spaces and without words such as "system"."""
        scores: dict[str, float] = defaultdict(float)
        for sighting in sightings:
            if sighting.type is EntityType.MACHINE:
                scores[self._distinctive(sighting.name)] += sighting.score
        unnamed = scores.pop("", 0.0)
        best = max(scores, key=scores.__getitem__, default="")
        return best if best and 6 * scores[best] >= unnamed else ""

    def _distinctive(self, name: str) -> str:
        return "".join(
            word for word in self._synonyms.key(name) if word not in word_list("machine")
        )

    def _machine_name(self, sightings: Sequence[Sighting]) -> str:
        named = [s.name for s in sightings if self._distinctive(s.name) == self._stem]
        return Counter(named or [s.name for s in sightings]).most_common(1)[0][0]

    def _key(self, name: str) -> Key:
        """Empty for the machine. "The Acme gateway device" is "gateway" if the machine is Acme."""
        words = self._synonyms.key(name)
        for count in range(len(words), 0, -1):
            if self._stem and self._distinctive(" ".join(words[:count])) == self._stem:
                words = words[count:]
                break
        if set(words) <= word_list("machine") or self._is_short_for_machine(words):
            return ()
        return words[:-1] if len(words) > 1 and words[-1] in word_list("endings") else words

    def _is_short_for_machine(self, words: Key) -> bool:
        """ "The pump" where the machine is the Infusion Pump, or "the home system"."""
        rest = "".join(word for word in words if word not in word_list("machine"))
        return len(rest) > 3 and self._stem.endswith(rest) and self._stem != rest

    def _other(self, key: Key, sightings: Sequence[Sighting]) -> Known:
        exact = Counter(s.name for s in sightings if self._key(s.name) == key)
        name = max(exact, key=lambda name: (exact[name], -len(name)))
        if name_key(name)[-1] in word_list("people"):
            return Known(name, Domain.ENVIRONMENT, ElementKind.ACTOR)
        scores: dict[Domain, float] = defaultdict(float)
        for sighting in sightings:
            # The subject of "shall" looks like a machine, whatever it is.
            doubt = 0.2 if sighting.type is EntityType.MACHINE else 1
            scores[_DOMAINS[sighting.type]] += doubt * sighting.score
        return Known(name, max(scores, key=scores.__getitem__), ElementKind.BLOCK)


def _absorbed(groups: dict[Key, list[Sighting]]) -> dict[Key, list[Sighting]]:
    """ "Digital programmable thermostats", said once, are the "thermostat" said often."""
    kept = dict(groups)
    for key in sorted(groups, key=len, reverse=True):
        endings = (key[start:] for start in range(1, len(key)))
        usual = next((end for end in endings if len(groups.get(end, ())) > 1), None)
        if usual and len(groups[key]) == 1 and not groups[key][0].name.istitle():
            kept[usual] = kept[usual] + kept.pop(key)
    return kept
