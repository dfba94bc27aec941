"""States and transitions, each in the machine of the block that has it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal
from reqloom.extract.language.predication import Function, Sentence
from reqloom.extract.language.words import has_any
from reqloom.extract.rules.discourse import GUESSED, LIKELY, SURE, Discourse, stems
from reqloom.extract.rules.moves import Move, moves_in
from reqloom.extract.rules.naming import deed_name
from reqloom.extract.rules.state_cues import ENTERING, LEAVING, MOVING, STATE_NOUNS, STAYING
from reqloom.extract.rules.state_names import StateNames, StateReference
from reqloom.model import ElementKind, Fact, Mention, RelationKind, Role, Statement
from reqloom.text.names import Key, name_key

_STATE_VERBS = (
    ENTERING
    | LEAVING
    | MOVING
    | STAYING
    | {"start", "begin", "power up", "start up", "mark", "create"}
    | word_list("toggling_verbs")
)

_NO_OWNERS = STATE_NOUNS | {"status", "transition", "change", "return"}

Found = list[tuple[Sentence, list[StateReference]]]


def states(discourse: Discourse, names: StateNames) -> list[Fact]:
    prose = (
        s
        for s in discourse.sentences
        if s.passage.role in (Role.REQUIREMENT, Role.DESCRIPTION) and not s.is_row
    )
    found = [(sentence, refs) for sentence in prose if (refs := names.references(sentence.words))]
    if len(names) < 2:  # one state is no machine
        return []
    reader = _Reader(_Owners(discourse, names, found))
    facts = [fact for sentence, references in found for fact in reader.read(sentence, references)]
    is_called_so = any(
        has_any(s.words, STATE_NOUNS | {"states", "modes"}) and s.passage.role is Role.REQUIREMENT
        for s, _ in found
    )
    moves = any(isinstance(fact, Statement) for fact in facts)
    return facts if moves or is_called_so or not discourse.is_long else []


class _Owners:
    """Which thing has each state, and which states lie inside others."""

    def __init__(self, discourse: Discourse, names: StateNames, found: Found) -> None:
        self._discourse, self._names = discourse, names
        self.is_described = discourse.wanted is not None
        self._votes: dict[object, Counter[Key]] = defaultdict(Counter)
        self._things: dict[Key, Mention] = {}
        self._outer: dict[str, tuple[str, str]] = {}
        self._members: dict[Key, dict[str, None]] = defaultdict(dict)
        for sentence, references in found:
            if mover := self._mover(sentence):
                key = discourse.synonyms.key(mover.name)
                self._things.setdefault(key, mover)
                for subject in (sentence.passage.place.headings, *(r.name for r in references)):
                    self._votes[subject][key] += 1
                if self.is_described and any(p.lemma != "be" for p in sentence.mains):
                    self._votes[sentence.passage.place.headings][key] += 1  # it moves, too
            self._note_nesting(sentence, references)
        for sentence, references in found:
            key = discourse.synonyms.key(self.thing(sentence, references).name)
            self._members[key].update(dict.fromkeys(reference.name for reference in references))

    def _mover(self, sentence: Sentence) -> Mention | None:
        """The thing that the sentence says enters, leaves or is in a state."""
        for p in (p for p in sentence.mains if p.lemma in _STATE_VERBS):
            for nominal in p.objects if p.lemma in MOVING and p.objects else p.subjects:
                own = [
                    w for w in nominal.core if not self._names.knows(w.text) and w.lower != "new"
                ]
                if own and not nominal.antecedent and own[-1].lower not in _NO_OWNERS:
                    mover = nominal if self._discourse.knows_in_full(nominal.name) else Nominal(own)
                    is_fit = self._discourse.can_be_thing(mover) or (
                        self.is_described and mover.is_name and not p.objects
                    )
                    if is_fit and not self._names.knows(nominal.name):
                        return (
                            None
                            if self._discourse.is_person(mover) and not self._discourse.wanted
                            else self._discourse.thing(sentence, mover)
                        )
        return None

    def _note_nesting(self, sentence: Sentence, references: list[StateReference]) -> None:
        """Deployed contains the substates Descending and Homing."""
        outer, *inner = references
        between = sentence.words[outer.last + 1 : inner[0].first] if len(inner) > 1 else ()
        if any(
            w.lower in word_list("substate_words") or w.verb in word_list("nesting_verbs")
            for w in between
        ):
            concurrent = has_any(sentence.words, word_list("concurrency_words"))
            for state in inner:
                if state.name != outer.name and outer.name not in self._outer:
                    self._outer.setdefault(
                        state.name, (outer.name, state.name if concurrent else "")
                    )

    def thing(self, sentence: Sentence, references: list[StateReference]) -> Mention:
        """A thing that is named once with states that are often another's does not take them."""
        votes = sum((self._votes[reference.name] for reference in references), Counter[Key]())
        section = self._votes[sentence.passage.place.headings]
        votes = section if self.is_described else votes or section
        mover = self._mover(sentence)
        if mover and self._votes_for(mover) > 1 and not self.is_described:
            return mover
        usual = self._things[votes.most_common(1)[0][0]] if votes else self._discourse.system
        return usual or Mention(
            ElementKind.BLOCK, "System", sentence.evidence(references[0].words, GUESSED)
        )

    def _votes_for(self, thing: Mention) -> int:
        key = self._discourse.synonyms.key(thing.name)
        return sum(
            votes[key] for subject, votes in self._votes.items() if isinstance(subject, tuple)
        )

    def state(self, name: str, thing: Mention) -> Mention:
        """A mention without evidence, in its place in the thing's machine."""
        outer, region = self._outer.get(name, ("", ""))
        owner = self.state(outer, thing) if outer else thing
        return Mention(ElementKind.STATE, name, None, owner, region=region, initial=bool(region))

    def states_of(self, thing: Mention) -> list[Mention]:
        return [
            self.state(name, thing)
            for name in self._members[self._discourse.synonyms.key(thing.name)]
        ]

    def nests(self, references: list[StateReference]) -> bool:
        outer = references[0].name
        return len(references) > 2 and all(
            self._outer.get(r.name, ("",))[0] == outer for r in references[1:]
        )


@dataclass(frozen=True, slots=True)
class _Latest:
    sentence: Sentence
    trigger: str
    left: list[Mention]
    reached: list[Mention]


class _Reader:
    def __init__(self, owners: _Owners) -> None:
        self._owners = owners
        self._latest: _Latest | None = None
        self._started: set[str] = set()

    def read(self, sentence: Sentence, references: list[StateReference]) -> Iterator[Fact]:
        thing = self._owners.thing(sentence, references)

        def state(reference: StateReference) -> Mention:
            return replace(
                self._owners.state(reference.name, thing),
                evidence=sentence.evidence(reference.words, SURE),
            )

        yield from map(state, references)
        for move in moves_in(sentence, references):
            sources, targets = list(map(state, move.sources)), list(map(state, move.targets))
            start = _start_in(move, references, is_first=self._latest is None)
            if (
                not start
                and self._latest is None
                and self._owners.is_described
                and len(references) == 1
                and not move.from_anywhere
            ):
                start = references[0]
            if start and (owner := state(start).owner) and owner.name not in self._started:
                self._started.add(owner.name)
                yield replace(state(start), initial=True)
                targets = [state(start)]
            elif targets and not (_is_forbidden(sentence, move) or self._owners.nests(references)):
                confidence = SURE
                if not sources:
                    sources, confidence = self._implied_sources(sentence, move, thing)
                yield from self._transitions(sentence, move, sources, targets, confidence)
            self._latest = _Latest(sentence, move.trigger, sources, targets or sources)

    def _transitions(
        self,
        sentence: Sentence,
        move: Move,
        sources: list[Mention],
        targets: list[Mention],
        confidence: float,
    ) -> Iterator[Statement]:
        trigger = move.trigger
        if move.is_alternative and self._latest and not trigger:
            trigger = f"not ({self._latest.trigger})"
        evidence, effect = sentence.evidence(move.words, confidence), _effect(sentence, move)
        for source in sources:
            for target in (target for target in targets if target.name != source.name):
                yield Statement(
                    RelationKind.TRANSITION, source, target, evidence, trigger, move.guard, effect
                )

    def _implied_sources(
        self, sentence: Sentence, move: Move, thing: Mention
    ) -> tuple[list[Mention], float]:
        """The state that the trigger speaks of, or else the one that the text has just reached."""
        others = [s for s in self._owners.states_of(thing) if s.name != move.targets[0].name]
        if move.from_anywhere:
            return [state for state in others if state.owner is thing], SURE
        latest = self._latest
        if latest and latest.sentence.passage.place.headings != sentence.passage.place.headings:
            latest = None
        if latest and (
            move.is_alternative
            or (move.is_sibling and latest.left and has_any(move.words[:2], ("or", "but")))
        ):
            return latest.left, LIKELY
        # "the open button" does not speak of the state Open.
        naming = [word for word in move.words if word.tag != "JJ" or word is move.words[-1]]
        naming = [word for word in naming if word not in move.targets[0].words]
        said = stems(naming) | {word.lower for word in naming}
        spoken_of = [state for state in others if set(name_key(state.name)) <= said]
        if latest and (
            latest.sentence.passage is sentence.passage
            or {s.name for s in spoken_of} & {s.name for s in latest.reached}
        ):
            return latest.reached, LIKELY
        is_listing = len(move.targets) > 2
        return [] if is_listing else spoken_of[:1] or (latest.reached if latest else []), GUESSED


def _start_in(
    move: Move, references: list[StateReference], is_first: bool
) -> StateReference | None:
    """The pump is initially Off. At power-up it enters Self Test. Docked is the initial state."""
    inside = [state for state in references if state.words[0] in move.words]
    named = {word for state in inside for word in state.words}
    cues = [w for w in move.words if w not in named and w.lower in word_list("starting_words")]
    cues += [
        w
        for w in move.words
        if w not in named
        and w.verb in ("start", "begin")
        and w.is_verb
        and not (move.targets and move.trigger)
    ]
    cues += [
        w
        for w in move.words
        if is_first and w.verb == "power" and not move.sources and len(inside) == 1
    ]
    if not cues or not inside or (move.sources and move.targets):
        return None
    earlier = [state for state in inside if state.words[0].start < cues[0].start]
    return earlier[-1] if len(inside) > 1 and earlier else inside[0]


def _is_forbidden(sentence: Sentence, move: Move) -> bool:
    """ "shall not enter Armed", but not "shall not leave Failed until…"."""
    told = (p for p in sentence.predications if p.function is Function.MAIN or p.is_prevention)
    earlier = [p for p in told if p.verb.start < move.targets[0].words[0].start]
    return (
        bool(earlier)
        and earlier[-1].negated
        and not has_any(move.words, ("until", "unless", "except"))
    )


def _effect(sentence: Sentence, move: Move) -> str:
    """What else the sentence has the block do: "shall stop the motor and enter Fault"."""
    named = {word for state in (*move.sources, *move.targets) for word in state.words}
    deeds = (p for p in sentence.mains if p.verb in move.words and not p.negated and p.objects)
    return ", ".join(
        deed_name(p)
        for p in deeds
        if p.lemma not in _STATE_VERBS
        and named.isdisjoint(p.objects[0].words)
        and p.verb not in named
        and p.subjects
    )
