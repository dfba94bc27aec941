"""Which other names stand for the system: with a generic ending, with more words, or with fewer."""

from collections.abc import Sequence

from reqloom.assemble.link import Cluster, Related
from reqloom.assemble.survey import Survey
from reqloom.text.initials import is_abbreviation
from reqloom.text.names import GENERIC_ENDINGS, Key, without_ending


class SystemNames:
    def __init__(
        self, system: Cluster, clusters: Sequence[Cluster], apart: Related, survey: Survey
    ) -> None:
        self._system, self._clusters, self._apart, self._survey = system, clusters, apart, survey
        self._stems = _stems(system)
        self._is_proper = any(map(is_abbreviation, (system.name.split()[0], *system.aliases)))

    def best_first(self) -> list[Cluster]:
        return sorted(filter(self._fits, self._clusters), key=self._merit, reverse=True)

    def _merit(self, cluster: Cluster) -> tuple[bool, int, bool, int]:
        """The user's name, or else the longest that the title or cover has, or else a system's."""
        is_billed = self._survey.in_title(cluster) or self._is_on_cover(cluster)
        in_title = len(without_ending(cluster.key)) * is_billed
        return bool(cluster.kind), in_title, cluster.key[-1] == "system", len(cluster.mentions)

    def _is_on_cover(self, cluster: Cluster) -> bool:
        return not self._survey.is_short and self._survey.on_cover(cluster) == 1

    def _fits(self, cluster: Cluster) -> bool:
        """A payment system is no payment, but XR is the XR system however it is read."""
        if cluster.key == self._system.key:
            return True
        if not (cluster.is_thing or self._is_proper) or cluster.kind:
            return False
        if not set(map("".join, self._stems)).isdisjoint(map("".join, _stems(cluster))):
            return (self._is_proper or not self._survey.is_short) and is_one(cluster)
        if not cluster.is_thing or self._apart.are_two(cluster, self._system):
            return False
        return self._is_fuller(cluster) or self._is_shorter(cluster) or self._is_akin(cluster)

    def _is_fuller(self, cluster: Cluster) -> bool:
        """The "mechanical lung ventilator" is the ventilator."""
        if not any(key[-len(own) :] == own for key in _stems(cluster) for own in self._stems):
            return False
        is_other = cluster.roles["IsKind.special"] or cluster.roles["HasPart.part"]
        is_passing = not self._survey.is_short and not is_other and is_one(cluster)
        return is_passing or self._survey.in_title(cluster) or self._is_on_cover(cluster)

    def _is_shorter(self, cluster: Cluster) -> bool:
        """ "The pump", if it is obliged about as often as the infusion pump, or can be no other."""
        system, words = self._system, len(cluster.key)
        if system.key[-words:] != cluster.key:
            return False
        if not self._survey.is_short:
            is_as_common = 3 * len(cluster.mentions) > len(system.mentions)
            return is_as_common and 3 * cluster.obliged > system.obliged
        fitting = sum(c.is_thing and c.key[-words:] == cluster.key for c in self._clusters)
        return fitting == 2 and all(mention.determiner == "the" for mention in cluster.mentions)

    def _is_akin(self, cluster: Cluster) -> bool:
        """The "XR data system" is the XR system, unless something shows it to be a part."""
        key, ends = cluster.key, {(own[0], own[-1]) for own in self._system.keys}
        if self._survey.is_short or (key[0], key[-1]) not in ends:
            return False
        names = (other for other in self._clusters if other.key in (key, key[-2:]))
        is_headed = any(map(self._survey.in_headings, names))
        return not is_headed and cluster.roles["HasPart.part"] <= cluster.obliged


def is_one(cluster: Cluster) -> bool:
    """ "An XR application" is one of many, and so is not XR. "An XR system" is."""
    if cluster.key[-1] not in GENERIC_ENDINGS - {"system", "unit"}:
        return True
    return cluster.share(lambda mention: mention.is_one_of_many) < 0.2


def _stems(cluster: Cluster) -> list[Key]:
    return [without_ending(key) for key in cluster.keys]
