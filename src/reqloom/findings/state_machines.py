"""States that cannot be reached or left, and transitions that compete."""

from collections import defaultdict
from collections.abc import Iterator

from reqloom.findings.vocabulary import content_words
from reqloom.model import Element, ElementKind, Finding, Relation, RelationKind, SystemModel


def state_machine_faults(model: SystemModel) -> Iterator[Finding]:
    transitions = [
        r for r in model.relations if r.kind is RelationKind.TRANSITION and not r.negated
    ]
    machines: dict[str | None, list[Element]] = defaultdict(list)
    for state in model.of_kind(ElementKind.STATE):
        machines[_lineage(model, state.id)[-1]].append(state)
    leaving: dict[str, list[Relation]] = defaultdict(list)
    for transition in transitions:
        leaving[transition.source].append(transition)
    entered = {t.target for t in transitions if t.source != t.target}
    for states in machines.values():
        # Without transitions the text only lists modes, and claims no machine.
        if sum(len(leaving[state.id]) for state in states) > 1:
            yield from _unreachable(model, states, leaving, entered)
            yield from _dead_ends(model, states, leaving, entered)
    for same_source in leaving.values():
        yield from _conflicts(model, same_source)


def _lineage(model: SystemModel, id: str) -> list[str | None]:
    """The state, the states around it and, last, the thing that has them."""
    element = model.by_id[id]
    if element.kind is not ElementKind.STATE:
        return [id]
    return [id, *(_lineage(model, element.owner) if element.owner else [None])]


def _unreachable(
    model: SystemModel, states: list[Element], leaving: dict[str, list[Relation]], entered: set[str]
) -> Iterator[Finding]:
    outermost = [state for state in states if len(_lineage(model, state.id)) == 2]
    unentered = [state for state in outermost if state.id not in entered]
    starts = [state for state in outermost if state.id in model.initial]
    if not starts:  # the first state of the text is taken as the start
        starts = [state for state in outermost[:1] if state not in unentered] + unentered[:1]
    waiting, reached = [state.id for state in starts], set[str]()
    while waiting:
        if (id := waiting.pop()) not in reached:
            reached.add(id)
            waiting += [transition.target for transition in leaving[id]]
            waiting += [outer for outer in _lineage(model, id)[1:-1] if outer]
            waiting += [
                s.id for s in model.owned_by(id, ElementKind.STATE) if s.id in model.initial
            ]
    for state in states:
        if state.id not in reached:
            cause = (
                "Only unreachable states lead" if state.id in entered else "No requirement leads"
            )
            yield Finding(
                "unreachable_state",
                state.requirements,
                f"{cause} into the state {state.name}. Say when it is entered, or remove it.",
                (state.id,),
            )


def _dead_ends(
    model: SystemModel, states: list[Element], leaving: dict[str, list[Relation]], entered: set[str]
) -> Iterator[Finding]:
    for state in states:
        exits = [t for id in _lineage(model, state.id) if id for t in leaving[id]]
        is_simple = not model.owned_by(state.id, ElementKind.STATE)
        if state.id in entered and is_simple and all(t.target == state.id for t in exits):
            yield Finding(
                "dead_end_state",
                state.requirements,
                f"No requirement leads out of the state {state.name}. "
                "Say how it is left, or that it is final.",
                (state.id,),
            )


def _conflicts(model: SystemModel, transitions: list[Relation]) -> Iterator[Finding]:
    by_trigger: dict[frozenset[str], list[Relation]] = defaultdict(list)
    for transition in transitions:
        if transition.label:
            by_trigger[frozenset(content_words(transition.label))].append(transition)
    for rivals in by_trigger.values():
        guards = {frozenset(content_words(rival.words("guard"))) for rival in rivals}
        targets = list(dict.fromkeys(model.by_id[rival.target].name for rival in rivals))
        if len(targets) > 1 and (len(guards) < len(rivals) or frozenset() in guards):
            yield Finding(
                "conflicting_transitions",
                tuple(dict.fromkeys(key for rival in rivals for key in rival.requirements)),
                f'In {model.by_id[rivals[0].source].name}, "{rivals[0].label}" leads to both '
                f"{' and '.join(targets)}. Add guards that exclude each other.",
                tuple(rival.id for rival in rivals),
            )
