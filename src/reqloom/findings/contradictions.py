"""Requirements that cannot both be met: shall against shall not, and incompatible limits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from reqloom.findings.ranges import Range, comparable
from reqloom.findings.vocabulary import content_words, listed
from reqloom.model import Clause, Finding, Limit, Mark, Modality, Phrase, Severity, SystemModel

MOST_RIVALS = 60
"""Clauses are compared with this many others about the same thing, which keeps the work linear."""

_SAME_DEEDS = dict(entry.split(":") for entry in listed("same_deeds"))
_EXTREMES = frozenset({"max", "min", "maximum", "minimum"})
_MEASURING = frozenset({"be", "exceed", "have", "limit", "equal", "weigh"})


def contradictions(model: SystemModel) -> Iterator[Finding]:
    about: dict[tuple[str, ...], list[Clause]] = defaultdict(list)
    # Where a document says "shall", its plain statements are commentary and bind nothing.
    plain = sum(clause.modality is Modality.STATEMENT for clause in model.clauses)
    is_narrative = 2 * plain > len(model.clauses)
    for clause in model.clauses:
        is_step = bool(model.specification.by_key[clause.requirement].step)
        binds = (
            clause.modality is not Modality.STATEMENT
            or bool(clause.limits)
            or (not clause.negated if is_step else is_narrative)
        )
        if binds and (topic := _topic(clause)):
            about[topic].append(clause)
    reported: set[tuple[str, str]] = set()
    for clauses in about.values():
        for first, second in _pairs(clauses):
            keys = (first.requirement, second.requirement)
            if keys[0] != keys[1] and keys not in reported and _conflict(first, second):
                reported.add(keys)
                yield Finding(
                    "contradiction",
                    keys,
                    f"{keys[0]} says {_said(first)}, but {keys[1]} says {_said(second)}. "
                    "Change one, or state when each applies.",
                    severity=Severity.CRITICAL,
                    marks=tuple(
                        Mark(c.requirement, c.predicate.start, c.predicate.end)
                        for c in (first, second)
                    ),
                )


def _pairs(clauses: list[Clause]) -> Iterator[tuple[Clause, Clause]]:
    if not any(clause.negated or clause.limits for clause in clauses):
        return
    if len(clauses) <= MOST_RIVALS:
        yield from combinations(clauses, 2)
        return
    for index, clause in enumerate(clauses):
        yield from ((clause, other) for other in clauses[index + 1 : index + MOST_RIVALS])


def _topic(clause: Clause) -> tuple[str, ...]:
    """The deed and the noun that it is done to; for a measurement, the property measured."""
    if clause.action in _MEASURING and clause.limits:
        return ("measure", *_head(_measured(clause)))
    if clause.action in ("be", "have") and not clause.objects:
        return ()
    deed = _SAME_DEEDS.get(clause.action, clause.action)
    return (deed, *_head(_words(clause.objects, clause)))


def _head(words: Sequence[str]) -> Sequence[str]:
    return words[-1:]


def _measured(clause: Clause) -> list[str]:
    """The property last: "pump mass", for "the mass of the pump" and "the pump has a mass of"."""
    if clause.action == "weigh":
        return [*_words(clause.subjects, clause), "mass"]
    if clause.action == "have":
        return [*_words(clause.subjects, clause), *_words(clause.objects[:1], clause)]
    return _words(clause.objects if clause.action == "limit" else clause.subjects, clause)


def _words(phrases: Sequence[Phrase], clause: Clause) -> list[str]:
    """Their content words without quantities, each head noun after what qualifies it."""
    words: list[str] = []
    for phrase in phrases:
        text = phrase.text
        for limit in clause.limits:
            text = text.replace(limit.phrase.text, "")
        words += [word for part in reversed(text.split(" of ")) for word in content_words(part)]
    return words


def _conflict(first: Clause, second: Clause) -> bool:
    if not _about_the_same(first, second):
        return False
    if first.negated and second.negated:
        return False
    if first.negated or second.negated:
        return _forbids(*((first, second) if first.negated else (second, first)))
    binding = Modality.OPTION not in (first.modality, second.modality)
    ranges = _shared(first.limits, second.limits)
    same_case = _circumstances(first) == _circumstances(second) and _rest(first) == _rest(second)
    return binding and same_case and any(not one.overlaps(other) for one, other in ranges)


def _about_the_same(first: Clause, second: Clause) -> bool:
    if _topic(first)[0] == "measure":
        one, other = _measured(first), _measured(second)
        is_setting = all(limit.low == limit.high for limit in (*first.limits, *second.limits))
        is_extreme = not _EXTREMES.isdisjoint(set(one) ^ set(other))
        return _one_within_other(one, other) and not (is_setting and is_extreme)
    if not (first.subjects or second.subjects):
        return set(_words(first.objects, first)) == set(_words(second.objects, second))
    fields = (
        (first.objects, second.objects),
        (first.subjects, second.subjects),
        (first.recipients, second.recipients),
    )
    return all(_one_within_other(_words(a, first), _words(b, second)) for a, b in fields)


def _one_within_other(first: Sequence[str], second: Sequence[str]) -> bool:
    return set(first) <= set(second) or set(second) <= set(first)


def _forbids(ban: Clause, duty: Clause) -> bool:
    """Whether there is a case in which `duty` asks for what `ban` rules out."""
    if ranges := _shared(ban.circumstances, duty.circumstances):
        return all(one.cuts_into(other) for one, other in ranges)
    if not _circumstances(ban) <= _circumstances(duty) or not _rest(ban) <= _rest(duty):
        return False
    if not ban.limits:
        return True
    ranges = _shared(ban.limits, duty.limits)
    if ban.action == "exceed":
        return any(asked.low > most.high for most, asked in ranges)
    return any(asked.within(banned) for banned, asked in ranges)


def _shared(first: Sequence[Limit], second: Sequence[Limit]) -> list[tuple[Range, Range]]:
    """The pairs that measure the same, where there is no doubt which goes with which."""
    pairs = [pair for one in first for other in second if (pair := comparable(one, other))]
    return pairs if len(pairs) == 1 else []


def _circumstances(clause: Clause) -> frozenset[str]:
    phrases = filter(None, (clause.scope, clause.trigger, clause.condition))
    return frozenset(word for phrase in phrases for word in content_words(phrase.text))


def _rest(clause: Clause) -> frozenset[str]:
    """What else the predicate says, such as "in daylight": it may tell two cases apart."""
    text = clause.predicate.text
    for phrase in (*(limit.phrase for limit in clause.limits), *clause.objects):
        text = text.replace(phrase.text, "")
    text = text.partition(" ")[2]
    return (
        frozenset(content_words(text))
        - _circumstances(clause)
        - {"to", "for", "when", "if", "while"}
    )


def _said(clause: Clause) -> str:
    cases = [
        p.text
        for p in (clause.scope, clause.trigger, clause.condition)
        if p and p.text not in clause.predicate.text
    ]
    said = f'"{"not " * clause.negated}{clause.predicate.text}"'
    return f"{said} ({'; '.join(cases)})" if cases else said
