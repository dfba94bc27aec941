"""Makes one relation of the statements that say the same."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator

from reqloom.assemble.stated.elements import distinct_evidence
from reqloom.model import Mention, Relation, RelationKind, Statement, identifier
from reqloom.model.metamodel import make
from reqloom.text.names import name_key
from reqloom.text.properties import from_words

_WORDED = ("label", "guard", "effect", "multiplicity", "limit")
_MAY_LOOP = (RelationKind.MESSAGE, RelationKind.TRANSITION, RelationKind.FLOW)
_TOLD_APART_BY_LABEL = (RelationKind.MESSAGE, RelationKind.TRANSITION)
_STRUCTURAL = (RelationKind.COMPOSITION, RelationKind.AGGREGATION, RelationKind.GENERALIZATION)
_UNDIRECTED = (RelationKind.ASSOCIATION, RelationKind.INTERFACE)


def merge_relations(
    statements: Iterable[Statement], id_of: Callable[[Mention], str]
) -> tuple[Relation, ...]:
    grouped: dict[str, list[Statement]] = defaultdict(list)
    repeats: Counter[str] = Counter()
    for statement in statements:
        ends = [id_of(statement.source), id_of(statement.target)]
        if ends[0] == ends[1] and statement.kind not in _MAY_LOOP:
            continue
        owner = id_of(statement.owner) if statement.owner else None
        context = sorted(ends) if statement.kind in _UNDIRECTED else ends
        id = identifier(statement.kind, _distinction(statement), *context, owner)
        if statement.kind is RelationKind.MESSAGE:  # a message sent twice happens twice
            repeats[id] += 1
            id += f"_{repeats[id]}" if repeats[id] > 1 else ""
        grouped[id].append(statement)
    relations = [_relation(id, same, id_of) for id, same in grouped.items()]
    return tuple(_without_implied(relations))


def _distinction(statement: Statement) -> str:
    """What makes it another relation than one of the same kind between the same elements."""
    said = f"{statement.label} {statement.guard}" if statement.kind in _TOLD_APART_BY_LABEL else ""
    if statement.kind is RelationKind.FLOW:
        said = statement.guard
    return " ".join(name_key(f"{'not' if statement.negated else ''} {said}")).strip()


def _relation(id: str, same: list[Statement], id_of: Callable[[Mention], str]) -> Relation:
    first = same[0]

    def given(field: str) -> str:
        return next((str(value) for s in same if (value := getattr(s, field))), "")

    return make(
        first.kind,
        **from_words({field: given(field) for field in _WORDED}),
        id=id,
        source=id_of(first.source),
        target=id_of(first.target),
        evidence=distinct_evidence(statement.evidence for statement in same),
        negated=first.negated,
        reply=first.reply,
        owner=id_of(first.owner) if first.owner else None,
        fragments=first.fragments,
    )


def _without_implied(relations: list[Relation]) -> Iterator[Relation]:
    """A bare association says nothing new about a whole and its part."""
    joined = {frozenset((r.source, r.target)) for r in relations if r.kind in _STRUCTURAL}
    for relation in relations:
        is_bare = relation.kind is RelationKind.ASSOCIATION and not relation.label
        if not (is_bare and frozenset((relation.source, relation.target)) in joined):
            yield relation
