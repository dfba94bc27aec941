"""Decides from all its mentions what each entity is, and whether it is worth modelling."""

from collections.abc import Iterable, Iterator, Sequence

from reqloom.assemble.boundary import bounded
from reqloom.assemble.concepts import as_concepts, with_roles_joined
from reqloom.assemble.entities import Entities, Entity, Standing
from reqloom.assemble.judges import SHOWN, SUGGESTED, Features, Judges, Question
from reqloom.assemble.link import Cluster, link
from reqloom.assemble.profiles import Profiles
from reqloom.assemble.short_forms import shortened
from reqloom.assemble.subjects import section_names, subjects, unmarked_names
from reqloom.assemble.survey import Survey
from reqloom.assemble.system import with_system
from reqloom.assemble.variants import contrasts
from reqloom.model import ElementKind, Term
from reqloom.model.frames import Name, Sort
from reqloom.text.names import GENERIC_ENDINGS, name_key
from reqloom.text.words import can_be_adjective, is_participle

_SURE = 0.99
_SURELY_THING = 0.6
"""What is both sent and sends, such as a meter, is a block if it is this likely one."""


def entities_of(survey: Survey, terms: Sequence[Term], judges: Judges) -> Entities:
    system, others = linked(survey, terms, judges)
    profiles = Profiles(others, system, survey)
    filed = {mention.name for _, mention in section_names(survey.specification)}
    found = [
        _classified(cluster, profiles.of(cluster), survey, judges)
        if filed.isdisjoint(mention.name for mention in cluster.mentions)
        else _entity(cluster, Standing.PART, _SURE, _SURE)
        for cluster in others
    ]
    if survey.describes_domain:
        found = list(as_concepts(others, found, survey))
    shown = [_entity(system, Standing.SYSTEM, _SURE)] if system else []
    found = bounded([*shown, *found], survey, judges)[len(shown) :]
    shown += (entity for entity in found if entity.belief >= SHOWN)
    doubtful = (entity for entity in found if SUGGESTED <= entity.belief < SHOWN)
    minor = (c for c, entity in zip(others, found, strict=True) if entity.belief < SHOWN)
    about = subjects(survey.specification, shown)
    return Entities(shown, about, doubtful, _instances(minor, shown))


def linked(
    survey: Survey, terms: Sequence[Term], judges: Judges
) -> tuple[Cluster | None, list[Cluster]]:
    """The system, and all else that the document names."""
    subsystems = section_names(survey.specification)
    mentions = [*survey.mentions, *(mention for _, mention in subsystems), *unmarked_names(survey)]
    clusters = link(mentions, survey.readings, [*(term for term, _ in subsystems), *terms])
    system, others = with_system(clusters, survey, judges)
    others = shortened(others, system, survey, judges)
    return system, with_roles_joined(others, survey) if survey.describes_domain else others


def _instances(minor: Iterable[Cluster], shown: Sequence[Entity]) -> Iterator[tuple[Name, Entity]]:
    """A "calling application" that is not worth a block of its own is an application."""
    general = {name_key(n): entity for entity in shown for n in (*entity.aliases, entity.name)}
    for cluster in minor:
        entity = general.get(cluster.key[1:])
        if entity and _is_instance(cluster, entity.standing):
            yield from ((m.name, entity) for m in cluster.mentions if not m.is_denied)


def _is_instance(cluster: Cluster, standing: Standing) -> bool:
    first = cluster.key[0]
    is_alike = cluster.is_thing != (standing is Standing.ITEM) and standing is not Standing.SYSTEM
    is_described = standing is Standing.ACTOR or is_participle(first) or can_be_adjective(first)
    return is_alike and is_described and not contrasts(first)


def _classified(cluster: Cluster, features: Features, survey: Survey, judges: Judges) -> Entity:
    def chance(question: Question, *sorts: Sort) -> float:
        is_asked = any(cluster.sorts[sort] for sort in sorts)
        return judges.chance(question, features, cluster.name) if is_asked else 0.0

    as_thing = chance(Question.THING, Sort.THING, Sort.ACTOR)
    is_block = as_thing > 0 and cluster.key[-1] in GENERIC_ENDINGS
    as_item = 0.0 if is_block else chance(Question.ITEM, Sort.ITEM, Sort.PROPERTY)
    is_thing = cluster.is_thing if survey.is_short else as_thing >= min(as_item, _SURELY_THING)
    belief = _SURE if cluster.kind else as_thing if is_thing else as_item
    if survey.is_short and _takes_part(cluster):
        belief = max(belief, 0.5 + features.get("surest", 0) / 3)
    return _entity(cluster, _standing(cluster, is_thing), belief)


def _standing(cluster: Cluster, is_thing: bool) -> Standing:
    is_actor = cluster.sorts[Sort.ACTOR] > cluster.sorts[Sort.THING]
    seen = ElementKind.ITEM if not is_thing else ElementKind.ACTOR if is_actor else None
    match cluster.kind or seen:
        case ElementKind.ITEM:
            return Standing.ITEM
        case ElementKind.ACTOR:
            return Standing.ACTOR
        case _:
            return Standing.PART  # until it is `bounded`


def _takes_part(cluster: Cluster) -> bool:
    """A thing that is merely acted on may be no more than a word of the action's name."""
    passive = {"Act.objects", "Goal.objects"} if cluster.sorts[Sort.THING] else set()
    return bool(cluster.obliged or cluster.roles.keys() - passive)


def _entity(cluster: Cluster, standing: Standing, belief: float, inside: float = 0.0) -> Entity:
    names = tuple(mention.name for mention in cluster.mentions)
    obliged = (mention.passage.key for mention in cluster.mentions if mention.obliged)
    return Entity(
        cluster.name,
        cluster.aliases,
        names,
        standing,
        round(belief, 2),
        inside,
        tuple(dict.fromkeys(obliged)),
    )
