"""All that a document shows of one name, as numbers for the judges."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from reqloom.assemble.judges import Features
from reqloom.assemble.link import Cluster
from reqloom.assemble.mentions import Mention
from reqloom.assemble.survey import Survey
from reqloom.model import Role
from reqloom.model.frames import Sort
from reqloom.text.initials import is_abbreviation
from reqloom.text.names import Key, singular
from reqloom.text.words import can_be_adjective, is_participle, parts_of_speech

_ROLES = (
    *("Transfer.sources", "Transfer.targets", "Transfer.items", "Transfer.via"),
    *("Act.performers", "Act.objects", "Goal.actors", "Goal.objects", "Change.owners"),
    *("HasPart.whole", "HasPart.part", "IsKind.special", "IsKind.general", "HasField.owner"),
    *("Relate.source", "Relate.target", "Bounds.owner"),
)
_SHARES: dict[str, Callable[[Mention], bool]] = {
    "thing": lambda m: m.name.sort is Sort.THING,
    "actor": lambda m: m.name.sort is Sort.ACTOR,
    "property": lambda m: m.name.sort is Sort.PROPERTY,
    "capitalised": lambda m: m.capitalised,
    "definite": lambda m: m.determiner == "the",
    "indefinite": lambda m: m.determiner in ("a", "an", "each", "any"),
    "plural": lambda m: singular(m.words) != m.words,
    "required": lambda m: m.passage.role is Role.REQUIREMENT,
    "idle": lambda m: not m.roles - {"aside"},
}


class Profiles:
    def __init__(self, clusters: Sequence[Cluster], system: Cluster | None, survey: Survey) -> None:
        self._survey = survey
        self._counts = Counter({cluster.key: len(cluster.mentions) for cluster in clusters})
        self._kinds = Counter(c.key[at:] for c in clusters for at in range(1, len(c.key)))
        self._members = Counter(c.key[:at] for c in clusters for at in range(1, len(c.key)))
        self._brands = {mention.key[0] for mention in system.mentions} if system else set()
        self._occurrences = survey.occurrences(clusters)

    def of(self, cluster: Cluster) -> Features:
        found = self._use(cluster) | self._wording(cluster) | self._standing(cluster)
        return {name: float(value) for name, value in found.items() if value}

    def _use(self, cluster: Cluster) -> Features:
        mentions, count = cluster.mentions, len(cluster.mentions)
        sureness = [mention.name.evidence.confidence for mention in mentions]
        return {
            "size": self._survey.size,
            "mentions": math.log(count),
            "once": count == 1,
            "sections": math.log(len({mention.passage.place.headings for mention in mentions})),
            "obliged": math.log1p(sum(mention.obliged for mention in mentions)),
            "in requirements": math.log1p(sum(map(_SHARES["required"], mentions))),
            "sureness": sum(sureness) / count,
            "surest": max(sureness),
            "roles": math.log1p(len(cluster.roles)),
            **{name: sum(map(holds, mentions)) / count for name, holds in _SHARES.items()},
            **{role: math.log1p(cluster.roles[role]) for role in _ROLES},
        }

    def _wording(self, cluster: Cluster) -> Features:
        key, first = cluster.key, cluster.key[0]
        return {
            "one word": len(key) == 1,
            "many words": max(len(key) - 3, 0),
            "abbreviation": is_abbreviation(cluster.name),
            "digits": any(map(str.isdigit, cluster.name)),
            "no noun": bool(parts_of_speech(key[-1])) and "NOUN" not in parts_of_speech(key[-1]),
            "adjective": len(key) > 1 and can_be_adjective(first),
            "participle": is_participle(first),
            "branded": any(len(m.key) > 1 and m.key[0] in self._brands for m in cluster.mentions),
            f"head: {key[-1]}": 1,
            f"name: {' '.join(key)}": 1,
            f"first: {first}": len(key) > 1,
        }

    def _standing(self, cluster: Cluster) -> Features:
        survey, count = self._survey, len(cluster.mentions)
        occurrences = max(self._occurrences[cluster], count)
        return {
            "occurrences": math.log(occurrences),
            "marked": count / occurrences,
            "heading": survey.is_heading(cluster),
            "in headings": math.log1p(survey.in_headings(cluster)),
            "glossary": survey.is_defined(cluster),
            "abbreviated": bool(cluster.term and cluster.term.synonyms),
            "aliases": math.log1p(len(cluster.aliases)),
            "kinds": math.log1p(self._kinds[cluster.key]),
            "members": math.log1p(self._members[cluster.key]),
            "siblings": math.log1p(self._kinds[cluster.key[-1:]]) * (len(cluster.key) > 1),
            "overshadowed": math.log1p(self._general(cluster.key) / count),
        }

    def _general(self, key: Key) -> int:
        """How often the text has the name without its first or last words."""
        shorter = (key[:-1], *(key[at:] for at in range(1, len(key))))
        return max(self._counts[part] for part in shorter)
