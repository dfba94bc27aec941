"""Finds use case descriptions in a document, and who takes part in each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, groupby, takewhile

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal
from reqloom.extract.language.predication import Sentence
from reqloom.extract.language.stand_ins import FUNCTION_WORDS
from reqloom.extract.language.words import is_joint, split
from reqloom.extract.rules.discourse import GUESSED, Discourse
from reqloom.model import DiagramType, ElementKind, Mention
from reqloom.text.names import name_key

_SYSTEM_NOUNS = word_list("system_nouns")
_MACHINES = _SYSTEM_NOUNS | word_list("machine_nouns")
_ROLE_LABELS = word_list("role_labels")
_NO_PARTIES = word_list("data_nouns") | word_list("screen_nouns")


def _is_under(sentence: Sentence, headings: str) -> bool:
    """Whether the heading just above it has a word of that list."""
    heading = "".join(sentence.passage.place.headings[-1:]).lower()
    words = name_key(heading.replace("-", "").replace("pre ", "pre").replace("post ", "post"))
    return not word_list(headings).isdisjoint(words)


def is_aside(sentence: Sentence) -> bool:
    """Numbered preconditions and the like are no steps."""
    is_step = bool(sentence.passage.step) and any(p.objects for p in sentence.mains)
    lacks_heading = is_step and _is_under(sentence, "actor_headings")
    return _is_under(sentence, "scenario_asides") and not lacks_heading


def scripts(discourse: Discourse) -> Iterator[list[Sentence]]:
    """The runs of steps in which an actor and the system take turns."""
    sentences = [s for s in discourse.requirements if not is_aside(s)]
    if discourse.wanted is DiagramType.SEQUENCE:
        steps = [s for s in sentences if s.passage.step or _is_under(s, "flow_headings")]
        if any(_is_under(s, "flow_headings") for s in steps) or _take_turns(discourse, steps):
            yield steps
        return
    numbered = (sentence for sentence in sentences if sentence.passage.step)
    for _, run in groupby(numbered, key=lambda sentence: sentence.passage.place.headings):
        steps = list(run)
        has_system = any(nominal.head in _SYSTEM_NOUNS for _, nominal in _doers(steps))
        is_named_so = _is_under(steps[0], "flow_headings")
        if (has_system or is_named_so) and _take_turns(discourse, steps):
            yield steps


def _doers(sentences: Sequence[Sentence]) -> list[tuple[Sentence, Nominal]]:
    return [(s, n) for s in sentences for p in s.mains for n in p.agents if n.is_name]


def _take_turns(discourse: Discourse, steps: Sequence[Sentence]) -> bool:
    return len({discourse.is_person(nominal) for _, nominal in _doers(steps)}) == 2


class Parties:
    """The lifelines of one script. A window or a form that acts is the system."""

    def __init__(self, discourse: Discourse, steps: Sequence[Sentence]) -> None:
        self._discourse = discourse
        described = discourse.sentences if discourse.wanted else ()
        under = (s for s in described if _is_under(s, "actor_headings") and is_aside(s))
        self._listed = [(s, n) for s in under for n in _names_in(s) if n.is_name]
        doers = [(s, n) for s, n in _doers(steps) if discourse.can_be_thing(n)]
        self._turns = Counter(name_key(nominal.name) for _, nominal in doers)
        has_person = any(discourse.is_person(nominal) for _, nominal in doers)
        has_system = any(nominal.head == "system" for _, nominal in doers)
        self._opener = name_key(doers[0][1].name) if has_system and not has_person else None
        """Whoever takes the first turn with the system is its actor, if no known person is."""
        others = (n for _, n in doers if not discourse.is_person(n) and n.head not in _NO_PARTIES)
        busiest = max(others, key=lambda n: self._turns[name_key(n.name)], default=None)
        self._server = name_key(busiest.name) if busiest and has_person and not has_system else None
        """With a person and no "system", the thing that takes the most turns is the system."""
        known = [party for s, n in (*doers, *self._listed) if (party := self.named(s, n))]
        blocks = [party for party in known if party.kind is not ElementKind.ACTOR]
        blocks.sort(key=lambda block: name_key(block.name)[-1] not in _SYSTEM_NOUNS)
        blocks.sort(key=lambda block: name_key(block.name) != self._server)
        unnamed = Mention(ElementKind.BLOCK, "System", steps[0].evidence(steps[0].words, GUESSED))
        self.system = next(iter(blocks), discourse.system or unnamed)
        self.actor = next((party for party in known if party.kind is ElementKind.ACTOR), None)
        """The one who acted last."""

    def named(self, sentence: Sentence, nominal: Nominal) -> Mention | None:
        if not self._discourse.can_be_thing(nominal):
            return None
        thing = self._discourse.thing(sentence, nominal)
        if listed := self._in_list(nominal):
            is_machine = listed.head in _MACHINES
            is_machine |= name_key(nominal.name) == self._server
            kind = ElementKind.BLOCK if is_machine else ElementKind.ACTOR
            return replace(thing, kind=kind, name=listed.name)
        is_machine = nominal.head in _MACHINES
        acts = self._turns[name_key(nominal.name)] > 0 and nominal.head not in _NO_PARTIES
        if acts and not is_machine and name_key(nominal.name) == self._opener:
            return replace(thing, kind=ElementKind.ACTOR)
        return thing if is_machine or acts or self._discourse.is_thing(nominal) else None

    def _in_list(self, nominal: Nominal) -> Nominal | None:
        """ "System" in a step is the "Booking System" in the list of actors, as is "the user"."""
        key = name_key(nominal.name)
        listed = [n for _, n in self._listed]
        same = [n for n in listed if name_key(n.name)[-len(key) :] == key]
        same = same or [n for n in listed if name_key(n.name) == key[:-1] and key[-1] == "user"]
        if not same and key in (("user",), ("actor",)):
            same = [
                n for n in listed if n.head not in _MACHINES and name_key(n.name) != self._server
            ]
        return next(
            (n for n in same if name_key(n.name) == key), same[0] if len(same) == 1 else None
        )


def _names_in(sentence: Sentence) -> Sequence[Nominal]:
    """ "Clerk, Billing System", "Clerk: takes the order", or "Primary: Clerk".

    A tagger cannot tell the nouns in a bare list, so every word that may be one is taken as one.
    """
    words = list(dropwhile(lambda word: word.lower in _ROLE_LABELS, sentence.words))
    words = list(takewhile(lambda word: word.text not in ":–-", words))
    if any(word.tag in ("VBZ", "MD") or word.verb == "be" for word in words[1:]):
        return ()
    nouns = [w if w.lower in FUNCTION_WORDS or is_joint(w) else replace(w, tag="NN") for w in words]
    return [n for run in split(nouns, is_joint) if (n := Nominal(run)).head != "none"]
