"""All that a document shows of one name, as numbers for the judges."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from reqloom.assemble.judges import Features
from reqloom.assemble.link import Cluster, by_spot
from reqloom.assemble.meaning import as_features
from reqloom.assemble.mentions import Mention, roles_of, spot
from reqloom.assemble.short_forms import brands_of
from reqloom.assemble.survey import Survey, unnumbered
from reqloom.assemble.variants import unbranded
from reqloom.model import Role
from reqloom.model.frames import Deed, Modality, Sort
from reqloom.text.initials import is_abbreviation
from reqloom.text.names import Key, name_key, singular
from reqloom.text.verbs import base_form
from reqloom.text.words import can_be_adjective, is_participle, parts_of_speech

_USUAL_NAMES = 50
_CONTEXT = 0.6
"""A word around a name says less than a word of the name."""
_ROLES = (
    *("Transfer.sources", "Transfer.targets", "Transfer.items", "Transfer.via"),
    *("Act.performers", "Act.objects", "Goal.actors", "Goal.objects", "Change.owners"),
    *("HasPart.whole", "HasPart.part", "IsKind.special", "IsKind.general", "HasField.owner"),
    *("Relate.source", "Relate.target", "Bounds.owner", "HasField.field"),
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
    "idle": lambda m: not m.roles,
    "label": lambda m: m.is_label,
    "listed": lambda m: m.is_listed,
    "in a table": lambda m: m.passage.role is Role.TABLE_ROW,
}


class Profiles:
    def __init__(self, clusters: Sequence[Cluster], system: Cluster | None, survey: Survey) -> None:
        self._survey = survey
        self._counts = Counter({cluster.key: len(cluster.mentions) for cluster in clusters})
        self._kinds = Counter(c.key[at:] for c in clusters for at in range(1, len(c.key)))
        self._members = Counter(c.key[:at] for c in clusters for at in range(1, len(c.key)))
        self._brands = brands_of(system)
        self._system = {spot(mention.name) for mention in system.mentions} if system else set()
        self._headed = survey.headed_alike([cluster for cluster in clusters if cluster.is_thing])
        names = (name for reading in survey.readings for name in reading.names)
        self._sorted = Counter((name_key(name.text), name.sort) for name in names)
        self._at = by_spot(clusters)
        self._usual = sum(len(cluster.mentions) ** 2 for cluster in clusters) ** 0.5
        self._families: dict[str, list[Cluster]] = defaultdict(list)
        for cluster in clusters:
            self._families[cluster.key[-1]].append(cluster)
        self._like = {head: _like(family, survey) for head, family in self._families.items()}
        self._ranks = {
            is_thing: sorted(-len(c.mentions) for c in clusters if c.is_thing == is_thing)
            for is_thing in (True, False)
        }
        self._occurrences = survey.occurrences(clusters)

    def of(self, cluster: Cluster) -> Features:
        found = (
            self._use(cluster)
            | self._wording(cluster)
            | self._standing(cluster)
            | self._company(cluster)
            | _surroundings(cluster)
            | self._like[cluster.key[-1]]
        )
        return {name: float(value) for name, value in found.items() if value}

    def _use(self, cluster: Cluster) -> Features:
        mentions, count = cluster.mentions, len(cluster.mentions)
        sureness = [mention.name.evidence.confidence for mention in mentions]
        return {
            "size": self._survey.size,
            "brevity": (brevity := math.exp(-3 * self._survey.size)),
            "brief part": brevity * ("HasPart.part" in cluster.roles),
            "brief sureness": brevity * max(sureness),
            "mentions": math.log(count),
            "prominence": math.sqrt(count / self._usual),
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
            "branded": any(unbranded(own, self._brands) != own for own in cluster.keys),
            f"head: {key[-1]}": 1,
            f"name: {' '.join(key)}": 1,
            **as_features("head meaning", key[-1:]),
            **as_features("modifiers", key[:-1]),
        }

    def _standing(self, cluster: Cluster) -> Features:
        survey, count = self._survey, len(cluster.mentions)
        ranks = self._ranks[cluster.is_thing]
        occurrences = max(self._occurrences[cluster], count)
        return {
            "occurrences": math.log(occurrences),
            "rank": math.log1p(bisect_left(ranks, -count) * max(_USUAL_NAMES / len(ranks), 1)),
            "rivals": math.log(max(len(ranks) / _USUAL_NAMES, 1)),
            "echo": cluster.echo,
            "marked": count / occurrences,
            **{
                f"also {sort}": sum(self._sorted[key, sort] for key in cluster.keys) / occurrences
                for sort in (Sort.STATE, Sort.PROPERTY, Sort.OTHER)
            },
            "heading": survey.is_heading(cluster),
            "in headings": math.log1p(survey.in_headings(cluster)),
            "headed alike": self._headed.get(cluster, 0),
            "described": self._is_described(cluster),
            "form": survey.is_form(cluster),
            "glossary": survey.is_defined(cluster),
            "abbreviated": bool(cluster.term and cluster.term.synonyms),
            "aliases": math.log1p(len(cluster.aliases)),
            "kinds": math.log1p(self._kinds[cluster.key]),
            "members": math.log1p(self._members[cluster.key]),
            "siblings": math.log1p(self._kinds[cluster.key[-1:]]) * (len(cluster.key) > 1),
            "overshadowed": math.log1p(self._general(cluster.key) / count),
        }

    def _company(self, cluster: Cluster) -> Features:
        """With whom it shares a frame: with the system, and with things that the text dwells on."""
        found, others = Counter[str](), [1]
        for mention in cluster.mentions:
            for role, frame in mention.parts:
                cast = [spot(name) for other, name in roles_of(frame) if other != role]
                found[f"{role} with the system"] += not self._system.isdisjoint(cast)
                found["in a condition"] += bool(frame.within)
                found["obligations"] += frame.modality is Modality.REQUIRED
                found["complete"] += len(cast) > 1
                others += (len(self._at[at].mentions) for at in cast if at in self._at)
        return {name: math.log1p(count) for name, count in found.items()} | {
            "company": math.log(max(others))
        }

    def _is_described(self, cluster: Cluster) -> bool:
        """It is a commoner name, after an adjective."""
        first, *rest = cluster.key
        is_rarer = self._counts[tuple(rest)] > len(cluster.mentions)
        return is_rarer and (can_be_adjective(first) or is_participle(first))

    def _general(self, key: Key) -> int:
        """How often the text has the name without its first or last words."""
        shorter = (key[:-1], *(key[at:] for at in range(1, len(key))))
        return max(self._counts[part] for part in shorter)


def _surroundings(cluster: Cluster) -> Features:
    """The share of its mentions under each word of a heading, and with each verb."""
    found = Counter[str]()
    for mention in cluster.mentions:
        headings = map(unnumbered, mention.passage.place.headings[-2:])
        found.update(dict.fromkeys((f"under: {w}" for h in headings for w in name_key(h)), 1))
        deeds = (frame for _, frame in mention.parts if isinstance(frame, Deed))
        found.update(f"verb: {base_form(deed.verb).lower()}" for deed in deeds)
    return {name: _CONTEXT * count / len(cluster.mentions) for name, count in found.items()}


def _like(family: Sequence[Cluster], survey: Survey) -> Features:
    """What the names with the same last word are like: threads, or commands, or valves."""
    things = sum(cluster.is_thing for cluster in family)
    return {
        "family things": things / len(family),
        "family headings": sum(map(survey.is_heading, family)) / (1 + len(family)),
        "family parts": sum("HasPart.part" in c.roles for c in family) / (1 + len(family)),
        "family sent": sum("Transfer.items" in c.roles for c in family) / (1 + len(family)),
    }
