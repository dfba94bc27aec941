"""One thing under several names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import OSA

from reqloom.findings.subject import Subject, listing
from reqloom.findings.vocabulary import listed
from reqloom.model import Block, Finding, Item, Mark, Requirement
from reqloom.text.content import bag

_ABBREVIATION = re.compile(r"(?<![\w-])[A-Z]{4,6}(?![\w-])")


def inconsistent_names(subject: Subject) -> Iterator[Finding]:
    yield from _spelled_out_twice(subject)
    yield from _transposed(subject)
    yield from _with_other_heads(subject)


def misspelt(passages: Sequence[Requirement]) -> dict[str, str]:
    """Each abbreviation that is a commoner one with two letters swapped, and that one."""
    counts: dict[str, int] = defaultdict(int)
    for passage in passages:
        for word in _ABBREVIATION.findall(passage.text):
            counts[word] += 1
    anagrams = defaultdict(list)
    for word in sorted(counts, key=counts.__getitem__, reverse=True):
        anagrams["".join(sorted(word))].append(word)
    return {
        rare: usual
        for usual, *others in anagrams.values()
        for rare in others
        if OSA.distance(rare, usual) == 1 and counts[rare] < counts[usual]
    }


def _transposed(subject: Subject) -> Iterator[Finding]:
    defined = {name for term in subject.model.terms for name in (term.name, *term.synonyms)}
    for rare, usual in misspelt(subject.model.specification.passages).items():
        if rare not in defined:
            yield from _finding(
                subject, rare, f'"{rare}" seems to be "{usual}" with two letters swapped.'
            )


def _spelled_out_twice(subject: Subject) -> Iterator[Finding]:
    meanings = defaultdict(list)
    for term in subject.model.terms:
        initials = "".join(word[0] for word in re.findall(r"(?!and |of |for )\b\w+", term.name))
        for short in (name for name in term.synonyms if name == initials.upper()):
            meanings[short].append(term.name)
    for short, (first, *others) in meanings.items():
        for other in others:
            ours, theirs = (
                {word[:3] for word in bag(name)} - {"and", "for"} for name in (first, other)
            )
            if ours - theirs and theirs - ours:
                yield from _finding(
                    subject, other, f'{short} stands for both "{first}" and "{other}".'
                )


def _with_other_heads(subject: Subject) -> Iterator[Finding]:
    """ "The pump controller" and "the pump control unit"."""
    heads = {head: group for group in listed("same_heads") for head in group.split(":")}
    alike = defaultdict(list)
    for element in (*subject.model.every(Block), *subject.model.every(Item)):
        for head, group in heads.items():
            if (name := element.name.lower()).endswith(f" {head}"):
                alike[name.removesuffix(head), group].append(element)
    for elements in alike.values():
        usual, *others = sorted(elements, key=lambda element: -len(element.requirements))
        for rare in (e for e in others if set(e.requirements).isdisjoint(usual.requirements)):
            said = f'"{rare.name}" seems to be another name for "{usual.name}".'
            yield from _finding(subject, rare.name, said, (rare.id, usual.id))


def _finding(
    subject: Subject, name: str, cause: str, elements: tuple[str, ...] = ()
) -> Iterator[Finding]:
    pattern = re.compile(rf"(?i)(?<!\w){re.escape(name)}")
    passages = subject.model.specification.passages
    marks = tuple(Mark(p.key, *m.span()) for p in passages for m in pattern.finditer(p.text))
    if keys := tuple(dict.fromkeys(mark.requirement for mark in marks)):
        message = f"{cause} Use one name throughout, or define both. See {listing(keys)}."
        yield Finding("inconsistent_name", keys, message, elements, marks=marks)
