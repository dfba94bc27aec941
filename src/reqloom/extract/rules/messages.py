"""Messages: who sends what to whom, gathered into scenarios of related exchanges."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal, complements_in
from reqloom.extract.language.predication import Function, Predication, Sentence, verbless
from reqloom.extract.language.words import ARROW, Words, has_any, split
from reqloom.extract.rules.conditions import guard_text
from reqloom.extract.rules.discourse import LIKELY, SURE, Discourse
from reqloom.extract.rules.naming import deed_name, event_name, terse, title_of
from reqloom.model import (
    DiagramType,
    ElementKind,
    Fragment,
    Mention,
    Modality,
    RelationKind,
    Statement,
)
from reqloom.text.names import Key

_SENDING, _LOOSE = word_list("sending_verbs"), word_list("loose_sending_verbs")
_LOOSE_ENDS, _CEASING = word_list("origin_words"), word_list("ceasing_verbs")
_CONDITIONS, _TRIGGERS = word_list("condition_markers"), word_list("trigger_markers")


@dataclass(frozen=True, slots=True)
class Sending:
    """A message as one verb states it. An end that the text leaves out is None."""

    sender: Nominal | None
    receiver: Nominal | None
    label: str
    reply: bool = False


def messages(discourse: Discourse, sentences: Iterable[Sentence]) -> Iterator[Statement]:
    exchange = Exchange(discourse)
    for sentence in sentences:
        if sentence.is_row:
            continue
        for sending in _arrows(sentence):
            if any(end and discourse.is_thing(end) for end in (sending.sender, sending.receiver)):
                yield from exchange.add(sentence, verbless(sentence), sending)
        for p, sending in _signals(discourse, sentence):
            if not exchange.has(sending):
                yield from exchange.add(sentence, p, sending)
        for p in (p for p in sentence.predications if not _is_withheld(p)):
            if p.function is not Function.SUBORDINATE and not _is_a_use(discourse, p):
                for sending in sendings(discourse, p):
                    yield from exchange.add(sentence, p, sending)
            elif p.function is Function.SUBORDINATE and p.marker in _TRIGGERS:
                for sending in sendings(discourse, p):
                    sending = _addressed_to_main(discourse, sentence, p, sending)
                    if sending.sender and sending.receiver and not exchange.has(sending):
                        yield from exchange.add(sentence, p, sending)
                for sending in _input_answered(discourse, sentence, p):
                    yield from exchange.add(sentence, p, sending)


def _is_withheld(p: Predication) -> bool:
    """ "without sending…", "shall stop sending…"."""
    is_stopped = p.parent is not None and p.parent.lemma in _CEASING and not p.parent.tail
    return p.marker == "without" or (is_stopped and p.function is Function.EMBEDDED)


def _sends_nothing(p: Predication) -> bool:
    """ "shall send no keys", "shall send the key to neither the server nor the printer"."""
    named = (*p.patients[:1], *p.after("to")[:1])
    return any(has_any(nominal.words[:1], ("no", "neither")) for nominal in named)


def _signals(discourse: Discourse, sentence: Sentence) -> Iterator[tuple[Predication, Sending]]:
    """Upon a crash signal from the airbag unit, the controller shall open the contactors."""
    for main in sentence.mains[:1]:
        cause, reacting = main.circumstance(_TRIGGERS), filter(discourse.is_thing, main.agents)
        phrases = complements_in(cause.words) if cause and not cause.predications else ()
        if cause and len(phrases) == 2 and phrases[1].preposition == "from":
            heads = word_list("message_nouns") - word_list("command_nouns")  # those are reactions
            signals = [n for n in phrases[0].nominals if n.head in heads]
            sources = [n for n in phrases[1].nominals if _is_a_party(discourse, n)]
            if signals and sources and (receiver := next(reacting, None)):
                note = verbless(replace(sentence, words=cause.words))
                yield note, Sending(sources[0], receiver, _content(signals))


def _addressed_to_main(
    discourse: Discourse, sentence: Sentence, p: Predication, sending: Sending
) -> Sending:
    """In "when the pump publishes its status, the broker…", the broker is told."""
    if sending.receiver or not discourse.wanted or p.lemma not in _SENDING:
        return sending
    reacting = (n for main in sentence.mains[:1] for n in main.agents if discourse.is_thing(n))
    return replace(sending, receiver=next(reacting, None))


def _input_answered(discourse: Discourse, sentence: Sentence, p: Predication) -> Iterator[Sending]:
    """When the user selects Print, the editor shall prompt the user for a printer."""
    if p.lemma in word_list("input_verbs") and p.objects and not any(sendings(discourse, p)):
        users = {n.head: n for n in p.subjects if discourse.is_person(n)}
        for answer in [s for main in sentence.mains[:1] for s in sendings(discourse, main)][:1]:
            if answer.sender and answer.receiver and answer.receiver.head in users:
                yield Sending(users[answer.receiver.head], answer.sender, deed_name(p, full=False))


def _is_a_use(discourse: Discourse, p: Predication) -> bool:
    """ "The user shall be able to send a report" is a use case."""
    is_ability = p.modality in (Modality.ABILITY, Modality.OPTION)
    return (
        is_ability
        and discourse.wanted is not DiagramType.SEQUENCE
        and any(map(discourse.is_person, p.subjects))
    )


def sendings(discourse: Discourse, p: Predication) -> Iterator[Sending]:
    sender = next(iter(p.agents), None)
    found = (
        [*_sent(discourse, p)]
        or [*_fetched(discourse, p)]
        or [*_told(discourse, p)]
        or [*_replied(discourse, p)]
        or [*_passed(discourse, p)]
        or [*_acted_on(discourse, p)]
    )
    for receiver, label in found:
        if label in word_list("enabling_words"):  # "provides the user with the capability to…"
            continue
        is_reply = p.lemma in word_list("replying_verbs") or has_any(p.tail, ("back",))
        yield from (Sending(one, receiver, label, is_reply) for one in _senders(discourse, p))
    if (
        p.lemma in word_list("receiving_verbs")
        and p.patients
        and not any(map(discourse.is_thing, p.patients))
    ):
        if has_any(p.tail, word_list("reply_words")) and not p.after("from"):
            yield Sending(None, sender, _content(p.patients), reply=True)
        for source in p.after("from") or filter(discourse.is_thing, p.after("via")):
            if discourse.is_thing(source) or (
                p.lemma == "receive" and _can_take_part(discourse, source)
            ):
                yield Sending(source, sender, _content(p.patients))


def _senders(discourse: Discourse, p: Predication) -> Sequence[Nominal | None]:
    """ "The master and the slave shall send…" has two."""
    is_passed_on = p.passive and p.lemma in _SENDING - _LOOSE  # is sent from the panel
    agents = p.agents or (p.after("from") if is_passed_on else ())
    return [*agents[:1], *filter(discourse.is_thing, agents[1:])] or [None]


Addressed = tuple[Nominal | None, str]


def _sent(discourse: Discourse, p: Predication) -> Iterator[Addressed]:
    """The panel shall send the dose to the controller. It sends the controller a request."""
    if p.lemma not in _SENDING | word_list("replying_verbs") or not p.patients:
        return
    is_loose = p.lemma in _LOOSE and not discourse.wanted
    accepts = _is_a_party if is_loose else _can_take_part
    addressed = (n for c in p.complements if c.preposition == "to" for n in c.nominals)
    receivers = [n for n in addressed if accepts(discourse, n)]
    yield from ((receiver, _content(p.patients)) for receiver in receivers)
    words = p.patients[0].words
    cut = next(
        (i for i in range(1, len(words)) if words[i].is_determiner and words[i - 1].lower != "of"),
        0,
    )
    if not receivers and cut and _can_take_part(discourse, Nominal(words[:cut])):
        yield Nominal(words[:cut]), terse(words[cut:])


def _fetched(discourse: Discourse, p: Predication) -> Iterator[Addressed]:
    """The controller shall request the limits from the server."""
    if p.lemma in word_list("fetching_verbs") and p.patients:
        is_expected = p.lemma == "request" or discourse.wanted is DiagramType.SEQUENCE
        accepts = _can_take_part if is_expected else _is_a_party
        label = f"{p.lemma} {_content(p.patients)}"
        yield from ((source, label) for source in p.after("from") if accepts(discourse, source))


def _told(discourse: Discourse, p: Predication) -> Iterator[Addressed]:
    """The monitor shall notify the operator of the fault. It commands the valve to close."""
    if p.lemma not in word_list("telling_verbs"):
        return
    for receiver in p.patients:
        if discourse.is_thing(receiver) or (
            (discourse.wanted or p.after("for") or p.lemma in ("notify", "inform"))
            and _can_take_part(discourse, receiver)
            and p.lemma not in ("request", "order", "call")
        ):
            owned = [receiver.complement] if receiver.complement else []
            topics = p.after("about", "for", "with", "of") or owned
            orders = [child for child in p.children if child.function is Function.EMBEDDED]
            if topics:
                asks = p.lemma in ("ask", "query", "poll", "request", "prompt")
                verb = "prompt for" if p.lemma == "prompt" else p.lemma
                yield receiver, f"{verb} {_content(topics)}" if asks else _content(topics)
            elif orders and orders[0].marker == "to":
                yield receiver, deed_name(orders[0])
            elif orders and orders[0].marker == "by":  # notify the user by displaying a message
                yield receiver, _content(orders[0].after(":") or orders[0].objects) or p.lemma
            else:
                said: Words = [
                    w
                    for o in orders[:1]
                    for w in (*(x for n in o.subjects for x in n.words), *o.verbs, *o.tail)
                ]
                mark = "?" if said and orders[0].marker in ("whether", "if") else ""
                yield receiver, event_name(said) + mark if said else p.lemma


def _passed(discourse: Discourse, p: Predication) -> Iterator[Addressed]:
    """Any other verb between two known things: "The recipient types the code into the kiosk"."""
    if (
        p.lemma in word_list("physical_verbs") | word_list("watching_verbs")
        or not p.patients
        or not any(map(discourse.is_thing, p.agents))
    ):
        return
    receivers = [n for n in p.after("to", "into") if discourse.is_thing(n)]
    if not any(map(discourse.is_thing, p.patients)):
        yield from ((receiver, _content(p.patients)) for receiver in receivers)
    elif p.after("with") and (
        p.lemma in _SENDING or p.after("with")[0].head in word_list("message_nouns")
    ):
        yield p.patients[0], _content(p.after("with"))  # supplies the controller with the list


def _acted_on(discourse: Discourse, p: Predication) -> Iterator[Addressed]:
    """In a description of an exchange: "The relay trips the breaker.", "He taps on the gate"."""
    is_deed = p.function is not Function.EMBEDDED and p.lemma not in word_list(
        "stative_verbs"
    ) | word_list("receiving_verbs")
    if discourse.wanted is not DiagramType.SEQUENCE or not is_deed or p.passive:
        return
    phrases = (c for c in p.complements if c.preposition in word_list("addressing_prepositions"))
    places = [n for phrase in phrases for n in phrase.nominals if discourse.is_thing(n)]
    if not p.objects:  # subscribes to the topic on the broker
        is_towards = bool(places) and places[0] not in p.complements[0].nominals
        yield from ((place, deed_name(p)) for place in places[: int(is_towards)])
        return
    words = p.objects[0].words
    cut = next(
        (i for i in range(1, len(words)) if words[i].is_determiner and words[i - 1].is_noun), 0
    )
    if cut and discourse.is_thing(Nominal(words[:cut])):
        yield Nominal(words[:cut]), f"{p.lemma} {terse(words[cut:])}"
    elif places:
        yield places[0], deed_name(p, full=False)
    elif discourse.is_thing(p.objects[0]):
        yield p.objects[0], p.lemma
    elif p.lemma in _SENDING:
        yield None, _content(p.objects)


def _arrows(sentence: Sentence) -> Iterator[Sending]:
    """ "Computer -> arm: attach command."."""
    sides = split(sentence.words, lambda word: word.lower in (ARROW, ":"))
    signs = [word.lower for word in sentence.words if word.lower in (ARROW, ":")]
    if signs == [ARROW, ":"] and len(sides) == 3:
        yield Sending(Nominal(sides[0]), Nominal(sides[1]), terse(sides[2]))


def _replied(discourse: Discourse, p: Predication) -> Iterator[Addressed]:
    """The sensor shall reply with its reading. It shall confirm the deletion with the user."""
    if p.objects and (asked := [n for n in p.after("with") if discourse.is_person(n)]):
        yield from ((n, deed_name(p, full=False)) for n in asked if p.lemma == "confirm")
    elif p.lemma in word_list("replying_verbs") and not (p.lemma == "return" and not p.patients):
        content = p.after("with") or (p.patients if p.lemma in ("return", "send back") else ())
        if content or p.lemma in ("acknowledge", "confirm"):
            origins = p.after("from") if p.lemma == "acknowledge" else ()
            yield (
                next(iter(p.after("to") or origins), None),
                _content(content) if content else deed_name(p, full=False).removesuffix(" this"),
            )


def _content(nominals: Sequence[Nominal]) -> str:
    """ "the data produced" is cut off from "by the probe", but "door closed" is a message."""
    said = (
        n.bare[:-1] if n.bare[-1].lower in _LOOSE_ENDS and n.bare[1:] else n.bare for n in nominals
    )
    return ", ".join(map(terse, said))


def _is_a_party(discourse: Discourse, nominal: Nominal) -> bool:
    """A known thing, or "the Archive System" or "the door sensor" at its first mention."""
    is_named = len(nominal.core) > 1 and (
        nominal.core[-1].text in ("System", "Subsystem") or nominal.head in word_list("devices")
    )
    return discourse.is_thing(nominal) or (is_named and discourse.can_be_thing(nominal))


def _can_take_part(discourse: Discourse, nominal: Nominal) -> bool:
    is_definite = nominal.meant.words[0].lower not in ("a", "an") or discourse.wanted is not None
    return discourse.is_thing(nominal) or (discourse.can_be_thing(nominal) and is_definite)


class Exchange:
    """The scenario being read. A message that does not follow from it begins another."""

    def __init__(self, discourse: Discourse) -> None:
        self._discourse = discourse
        self._messages: list[Statement] = []
        self._sentence: Sentence | None = None
        self._names: set[str] = set()

    def has(self, sending: Sending) -> bool:
        """Whether a trigger only refers to a message that was already sent."""
        words = set(sending.label.lower().split())
        return any(words & set(message.label.lower().split()) for message in self._messages[-3:])

    def add(self, sentence: Sentence, p: Predication, sending: Sending) -> Iterator[Statement]:
        ends = self._ends(sentence, sending)
        if ends is None:
            return
        sender, receiver = ends
        words = [
            *(
                w
                for n in p.subjects
                if not n.antecedent
                for w in n.words
                if p.sibling is None and p.parent is None
            ),
            *p.verbs,
            *p.tail,
        ]
        is_explicit = sending.sender is not None and sending.receiver is not None
        message = Statement(
            RelationKind.MESSAGE,
            sender,
            receiver,
            sentence.evidence(words, SURE if is_explicit else LIKELY),
            label=sending.label,
            limit=", ".join(
                w.text
                for w in p.tail
                if w.limit and w.text not in sending.label and not w.lower.startswith("every")
            ),
            negated=p.negated or _sends_nothing(p),
            reply=self._answers(sender, receiver) and (sending.reply or not p.circumstances),
            fragments=self._fragments(sentence, p),
        )
        if not self._follows(sentence, p, sender):
            self._messages, message = [], replace(message, reply=False)
        owner = self._messages[0].owner if self._messages else self._scenario(sentence, p, message)
        self._messages.append(replace(message, owner=owner))
        self._sentence = sentence
        yield self._messages[-1]

    def _key(self, thing: Mention) -> Key:
        return self._discourse.synonyms.key(thing.name)

    def _same(self, one: Mention, other: Mention) -> bool:
        short, long = sorted((self._key(one), self._key(other)), key=len)
        return long[-len(short) :] == short

    def _ends(self, sentence: Sentence, sending: Sending) -> tuple[Mention, Mention] | None:
        discourse, recent = self._discourse, self._messages if self._is_near(sentence) else []
        if sending.sender and not discourse.can_be_thing(sending.sender):
            return None
        sender = discourse.thing(sentence, sending.sender) if sending.sender else None
        receiver = discourse.thing(sentence, sending.receiver) if sending.receiver else None
        if sender is None:
            # "The user shall be prompted" is the system's doing, whoever was reached last.
            is_to_a_person = (
                receiver and receiver.kind is ElementKind.ACTOR and not discourse.wanted
            )
            sender = recent[-1].target if recent and not is_to_a_person else discourse.system
            if recent and sender and receiver and self._same(sender, receiver):
                sender = recent[-1].source  # it is told one more thing
        if sender and receiver is None:
            askers = (
                m.source for m in reversed(recent) if self._same(m.target, sender) and not m.reply
            )
            partners = (
                m.target
                for m in reversed(recent)
                if self._same(m.source, sender) and not sending.reply
            )
            receiver = next(askers, None) or next(partners, None)
        if sender is None or receiver is None or self._same(sender, receiver):
            return None
        for end in (sender, receiver):
            discourse.learn(end.name)
        return sender, receiver

    def _is_near(self, sentence: Sentence) -> bool:
        if self._sentence is None or self._discourse.wanted:
            return self._sentence is not None
        position = self._discourse.specification.position
        here, there = sentence.passage, self._sentence.passage
        return (
            here.place.headings == there.place.headings
            and position[here.key] - position[there.key] <= 2
        )

    def _answers(self, sender: Mention, receiver: Mention) -> bool:
        asked = [
            m
            for m in self._messages[-4:]
            if self._same(m.source, receiver) and self._same(m.target, sender)
        ]
        return bool(asked) and not asked[-1].reply

    def _follows(self, sentence: Sentence, p: Predication, sender: Mention) -> bool:
        if not self._messages or not self._is_near(sentence) or self._sentence is None:
            return False
        if (
            self._discourse.wanted
            or self._sentence.passage is sentence.passage
            or p.connectives & {"then", "next", "finally", "otherwise"}
        ):
            return True
        if p.function is Function.SUBORDINATE and p.lemma in word_list("input_verbs"):
            return False  # "When the user selects Print, …" is a fresh start
        is_periodic = any(word.lower.startswith("every ") for word in p.tail)
        was_reached = any(self._same(message.target, sender) for message in self._messages)
        return was_reached and not is_periodic

    def _scenario(self, sentence: Sentence, p: Predication, first: Statement) -> Mention:
        trigger = p.circumstance(_TRIGGERS)
        is_plain = (
            trigger
            and len(trigger.words) <= 8
            and not any(w.limit or w.tag == "PRP" for w in trigger.words)
        )
        name = event_name(trigger.words) if trigger and is_plain else first.label
        name = title_of(sentence.passage) or name
        if self._discourse.wanted:
            name = self._discourse.heading(sentence.passage)
        if name.lower() in self._names:
            name = f"{name} ({sentence.passage.key})"
        self._names.add(name.lower())
        return Mention(ElementKind.SCENARIO, name, first.evidence)

    def _fragments(self, sentence: Sentence, p: Predication) -> tuple[Fragment, ...]:
        main = p.parent or p
        group = f"{sentence.passage.key}:{sentence.words[0].start}"
        found = [
            Fragment("loop", w.text, group + ":loop")
            for w in sentence.words
            if w.lower.startswith("every ") and (w in p.tail or w.start < p.verb.start)
        ][:1]
        until = main.circumstance(("until",))
        found += (
            [Fragment("loop", f"until {event_name(until.words)}", group + ":until")]
            if until
            else []
        )
        previous = [f for m in self._messages[-1:] for f in m.fragments if f.operator == "alt"]
        condition, trigger = main.circumstance(_CONDITIONS), main.circumstance(_TRIGGERS)
        if trigger and not condition and any(word.limit for word in trigger.words):
            condition = trigger
        if previous and main.connectives & {"otherwise", "else", "if not"}:
            return (
                Fragment(
                    "alt", event_name(condition.words) if condition else "else", previous[0].group
                ),
                *found,
            )
        if condition:
            guard = guard_text(condition.marker, condition.words)
            return (Fragment("alt", guard, group), *found)
        return tuple(found)
