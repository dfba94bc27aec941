"""Requirements that say the same twice, or that cannot be verified as they are worded."""

import re
from collections import defaultdict
from collections.abc import Iterator

from reqloom.findings.vocabulary import content_words, listed
from reqloom.model import Finding, Mark, Requirement, SystemModel

_VAGUE = re.compile(rf"(?<![\w-])({'|'.join(sorted(listed('vague'), reverse=True))})(?![\w-])")
_UNFINISHED = re.compile(rf"\b({'|'.join(sorted(listed('unfinished')))})\b")
_ONLY_A_TITLE = re.compile(r"(?:(?!shall|must|will)[\w/&'-]+ ){1,6}[–—-]")


def duplicate_requirements(model: SystemModel) -> Iterator[Finding]:
    by_words: dict[tuple[object, ...], list[str]] = defaultdict(list)
    by_id: dict[str, list[str]] = defaultdict(list)
    for requirement in model.specification.requirements:
        if not requirement.step:
            by_words[_parent(model, requirement), *content_words(requirement.text)].append(
                requirement.key
            )
        if requirement.id:
            by_id[requirement.id].append(requirement.key)
    for keys in by_words.values():
        if len(keys) > 1:
            message = f"{_listing(keys)} say the same. Keep one, or say how their cases differ."
            yield Finding("duplicate_requirement", tuple(keys), message)
    for id, keys in by_id.items():
        if len(keys) > 1:
            message = f"The ID {id} is used {len(keys)} times. Give each requirement its own."
            yield Finding("duplicate_requirement", tuple(keys), message)


def _parent(model: SystemModel, requirement: Requirement) -> str:
    """The same words under two parent requirements, or two ID prefixes, are about two things."""
    parent = requirement.key.rpartition(".")[0]
    return parent if parent in model.specification.by_key else re.split(r"\d", requirement.key)[0]


def _listing(keys: list[str]) -> str:
    shown = keys if len(keys) <= 5 else [*keys[:4], f"{len(keys) - 4} more"]
    return f"{', '.join(shown[:-1])} and {shown[-1]}"


def vague_requirements(model: SystemModel) -> Iterator[Finding]:
    for requirement in model.specification.requirements:
        key, text = requirement.key, requirement.text
        if gap := _UNFINISHED.search(text):
            yield Finding("vague_requirement", (key,), f"{key} still holds a {gap[0]}. Fill it in.")
        elif _ONLY_A_TITLE.fullmatch(text):
            yield Finding("vague_requirement", (key,), f"{key} has a title but no text. Write it.")
        elif words := list(dict.fromkeys(_VAGUE.findall(text))):
            quoted = " and ".join(f'"{word}"' for word in words)
            message = f"No test can verify {quoted} in {key}. Give a figure or a closed list."
            marks = tuple(Mark(key, *word.span()) for word in _VAGUE.finditer(text))
            group = "Words that no test can verify"
            yield Finding("vague_requirement", (key,), message, marks=marks, group=group)
