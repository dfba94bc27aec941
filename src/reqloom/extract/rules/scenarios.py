"""Use case descriptions: each step is a message between an actor and the system."""

from collections.abc import Iterator
from dataclasses import replace

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Function, Predication, Sentence
from reqloom.extract.language.words import has_any
from reqloom.extract.rules.discourse import GUESSED, LIKELY, Discourse
from reqloom.extract.rules.messages import messages, sendings
from reqloom.extract.rules.naming import LONGEST_NAME, deed_name, event_name
from reqloom.extract.rules.scripts import Parties, is_aside, scripts
from reqloom.model import DiagramType, ElementKind, Fragment, Mention, RelationKind, Statement

_SHOWING = word_list("showing_verbs")
_SILENT = word_list("stative_verbs") - {"appear"} | word_list("script_verbs")
_TRIGGERS = word_list("trigger_markers")


def exchanges(discourse: Discourse) -> list[Statement]:
    """All messages: from use case descriptions, and from the sentences outside them."""
    runs = list(scripts(discourse))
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


def _scenario(discourse: Discourse, sentences: list[Sentence]) -> Iterator[Statement]:
    first, parties = sentences[0], Parties(discourse, sentences)
    name = _name(discourse, first)
    owner = Mention(ElementKind.SCENARIO, name, first.evidence(first.words, LIKELY))
    answer: Statement | None = None
    has_stops = 2 * sum(s.passage.text.endswith(".") for s in sentences) > len(sentences)
    caption: Sentence | None = None
    for sentence in sentences:
        if _is_caption(sentence, has_stops):
            caption = sentence
            continue
        for p in _acts(discourse, sentence):
            message = _message(discourse, parties, sentence, p)
            fragments = _fragments(sentence, p, first, caption)
            message = replace(message, owner=owner, fragments=fragments)
            if answer and message.source.kind is not ElementKind.ACTOR:
                yield answer
            yield message
            answer = _answer(sentence, p, message)


def _is_caption(sentence: Sentence, has_stops: bool) -> bool:
    """ "4a. The book is reserved:" and "Site not found" name a branch, and are no step of it."""
    passage = sentence.passage
    is_title = has_stops and not passage.step and passage.text[-1].isalnum()
    is_branch = passage.text.endswith(":") and (passage.step or "")[-1:].isalpha()
    return is_branch or (is_title and len(sentence.words) <= LONGEST_NAME)


def _name(discourse: Discourse, first: Sentence) -> str:
    """The heading above "Main flow"."""
    headings = first.passage.place.headings
    if len(headings) > 1:
        return headings[-2]
    return discourse.specification.title if discourse.wanted else discourse.heading(first.passage)


def _acts(discourse: Discourse, sentence: Sentence) -> Iterator[Predication]:
    """The main verbs, and what a person does in "when the clerk saves, …"."""
    for p in sentence.predications:
        is_trigger = p.function is Function.SUBORDINATE and p.marker in _TRIGGERS
        counts = p.function is Function.MAIN or (
            is_trigger and any(map(discourse.is_person, p.agents))
        )
        is_of_script = any(n.head in word_list("script_nouns") for n in p.subjects)
        is_silent = p.lemma in _SILENT and not (p.lemma in ("start", "end") and p.objects)
        if counts and not (p.negated or is_silent or is_of_script):
            yield p


def _message(
    discourse: Discourse, parties: Parties, sentence: Sentence, p: Predication
) -> Statement:
    sender = _sender(parties, sentence, p)
    if sender.kind is ElementKind.ACTOR:
        parties.actor = sender
    addressed = (parties.named(sentence, s.receiver) for s in sendings(discourse, p) if s.receiver)
    receiver = next(filter(None, addressed), None) or _usual_receiver(parties, sender, p)
    evidence = sentence.evidence(p.predicate, GUESSED if receiver is sender else LIKELY)
    is_reply = receiver.kind is ElementKind.ACTOR
    return Statement(RelationKind.MESSAGE, sender, receiver, evidence, _label(p), reply=is_reply)


def _sender(parties: Parties, sentence: Sentence, p: Predication) -> Mention:
    """ "Select a file" is told to the actor. "The file is saved" is the system's doing."""
    named = next(filter(None, (parties.named(sentence, n) for n in p.agents)), None)
    is_order = not p.subjects and p.lemma not in _SHOWING | word_list("system_verbs")
    is_input = p.passive and p.lemma in word_list("input_verbs")
    is_person = any(has_any(n.words[:1], word_list("personal_pronouns")) for n in p.agents)
    if parties.actor and (is_person or (named is None and (is_order or is_input))):
        return parties.actor
    return named or parties.system


def _usual_receiver(parties: Parties, sender: Mention, p: Predication) -> Mention:
    if sender.name != parties.system.name:
        return parties.system
    return parties.actor if parties.actor and p.lemma in _SHOWING else sender


def _answer(sentence: Sentence, p: Predication, message: Statement) -> Statement | None:
    """After "prompts the clerk to choose a file", the clerk does so, even if no step says it."""
    orders = _orders(p)
    if not orders or p.lemma not in word_list("directing_verbs") or not message.reply:
        return None
    return replace(
        message,
        source=message.target,
        target=message.source,
        evidence=sentence.evidence(orders[0].predicate, GUESSED),
        label=deed_name(orders[0], full=False),
        reply=False,
    )


def _orders(p: Predication) -> list[Predication]:
    return [c for c in p.children if c.function is Function.EMBEDDED and c.marker == "to"]


def _label(p: Predication) -> str:
    orders = _orders(p)
    if orders and p.lemma in word_list("directing_verbs"):
        return f"{p.lemma} to {deed_name(orders[0], full=False)}"
    told = [c for c in p.children if c.function is Function.EMBEDDED and c.marker == "that"]
    if told and p.objects and p.lemma in _SHOWING:  # informs the clerk that the card is void
        said = [*(w for n in told[0].subjects for w in n.words), *told[0].verbs, *told[0].tail]
        return f"{p.lemma} that {event_name(said[: LONGEST_NAME + 1])}"
    if orders and p.objects and p.lemma in word_list("input_verbs"):
        return f"{deed_name(p, full=False)} to {deed_name(orders[0], full=False)}"
    if (
        p.subjects
        and p.subjects[0].head in word_list("data_nouns")
        and not (p.passive or p.complements)
    ):
        verb = "show" if p.lemma == "appear" else p.lemma
        return f"{verb} {p.subjects[0].text}"  # the window closes
    return deed_name(p)


def _fragments(
    sentence: Sentence, p: Predication, first: Sentence, caption: Sentence | None
) -> tuple[Fragment, ...]:
    headings, found = sentence.passage.place.headings, []
    if headings and headings != first.passage.place.headings:
        if caption and caption.passage.place.headings == headings:
            found.append(Fragment("opt", event_name(caption.words), caption.passage.key))
        else:
            found.append(Fragment("opt", headings[-1], headings[-1]))
    if condition := p.circumstance(word_list("condition_markers")):
        found.append(Fragment("opt", event_name(condition.words), sentence.passage.key))
    return tuple(found)
