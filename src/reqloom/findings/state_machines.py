"""States that cannot be reached or left, and transitions that compete."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from reqloom.findings.vocabulary import content_words
from reqloom.model import (
    Element,
    ElementKind,
    Finding,
    Relation,
    RelationKind,
    Severity,
    SystemModel,
)

_SURE = 0.7
"""Below this confidence, a state that is never named with another may be no state at all."""
_OCCASION = re.compile(r"(?i)\b(?:when(?:ever)?|once|until|if|after|(?:up)?on|then)\b|->|→|, .*:")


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
    # A state of the same name elsewhere may be this one, given to the wrong owner.
    entered_names = {model.by_id[id].name for id in entered}
    unread = _unread_moves(model)
    for states in machines.values():
        # Without transitions the text only lists modes, and claims no machine.
        if sum(len(leaving[state.id]) for state in states) < 2:
            continue
        named = [[s.id for s in states if _spaced(s.name) in words] for words in unread]
        maybe_entered = [id for ids in named if len(ids) > 1 for id in ids]
        maybe_entered += [s.id for s in states if s.id not in entered and s.name in entered_names]
        reached = _reached(model, [*_starts(model, states, leaving), *maybe_entered], leaving)
        # Where most states have no way in, or no way out, it is the transitions that are unknown.
        if 2 * len(reached) > len(states):
            sure = (s for s in states if s.confidence >= _SURE or _has_company(s, states))
            yield from _unreachable([s for s in sure if s.id not in reached], entered)
            maybe_left = {id for ids in named for id in ids}
            ends = list(_dead_ends(model, states, leaving, (entered & reached) - maybe_left))
            yield from ends if 2 * len(ends) <= len(states) else ()
    for same_source in leaving.values():
        yield from _conflicts(model, same_source)


def _has_company(state: Element, states: list[Element]) -> bool:
    cited = set(state.requirements)
    return any(other is not state and not cited.isdisjoint(other.requirements) for other in states)


def _unread_moves(model: SystemModel) -> list[str]:
    """Requirements that name an occasion and gave no transition. One may have been missed there."""
    read = {k for r in model.relations if r.kind is RelationKind.TRANSITION for k in r.requirements}
    unread = (r for r in model.specification.requirements if r.key not in read)
    return [_spaced(r.text) for r in unread if _OCCASION.search(r.text)]


def _spaced(text: str) -> str:
    return f" {' '.join(content_words(text))} "


def _lineage(model: SystemModel, id: str) -> list[str | None]:
    """The state, the states around it and, last, the thing that has them."""
    element = model.by_id[id]
    if element.kind is not ElementKind.STATE:
        return [id]
    return [id, *(_lineage(model, element.owner) if element.owner else [None])]


def _starts(
    model: SystemModel, states: list[Element], leaving: dict[str, list[Relation]]
) -> list[str]:
    """Where the text names none, its first state that leads to most of the others."""
    outermost = [state.id for state in states if len(_lineage(model, state.id)) == 2]
    central = (id for id in outermost if 2 * len(_reached(model, [id], leaving)) > len(states))
    return [id for id in outermost if id in model.initial] or list(islice(central, 1))


def _reached(model: SystemModel, starts: list[str], leaving: dict[str, list[Relation]]) -> set[str]:
    waiting, reached = list(starts), set[str]()
    while waiting:
        if (id := waiting.pop()) not in reached:
            reached.add(id)
            inner = [state.id for state in model.owned_by(id, ElementKind.STATE)]
            waiting += [transition.target for transition in leaving[id]]
            waiting += [outer for outer in _lineage(model, id)[1:-1] if outer]
            waiting += [each for each in inner if each in model.initial] or inner[:1]
    return reached


def _unreachable(states: list[Element], entered: set[str]) -> Iterator[Finding]:
    for state in states:
        cause = "Only unreachable states lead" if state.id in entered else "No requirement leads"
        yield Finding(
            "unreachable_state",
            state.requirements,
            f"{cause} into the state {state.name}. Say when it is entered, or remove it.",
            (state.id,),
            severity=Severity.MAJOR,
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
                severity=Severity.MAJOR,
            )


def _conflicts(model: SystemModel, transitions: list[Relation]) -> Iterator[Finding]:
    by_trigger: dict[frozenset[str], list[Relation]] = defaultdict(list)
    for transition in transitions:
        if transition.label:
            by_trigger[frozenset(content_words(transition.label))].append(transition)
    for rivals in by_trigger.values():
        guards = {frozenset(content_words(rival.words("guard"))) for rival in rivals}
        targets = list(dict.fromkeys(model.by_id[rival.target].name for rival in rivals))
        # One sentence with two targets gives each its own case, even where only one was read.
        is_disputed = len(targets) > 1 and len({rival.requirements for rival in rivals}) > 1
        if is_disputed and (len(guards) < len(rivals) or frozenset() in guards):
            yield Finding(
                "conflicting_transitions",
                tuple(dict.fromkeys(key for rival in rivals for key in rival.requirements)),
                f'In {model.by_id[rivals[0].source].name}, "{rivals[0].label}" leads to both '
                f"{' and '.join(targets)}. Add guards that exclude each other.",
                tuple(rival.id for rival in rivals),
                severity=Severity.CRITICAL,
            )
