"""Turns hints into facts. A hint counts only if it joins on to something that the rules found."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from reqloom.extract.hybrid.hints import Hint
from reqloom.extract.language.nominals import Nominal
from reqloom.extract.language.words import NEGATIONS, spell
from reqloom.extract.rules.conditions import condition_text
from reqloom.extract.rules.discourse import Discourse
from reqloom.extract.rules.naming import terse
from reqloom.model import DiagramType, ElementKind, Fact, Mention, RelationKind, Statement
from reqloom.text.names import Key, name_key

_STRUCTURE = {
    "part": RelationKind.COMPOSITION,
    "kind": RelationKind.GENERALIZATION,
    "link": RelationKind.ASSOCIATION,
}
_VIEWS = {
    DiagramType.BDD: (*_STRUCTURE, "value"),
    DiagramType.USE_CASE: ("use", "include", "extend"),
    DiagramType.SEQUENCE: ("message",),
    DiagramType.STATE: ("move", "initial"),
}


def has_hints_for(view: DiagramType | None) -> bool:
    return view is None or view in _VIEWS


class Interpreter:
    def __init__(self, discourse: Discourse, facts: Sequence[Fact]) -> None:
        self._discourse = discourse
        self._known: dict[ElementKind, dict[Key, Mention]] = {
            ElementKind.STATE: {},
            ElementKind.USE_CASE: {},
        }
        self._scenarios: dict[str, Mention | None] = {}
        self._has_start = False
        for fact in facts:
            self._remember(fact)

    def facts(self, hint: Hint) -> Iterator[Fact]:
        readers: dict[str, Callable[[Hint], Iterator[Fact]]] = {
            **dict.fromkeys(_STRUCTURE, self._structure),
            **dict.fromkeys(("include", "extend"), self._inclusion),
            "value": self._value,
            "use": self._use,
            "message": self._message,
            "move": self._move,
            "initial": self._initial,
        }
        wanted = self._discourse.wanted
        is_denied = any(p.negated for p in hint.sentence.mains) and hint.kind != "value"
        if hint.kind in (_VIEWS[wanted] if wanted else readers) and not is_denied:
            for fact in readers[hint.kind](hint):
                self._remember(fact)
                yield fact

    def _remember(self, fact: Fact) -> None:
        for mention in (fact.source, fact.target) if isinstance(fact, Statement) else (fact,):
            if mention.kind in self._known:
                self._known[mention.kind].setdefault(name_key(mention.name), mention)
            self._has_start |= mention.kind is ElementKind.STATE and mention.initial
        if fact.kind is RelationKind.MESSAGE and fact.evidence:
            self._scenarios[fact.evidence.requirement] = fact.owner

    def _thing(self, hint: Hint, field: int, view: DiagramType | None = None) -> Mention:
        thing = self._discourse.thing(hint.sentence, hint.nominal(field), view)
        return replace(thing, evidence=hint.evidence(field))

    def _are_things(self, hint: Hint, known: int) -> bool:
        """Whether the first two fields can be things, of which at least `known` are known."""
        ends = [hint.nominal(0), hint.nominal(1)]
        are_states = any(name_key(end.name) in self._known[ElementKind.STATE] for end in ends)
        are_distinct = name_key(ends[0].name) != name_key(ends[1].name)
        is_anchored = (
            sum(map(self._discourse.is_thing, ends)) >= known or self._discourse.wanted is not None
        )
        return (
            all(map(self._discourse.can_be_thing, ends))
            and are_distinct
            and is_anchored
            and not are_states
        )

    def _structure(self, hint: Hint) -> Iterator[Fact]:
        if self._are_things(hint, known=1) and not any(
            self._discourse.is_person(hint.nominal(at)) for at in (0, 1)
        ):
            source, target = (self._thing(hint, at, DiagramType.BDD) for at in (0, 1))
            statement = Statement(_STRUCTURE[hint.kind], source, target, hint.evidence())
            self._discourse.learn(source.name)
            self._discourse.learn(target.name)
            if hint.kind == "link":
                statement = replace(statement, label=spell(hint.fields[2]))
            elif hint.kind == "part" and hint.fields[2]:
                counted = Nominal([*hint.fields[2], *hint.fields[1]])
                statement = replace(statement, multiplicity=counted.count)
            yield statement

    def _value(self, hint: Hint) -> Iterator[Fact]:
        _, name, quantity = hint.fields
        is_measured = hint.is_own(2) and any(word.limit for word in quantity)
        is_property = hint.nominal(1).is_name and not self._discourse.is_thing(hint.nominal(1))
        if self._discourse.is_thing(hint.nominal(0)) and is_property and is_measured:
            owner = self._thing(hint, 0, DiagramType.BDD)
            denial = [word for word in hint.sentence.words if word.lower in NEGATIONS][:1]
            said = hint.sentence.quote(
                [*denial, *quantity] if denial and denial[0].start < quantity[0].start else quantity
            )
            yield Mention(ElementKind.VALUE, spell(name), hint.evidence(1, 2), owner, value=said)

    def _use_case(self, hint: Hint) -> Mention | None:
        _, verb, target = hint.fields
        if not verb[0].verb or len(verb) > 3 or len(target) > 6 or not hint.is_own(1):
            return None
        name = " ".join(filter(None, (verb[0].verb, spell(verb[1:]), terse(target))))
        new = Mention(ElementKind.USE_CASE, name, hint.evidence(1, 2), self._discourse.system)
        return replace(
            self._known[ElementKind.USE_CASE].get(name_key(name), new), evidence=new.evidence
        )

    def _use(self, hint: Hint) -> Iterator[Fact]:
        if self._discourse.is_person(hint.nominal(0)) and (case := self._use_case(hint)):
            yield Statement(RelationKind.ASSOCIATION, self._thing(hint, 0), case, hint.evidence())

    def _inclusion(self, hint: Hint) -> Iterator[Fact]:
        said = {part for word in hint.fields[0] for part in name_key(word.verb or word.text)}
        bases = [
            case
            for key, case in self._known[ElementKind.USE_CASE].items()
            if len(said & set(key)) >= min(2, len(key))
        ]
        if bases and (case := self._use_case(hint)) and case.name != bases[-1].name:
            base = replace(bases[-1], evidence=hint.evidence(0))
            ends = (base, case) if hint.kind == "include" else (case, base)
            yield Statement(RelationKind(hint.kind), *ends, hint.evidence())

    def _message(self, hint: Hint) -> Iterator[Fact]:
        content = hint.fields[2]
        is_content = (
            hint.is_own(2)
            and not self._discourse.is_thing(hint.nominal(2))
            and content not in hint.fields[:2]
        )
        if self._are_things(hint, known=2) and is_content:
            limit = ", ".join(
                w.text for w in hint.sentence.words if w.tag == "QPP" and w not in content
            )
            yield Statement(
                RelationKind.MESSAGE,
                self._thing(hint, 0),
                self._thing(hint, 1),
                hint.evidence(),
                label=terse(content),
                limit=limit,
                owner=self._scenario(hint),
            )

    def _scenario(self, hint: Hint) -> Mention:
        """That of a message in this or a neighbouring requirement of the section, or a new one."""
        specification, here = self._discourse.specification, hint.sentence.passage
        at = specification.position[here.key]
        near = (here, *specification.passages[max(at - 1, 0) : at + 2])
        owners = (
            self._scenarios.get(p.key) for p in near if p.place.headings == here.place.headings
        )
        only = next(iter(self._scenarios.values()), None) if self._discourse.wanted else None
        return next(filter(None, owners), only) or Mention(
            ElementKind.SCENARIO, terse(hint.fields[2]), hint.evidence()
        )

    def _state(self, hint: Hint, field: int) -> Mention | None:
        words = [word for word in hint.fields[field] if word.lower not in ("state", "mode")]
        known = self._known[ElementKind.STATE]
        if not 0 < len(words) <= 3 or any(word.limit or word.is_punctuation for word in words):
            return None
        if state := known.get(name_key(spell(words))):
            return replace(state, evidence=hint.evidence(field), initial=False)
        owner = next((state.owner for state in known.values()), self._discourse.system)
        owner = owner or Mention(ElementKind.BLOCK, "System", hint.evidence())
        return (
            None
            if self._discourse.knows_in_full(spell(words))
            else Mention(ElementKind.STATE, spell(words), hint.evidence(field), owner)
        )

    def _move(self, hint: Hint) -> Iterator[Fact]:
        source, target = self._state(hint, 0), self._state(hint, 1)
        if source is None or target is None or name_key(source.name) == name_key(target.name):
            return
        known = [
            state
            for state in (source, target)
            if name_key(state.name) in self._known[ElementKind.STATE]
        ]
        is_a_list = name_key(spell(hint.fields[2])) in self._known[ElementKind.STATE]
        if (known or self._discourse.wanted) and not is_a_list:
            source, target = (
                state if state in known or not known else replace(state, owner=known[0].owner)
                for state in (source, target)
            )
            trigger, guard = (condition_text(words) if words else "" for words in hint.fields[2:])
            yield Statement(
                RelationKind.TRANSITION, source, target, hint.evidence(), trigger, guard
            )

    def _initial(self, hint: Hint) -> Iterator[Fact]:
        state = self._state(hint, 0)
        if state and not self._has_start and name_key(state.name) in self._known[ElementKind.STATE]:
            yield replace(state, initial=True)
