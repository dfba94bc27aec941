"""States and transitions, each in the machine of the block that has it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Sentence
from reqloom.extract.language.words import has_any
from reqloom.extract.rules.discourse import GUESSED, LIKELY, SURE, Discourse, stems
from reqloom.extract.rules.moves import Move, moves_in
from reqloom.extract.rules.naming import deed_name
from reqloom.extract.rules.state_names import ENTERING, LEAVING, MOVING, StateNames, StateReference
from reqloom.merge.names import Key, name_key
from reqloom.model import ElementKind, Fact, Mention, RelationKind, Statement

_STARTING = word_list("starting_words")
_STATE_VERBS = ENTERING | LEAVING | MOVING | {"be", "remain", "stay", "start", "begin"}


def states(discourse: Discourse, names: StateNames) -> Iterator[Fact]:
    found = [(s, refs) for s in discourse.requirements if (refs := names.references(s.words))]
    if len({reference.name for _, references in found for reference in references}) < 2:
        return  # one state is no machine
    machines = _Machines(discourse, found)
    for sentence, references in found:
        yield from machines.read(sentence, references)


class _Machines:
    def __init__(
        self, discourse: Discourse, found: list[tuple[Sentence, list[StateReference]]]
    ) -> None:
        self._discourse = discourse
        self._owners: dict[Key, Counter[Key]] = defaultdict(Counter)
        self._things: dict[Key, Mention] = {}
        self._members: dict[Key, dict[str, None]] = defaultdict(dict)
        self._latest: tuple[Sentence, list[Mention], Move] | None = None
        self._previous_sources: list[Mention] = []
        self._started: set[Key] = set()
        for sentence, references in found:
            if mover := self._mover(sentence):
                key = discourse.synonyms.key(mover.name)
                self._things.setdefault(key, mover)
                for reference in references:
                    self._owners[name_key(reference.name)][key] += 1
                    self._members[key][reference.name] = None

    def _mover(self, sentence: Sentence) -> Mention | None:
        """The thing that the sentence says enters, leaves or is in a state."""
        for p in sentence.mains:
            caused = p.lemma in MOVING and p.objects
            for nominal in (p.objects if caused else p.subjects) if p.lemma in _STATE_VERBS else ():
                if self._discourse.can_be_thing(nominal) and not self._discourse.is_person(nominal):
                    is_state = nominal.core[0].is_capitalised and not self._discourse.knows(
                        nominal.name
                    )
                    if (
                        not is_state
                        and nominal.head not in word_list("state_nouns")
                        and not nominal.antecedent
                    ):
                        return self._discourse.thing(sentence, nominal)
        return None

    def _owner(self, sentence: Sentence, references: list[StateReference]) -> Mention:
        votes: Counter[Key] = sum((self._owners[name_key(r.name)] for r in references), Counter())
        usual = self._things[votes.most_common(1)[0][0]] if votes else self._discourse.system
        nameless = Mention(
            ElementKind.BLOCK, "System", sentence.evidence(references[0].words, GUESSED)
        )
        return self._mover(sentence) or usual or nameless

    def read(self, sentence: Sentence, references: list[StateReference]) -> Iterator[Fact]:
        owner = self._owner(sentence, references)

        def state(reference: StateReference) -> Mention:
            return Mention(
                ElementKind.STATE, reference.name, sentence.evidence(reference.words, SURE), owner
            )

        yield from map(state, references)
        for move in moves_in(sentence, references):
            sources, targets = list(map(state, move.sources)), list(map(state, move.targets))
            if len(sources + targets) == 1 and self._is_start(sentence, move, owner):
                yield replace((sources + targets)[0], initial=True)
            elif targets and not _is_forbidden(sentence, move):
                yield from self._transitions(sentence, move, sources, targets)
            self._latest = (sentence, targets or sources, move)

    def _is_start(self, sentence: Sentence, move: Move, owner: Mention) -> bool:
        """The pump is initially Off. At power-up the unit shall enter Self Test."""
        key = self._discourse.synonyms.key(owner.name)
        outside = [w for w in move.words if w.tag != "NNP"]
        verbs = {p.lemma for p in sentence.mains}
        cued = has_any(outside, _STARTING - {"start", "begin"}) or bool(
            verbs & _STARTING and not move.targets
        )
        cued |= (
            "power" in move.trigger
            and not self._started
            and "key" not in move.trigger
            and not self._latest
        )
        if cued and key not in self._started:
            self._started.add(key)
            return True
        return False

    def _transitions(
        self, sentence: Sentence, move: Move, sources: list[Mention], targets: list[Mention]
    ) -> Iterator[Statement]:
        confidence = SURE
        if move.is_alternative and self._latest:
            move.trigger = move.trigger or f"not ({self._latest[2].trigger})"
        if not sources:
            sources, confidence = self._implied_sources(sentence, move, targets[0])
        if move.is_alternative and self._latest and self._latest[2].targets:
            sources = sources if move.sources else self._previous_sources
        self._previous_sources = sources
        for source in sources:
            for target in targets:
                if source.name != target.name:
                    yield Statement(
                        RelationKind.TRANSITION,
                        source,
                        target,
                        sentence.evidence(move.words, confidence),
                        label=move.trigger,
                        guard=move.guard,
                        effect=_effect(sentence, move),
                    )

    def _implied_sources(
        self, sentence: Sentence, move: Move, target: Mention
    ) -> tuple[list[Mention], float]:
        """The state that the trigger speaks of, or else the one that the text has just reached."""
        assert target.owner is not None
        names = self._members[self._discourse.synonyms.key(target.owner.name)]
        others = [
            replace(target, name=name, evidence=None) for name in names if name != target.name
        ]
        if move.from_anywhere:
            return others, SURE
        said = stems(move.words) | {word.lower for word in move.words}
        spoken_of = [other for other in others if set(name_key(other.name)) <= said]
        if (
            self._latest
            and self._latest[0].passage.place.headings == sentence.passage.place.headings
        ):
            reached = self._latest[1]
            is_sure = self._latest[0].passage is sentence.passage or any(
                s.name == r.name for s in spoken_of for r in reached
            )
            if is_sure or not spoken_of:
                return reached, LIKELY if is_sure else GUESSED
        return spoken_of[:1], GUESSED


def _is_forbidden(sentence: Sentence, move: Move) -> bool:
    """ "shall not enter Armed", but not "shall not leave Failed until…"."""
    denied = any(p.negated and p.verb in move.words for p in sentence.mains)
    return denied and not has_any(move.words, ("until", "unless", "except"))


def _effect(sentence: Sentence, move: Move) -> str:
    """What else the sentence has the block do: "shall stop the motor and enter Fault"."""
    deeds = (p for p in sentence.mains if p.verb in move.words and not p.negated and p.objects)
    return ", ".join(deed_name(p) for p in deeds if p.lemma not in _STATE_VERBS)
