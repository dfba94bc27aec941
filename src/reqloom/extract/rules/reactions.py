"""What a system does when something reaches it.

"Upon receipt of a Reset command, HS shall…" gives a use case, a message and an activity at once.
Requirements numbered under it, such as 12.1 under 12, are the cases of the same reaction.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal, complements_in
from reqloom.extract.language.predication import Circumstance, Predication, Sentence
from reqloom.extract.language.words import has_any
from reqloom.extract.rules.discourse import GUESSED, LIKELY, SURE, Discourse, without_examples
from reqloom.extract.rules.naming import deed_name, distinctions, event_name, terse, title_of
from reqloom.model import (
    ElementKind,
    Fact,
    Fragment,
    Mention,
    Modality,
    RelationKind,
    Statement,
)

_TRIGGERS, _CONDITIONS = word_list("trigger_markers"), word_list("condition_markers")
_COMMANDS = word_list("command_nouns")

LooseEnds = list[tuple[Mention, str]]


@dataclass(slots=True)
class _Reaction:
    sentence: Sentence
    cause: Circumstance
    cases: list[Sentence] = field(default_factory=list)


def reactions(discourse: Discourse, facts: Sequence[Fact]) -> Iterator[Fact]:
    taken = {f.evidence.requirement for f in facts if isinstance(f, Statement) and f.evidence}
    moved = {
        f.evidence.requirement for f in facts if f.kind is RelationKind.TRANSITION and f.evidence
    }
    has_procedures = any(isinstance(f, Statement) and f.kind is RelationKind.FLOW for f in facts)
    names: set[str] = set()
    for reaction in _reactions(discourse, taken, moved):
        command = _command(reaction.cause)
        deeds = [
            deed for sentence in (reaction.sentence, *reaction.cases) for deed in _deeds(sentence)
        ]
        name = _name(reaction, command)
        unique = f"{name} ({reaction.sentence.passage.key})" if name.lower() in names else name
        names.add(name.lower())
        if command:
            yield from _service(discourse, reaction, command, name, unique)
        # Beside real procedures, a pair of duties is better shown as the block's operations.
        if len(deeds) > 1 and (command or reaction.cases or not has_procedures):
            yield from _activity(reaction, command, unique)


def _reactions(discourse: Discourse, taken: set[str], moved: set[str]) -> list[_Reaction]:
    """An "if" after a requirement's first duty is an exception to it, and opens no reaction."""
    found: dict[str, _Reaction] = {}
    first_duties = {s.passage.key: s for s in reversed(discourse.requirements) if _deeds(s)}
    for sentence in without_examples(discourse.requirements):
        key, deeds = sentence.passage.key, _deeds(sentence)
        cause = next(
            (c for p in deeds[:1] for c in p.circumstances if c.marker in _TRIGGERS | _CONDITIONS),
            None,
        )
        if cause is None or (key in taken and (key in moved or not _command(cause))):
            continue
        parent = found.get(key) or found.get(key.rpartition(".")[0])
        if parent and cause.marker in _CONDITIONS:
            parent.cases.append(sentence)
        elif key not in found and (sentence is first_duties[key] or _command(cause)):
            found[key] = _Reaction(sentence, cause)
    return list(found.values())


def _deeds(sentence: Sentence) -> list[Predication]:
    return [
        p
        for p in sentence.mains
        if p.modality is Modality.OBLIGATION
        and not p.negated
        and p.lemma not in word_list("stative_verbs")
        and p.verb.tag != "MD"
    ]


def _command(cause: Circumstance) -> Nominal | None:
    """What was received, if it asks for something and the text has not met it before."""
    receipts = [p for p in cause.predications[:1] if p.lemma == "receive"]
    if cause.marker in word_list("receipt_markers"):
        received = [n for c in complements_in(cause.words)[:1] for n in c.nominals]
    else:
        received = [n for p in receipts for n in p.patients]
    command = next((n for n in received if n.head in _COMMANDS), None)
    return (
        None if command is None or has_any(command.words[:1], ("the", "that", "this")) else command
    )


def _name(reaction: _Reaction, command: Nominal | None) -> str:
    if title := title_of(reaction.sentence.passage):
        return title
    if command is None:
        return event_name(reaction.cause.words[:9])
    own = command.core[:-1]
    is_named = bool(own) and own[0].is_capitalised
    return terse(own) if is_named else deed_name(_deeds(reaction.sentence)[0])


def _service(
    discourse: Discourse, reaction: _Reaction, command: Nominal, name: str, unique: str
) -> Iterator[Fact]:
    sentence, first = reaction.sentence, _deeds(reaction.sentence)[0]
    server = discourse.doer(sentence, first) or discourse.system
    if server is None:
        return
    senders = [
        n
        for c in complements_in(reaction.cause.words)[1:2]
        if c.preposition == "from"
        for n in c.nominals
    ]
    asked = sentence.evidence(reaction.cause.words, LIKELY)
    if senders and discourse.can_be_thing(senders[0]):
        client = discourse.thing(sentence, senders[0])
    else:
        client = Mention(
            ElementKind.ACTOR, f"{command.head} sender", sentence.evidence(command.core, GUESSED)
        )
    is_named = len(command.core) > 1 and command.core[0].is_capitalised
    service = sentence.evidence(command.core if is_named else first.predicate, SURE)
    if is_named or len(command.core) == 1:  # "an invalid command" asks for no service
        yield Statement(
            RelationKind.ASSOCIATION,
            client,
            Mention(ElementKind.USE_CASE, name, service, server),
            asked,
        )
    scenario = Mention(ElementKind.SCENARIO, unique, asked)
    label = command.name if len(command.core) > 1 else f"{command.head}: {name}"
    yield Statement(RelationKind.MESSAGE, client, server, asked, label=label, owner=scenario)
    for case in (sentence, *reaction.cases):
        for deed in _deeds(case):
            if (
                deed.lemma in ("return", "provide", "report")
                and deed.patients
                and not deed.after("to")
            ):
                condition = deed.circumstance(_CONDITIONS)
                guards = (
                    [Fragment("opt", event_name(condition.words), case.passage.key)]
                    if condition
                    else []
                )
                reply = Statement(
                    RelationKind.MESSAGE, server, client, case.evidence(deed.predicate, LIKELY)
                )
                label = terse(deed.patients[0].bare[:8])
                yield replace(
                    reply, label=label, reply=True, owner=scenario, fragments=tuple(guards)
                )


def _activity(reaction: _Reaction, command: Nominal | None, name: str) -> list[Fact]:
    """Cases that refuse the request end it. They, and those about its input, are checked first."""
    first = reaction.sentence
    chain = _Chain(Mention(ElementKind.ACTIVITY, name, first.evidence(reaction.cause.words, SURE)))
    if command:
        chain.add(ElementKind.ACTION, f"receive {command.name}", first, reaction.cause)
    refusals = [case for case in reaction.cases if has_any(case.words, word_list("refusal_words"))]
    others = [case for case in reaction.cases if case not in refusals]
    checks = [*refusals, *filter(_tests_the_input, others)]
    order = [first, *checks] if reaction.cause.marker in _CONDITIONS else [*checks, first]
    for sentence in (*order, *(case for case in others if case not in checks)):
        chain.branch(sentence, rejoins=sentence not in refusals, nests=sentence is first)
    return chain.finished(first)


def _tests_the_input(case: Sentence) -> bool:
    """If no file is specified, the default file shall be used."""
    condition = _deeds(case)[0].circumstance(_CONDITIONS)
    return condition is not None and has_any(condition.words, word_list("given_words"))


def _alternatives(deeds: Sequence[Predication]) -> list[list[Predication]]:
    """The deeds in order, with those that "or" joins together. "Do one of these:" is no deed."""
    groups: list[list[Predication]] = []
    for deed in deeds:
        if groups and "or" in deed.connectives:
            groups[-1].append(deed)
        else:
            groups.append([deed])
    return [
        group
        for group, following in zip(groups, [*groups[1:], []], strict=True)
        if len(following) < 2 or not has_any(group[0].tail[:1], ("one", "either"))
    ]


class _Chain:
    def __init__(self, activity: Mention) -> None:
        self._activity = activity
        self._facts: list[Fact] = []
        self._ends: LooseEnds = []
        self._left: LooseEnds = []
        self._names: set[str] = set()

    def branch(self, sentence: Sentence, rejoins: bool, nests: bool = False) -> None:
        deeds = _deeds(sentence)
        condition, skipped = deeds[0].circumstance(_CONDITIONS), list[tuple[Mention, str]]()
        if condition:
            decision = self.add(
                ElementKind.DECISION, event_name(condition.words) + "?", sentence, condition
            )
            taken, other = ("no", "yes") if condition.marker == "unless" else ("yes", "no")
            self._ends, skipped = [(decision, taken)], [(decision, other)]
        for options in _alternatives(deeds):
            self._take_one(options, sentence)
        if nests:
            self._left += skipped
        else:
            self._ends = [*self._ends, *skipped] if rejoins else skipped

    def _take_one(self, options: Sequence[Predication], sentence: Sentence) -> None:
        names = [deed_name(option) for option in options]
        if len(options) == 1:
            self.add(ElementKind.ACTION, names[0], sentence, options[0])
            return
        decision = self.add(ElementKind.DECISION, "which action?", sentence, options[0])
        ends: LooseEnds = []
        for option, name, guard in zip(options, names, distinctions(names), strict=True):
            self._ends = [(decision, guard)]
            ends.append((self.add(ElementKind.ACTION, name, sentence, option), ""))
        self._ends = ends

    def add(
        self, kind: ElementKind, name: str, sentence: Sentence, said: Circumstance | Predication
    ) -> Mention:
        # The same deed in two cases is two actions, or the flows of the cases would cross.
        if name.lower() in self._names:
            name = f"{name} ({sentence.passage.key})"
        self._names.add(name.lower())
        words = said.words if isinstance(said, Circumstance) else said.predicate
        node = Mention(
            kind, name, sentence.evidence(words, SURE), self._activity, initial=not self._facts
        )
        self._facts.append(node)
        self._facts += [
            Statement(
                RelationKind.FLOW, source, node, sentence.evidence(words, LIKELY), guard=guard
            )
            for source, guard in self._ends
        ]
        self._ends = [(node, "")]
        return node

    def finished(self, sentence: Sentence) -> list[Fact]:
        """A decision whose other branch leads nowhere else leads to the end."""
        evidence = sentence.evidence(sentence.words, LIKELY)
        end = Mention(ElementKind.END, "End", evidence, self._activity)
        loose = [(source, guard) for source, guard in (*self._ends, *self._left) if guard]
        return [
            *self._facts,
            *(
                Statement(RelationKind.FLOW, source, end, evidence, guard=guard)
                for source, guard in loose
            ),
        ]
