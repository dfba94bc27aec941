"""Use cases in note form: "Farmer: view yield, set ration", or a table of roles and functions."""

from collections.abc import Collection, Iterator

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal, nominals_in
from reqloom.extract.language.predication import Predication, Sentence
from reqloom.extract.language.words import Words, has_any, is_joint, split
from reqloom.extract.rules.discourse import Discourse
from reqloom.extract.rules.goals import Goal, goals_in
from reqloom.extract.rules.naming import object_name, terse
from reqloom.model import DiagramType
from reqloom.text.names import name_key


def listed_goals(discourse: Discourse, sentence: Sentence) -> Iterator[tuple[Nominal, Goal]]:
    """Each role that the note or row names, with each of its goals."""
    roles, goals = _of_row(sentence) if sentence.is_row else _of_note(discourse, sentence)
    yield from ((role, goal) for role in roles for goal in goals)
    for p in sentence.mains if discourse.wanted is DiagramType.USE_CASE else ():
        yield from _functions(discourse, p)


def _functions(discourse: Discourse, p: Predication) -> Iterator[tuple[Nominal, Goal]]:
    """For clerks, the functions are order entry and billing."""
    for subject in p.subjects if p.lemma in ("be", "include") and not p.negated else ():
        if subject.head in word_list("feature_nouns") | word_list("duty_nouns"):
            fronted = [Nominal(c.words) for c in p.circumstances if c.marker == "for"]
            roles = filter(discourse.is_person, filter(None, (subject.possessor, *fronted)))
            named = [n for n in p.after(":") or p.objects if n.is_name and not p.children]
            goals = [Goal(object_name(n), n.words) for n in named]
            yield from ((role, goal) for role in roles for goal in goals if len(goals) > 1)


def _of_note(discourse: Discourse, sentence: Sentence) -> tuple[list[Nominal], list[Goal]]:
    label, *rest = split(sentence.words, lambda word: word.text in ":–") or [()]
    if len(rest) != 1 or len(label) > 4 or has_any(sentence.words, word_list("modals")):
        return [], []
    heading = name_key(discourse.heading(sentence.passage))
    is_among_roles = not word_list("role_headers").isdisjoint(heading)
    roles = [
        n for n in nominals_in(label) if (is_among_roles and n.is_name) or discourse.is_person(n)
    ]
    return roles, goals_in(rest[0])


def _of_row(sentence: Sentence) -> tuple[list[Nominal], list[Goal]]:
    roles = nominals_in(_cell(sentence, word_list("role_headers")))
    runs = split(_cell(sentence, word_list("goal_headers")), is_joint)
    return list(roles), [next(iter(goals_in(run)), Goal(terse(run), run)) for run in runs]


def _cell(sentence: Sentence, headers: Collection[str]) -> Words:
    """The words of the first cell whose header ends in one of these."""
    passage = sentence.passage
    for header, cell in passage.attributes:
        at = passage.text.find(f"{header}: {cell}")
        if at >= 0 and name_key(header)[-1] in headers:
            start = at + len(header) + 2
            return [word for word in sentence.words if start <= word.start < start + len(cell)]
    return ()
