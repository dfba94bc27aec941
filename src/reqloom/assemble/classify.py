"""Decides from all its mentions what each entity is, and whether it is worth modelling."""

from collections.abc import Iterable, Iterator, Sequence

from reqloom.assemble.concepts import as_concepts, with_roles_joined
from reqloom.assemble.entities import Entities, Entity, Standing
from reqloom.assemble.judges import SHOWN, SUGGESTED, Features, Judges, Question
from reqloom.assemble.link import Cluster, link
from reqloom.assemble.profiles import Profiles
from reqloom.assemble.short_forms import shortened
from reqloom.assemble.subjects import section_names, subjects, unmarked_names
from reqloom.assemble.survey import Survey
from reqloom.assemble.system import with_system
from reqloom.model import ElementKind, Term
from reqloom.model.frames import Name, Sort
from reqloom.text.names import name_key
from reqloom.text.words import can_be_adjective, is_participle

_SURE = 0.99
_SURELY_THING = 0.6
"""What is both sent and sends, such as an application, is a block if it is this likely one."""


def entities_of(survey: Survey, terms: Sequence[Term], judges: Judges) -> Entities:
    specification, readings = survey.specification, survey.readings
    headed = section_names(specification)
    mentions = [*survey.mentions, *(m for _, m in headed), *unmarked_names(survey)]
    clusters = link(mentions, readings, [*(term for term, _ in headed), *terms])
    system, others = with_system(clusters, survey)
    others = shortened(others, system, survey, judges)
    if survey.describes_domain:
        others = with_roles_joined(others, survey)
    profiles, subsystems = Profiles(others, system, survey), {m.name for _, m in headed}
    found = [
        _classified(cluster, profiles.of(cluster), survey, judges)
        if subsystems.isdisjoint(mention.name for mention in cluster.mentions)
        else _entity(cluster, Standing.PART, _SURE, _SURE)
        for cluster in others
    ]
    if survey.describes_domain:
        found = list(as_concepts(others, found, survey))
    entities = [_entity(system, Standing.SYSTEM, _SURE)] if system else []
    entities += (entity for entity in found if entity.belief >= SUGGESTED)
    shown = [entity for entity in entities if entity.belief >= SHOWN]
    doubtful = [entity for entity in entities if entity.belief < SHOWN]
    minor = (c for c, entity in zip(others, found, strict=True) if entity.belief < SHOWN)
    return Entities(shown, subjects(specification, shown), doubtful, _instances(minor, shown))


def _instances(minor: Iterable[Cluster], shown: Sequence[Entity]) -> Iterator[tuple[Name, Entity]]:
    """A "calling application" that is not worth a block of its own is an application."""
    general = {name_key(n): entity for entity in shown for n in (*entity.aliases, entity.name)}
    for cluster in minor:
        first, *rest = cluster.key
        entity = general.get(tuple(rest))
        if not entity or cluster.is_thing == (entity.standing is Standing.ITEM):
            continue
        is_described = is_participle(first) or can_be_adjective(first)
        if entity.standing is Standing.ACTOR or (
            is_described and entity.standing is not Standing.SYSTEM
        ):
            yield from ((mention.name, entity) for mention in cluster.mentions)


def _classified(cluster: Cluster, features: Features, survey: Survey, judges: Judges) -> Entity:
    def chance(question: Question, *sorts: Sort) -> float:
        is_asked = any(cluster.sorts[sort] for sort in sorts)
        return judges.chance(question, features, cluster.name) if is_asked else 0.0

    as_thing = chance(Question.THING, Sort.THING, Sort.ACTOR)
    as_item = chance(Question.ITEM, Sort.ITEM, Sort.PROPERTY)
    inside = chance(Question.INSIDE, Sort.THING)
    is_thing = cluster.is_thing if survey.is_short else as_thing >= min(as_item, _SURELY_THING)
    belief = as_thing if is_thing else as_item
    if survey.is_short and _takes_part(cluster):
        belief = max(belief, 0.5 + features.get("surest", 0) / 3)
    is_actor = cluster.sorts[Sort.ACTOR] > cluster.sorts[Sort.THING]
    if kind := cluster.term and cluster.term.kind:
        is_thing, is_actor, belief = kind is not ElementKind.ITEM, kind is ElementKind.ACTOR, _SURE
    if is_thing and is_actor:
        return _entity(cluster, Standing.ACTOR, belief)
    if not is_thing:
        return _entity(cluster, Standing.ITEM, belief)
    standing = Standing.PART if inside >= 0.5 else Standing.EXTERNAL
    return _entity(cluster, standing, belief, inside)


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
