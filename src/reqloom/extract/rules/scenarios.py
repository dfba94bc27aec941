"""Use case descriptions: each numbered step is a message between an actor and the system."""

from collections.abc import Iterator
from itertools import groupby

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal
from reqloom.extract.language.predication import Function, Predication, Sentence
from reqloom.extract.rules.discourse import GUESSED, LIKELY, Discourse
from reqloom.extract.rules.messages import messages, sendings
from reqloom.extract.rules.naming import deed_name, event_name
from reqloom.model import DiagramType, ElementKind, Fragment, Mention, RelationKind, Statement

_SHOWING, _ASIDES = word_list("showing_verbs"), word_list("scenario_asides")


def exchanges(discourse: Discourse) -> list[Statement]:
    """All messages: from use case descriptions, and from the sentences outside them."""
    runs = _scripts(discourse)
    scripted = [message for run in runs for message in _scenario(discourse, run)]
    if scripted and discourse.wanted:
        return scripted
    inside = {sentence for run in runs for sentence in run}
    stated = list(messages(discourse, (s for s in discourse.requirements if s not in inside)))
    if discourse.wanted is DiagramType.SEQUENCE:
        # A story of who does what, with few verbs of sending, is a script without numbers.
        story = [sentence for sentence in discourse.requirements if not is_aside(sentence)]
        told = list(_scenario(discourse, story)) if story else []
        return told if len(told) > 3 * len(stated) else stated
    return [*scripted, *stated]


def _scripts(discourse: Discourse) -> list[list[Sentence]]:
    """The runs of steps in which a person and a block take turns."""
    runs = []
    steps = [s for s in discourse.requirements if s.passage.step and not is_aside(s)]
    whole = discourse.wanted is DiagramType.SEQUENCE
    for _, run in groupby(steps, key=lambda s: whole or s.passage.place.headings):
        sentences = list(run)
        doers = {
            discourse.is_person(n)
            for s in sentences
            for p in s.mains
            for n in p.agents
            if n.is_name
        }
        if len(doers) == 2:
            runs.append(sentences)
    return runs


def _scenario(discourse: Discourse, sentences: list[Sentence]) -> Iterator[Statement]:
    first = sentences[0]
    doers = [
        (s, n) for s in sentences for p in s.mains for n in p.agents if discourse.can_be_thing(n)
    ]
    person = next((discourse.thing(s, n) for s, n in doers if discourse.is_person(n)), None)
    system = next(
        (discourse.thing(s, n) for s, n in doers if not discourse.is_person(n)), discourse.system
    )
    if system is None:
        return
    system = _full_name(discourse, system)
    headings = first.passage.place.headings
    name = (
        headings[-2]
        if len(headings) > 1
        else discourse.specification.title
        if discourse.wanted
        else discourse.heading(first.passage)
    )
    owner = Mention(ElementKind.SCENARIO, name, first.evidence(first.words, LIKELY))
    for sentence in sentences:
        for p in sentence.mains:
            agent = next(iter(p.agents), None)
            if (
                agent is None
                or not discourse.can_be_thing(agent)
                or p.negated
                or p.lemma in word_list("stative_verbs")
            ):
                continue
            sender = _full_name(discourse, discourse.thing(sentence, agent))
            person = sender if sender.kind is ElementKind.ACTOR else person
            receiver, label = _receiver(discourse, sentence, p, sender, person, system), _label(p)
            yield Statement(
                RelationKind.MESSAGE,
                sender,
                receiver,
                sentence.evidence(p.predicate, LIKELY if receiver is not sender else GUESSED),
                label=label,
                reply=receiver.kind is ElementKind.ACTOR,
                owner=owner,
                fragments=_fragments(sentence, p, first),
            )


def is_aside(sentence: Sentence) -> bool:
    """Numbered preconditions and the like are no steps."""
    heading = "".join(sentence.passage.place.headings[-1:]).lower().replace("-", "")
    return any(word in heading for word in _ASIDES)


def _full_name(discourse: Discourse, thing: Mention) -> Mention:
    """ "System" in a step is the "Booking System" in the list of actors."""
    if thing.name.lower() == "system":
        for sentence in discourse.sentences[:20]:
            listed = Nominal(sentence.words)
            if not sentence.predications and 1 < len(listed.core) <= 4 and listed.head == "system":
                return Mention(thing.kind, listed.name, thing.evidence)
    return thing


def _receiver(
    discourse: Discourse,
    sentence: Sentence,
    p: Predication,
    sender: Mention,
    person: Mention | None,
    system: Mention,
) -> Mention:
    named = next(
        (
            s.receiver
            for s in sendings(discourse, p)
            if s.receiver and discourse.is_thing(s.receiver)
        ),
        None,
    )
    if named:
        return _full_name(discourse, discourse.thing(sentence, named))
    if sender.kind is ElementKind.ACTOR:
        return system
    return person if person and p.lemma in _SHOWING else sender


def _label(p: Predication) -> str:
    orders = [
        child
        for child in p.children
        if child.function is Function.EMBEDDED and child.marker == "to"
    ]
    if orders and p.lemma in word_list("directing_verbs"):
        return f"{p.lemma} to {deed_name(orders[0], full=False)}"
    purpose = (
        f" to {deed_name(orders[0], full=False)}"
        if orders and p.lemma in ("click", "press", "select", "tap") and p.objects
        else ""
    )
    return deed_name(p, full=not purpose) + purpose


def _fragments(sentence: Sentence, p: Predication, first: Sentence) -> tuple[Fragment, ...]:
    headings = sentence.passage.place.headings
    found = (
        []
        if headings == first.passage.place.headings or not headings
        else [Fragment("opt", headings[-1], headings[-1])]
    )
    if condition := p.circumstance(word_list("condition_markers")):
        found.append(Fragment("opt", event_name(condition.words), sentence.passage.key))
    return tuple(found)
