"""What the review asks, and what each answer would do."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from reqloom.model import Mark

Request = Mapping[str, object]
"""A correction in the file's form, but with IDs and character ranges."""


class Stage(StrEnum):
    """From the top down: each rests on those before it."""

    READING = "The reading"
    STRUCTURE = "Names and parts"
    INTERFACES = "Interfaces"
    BEHAVIOUR = "Modes and limits"
    REST = "The rest"


class Topic(StrEnum):
    CHANGED = "changed"
    READING = "reading"
    FINDING = "finding"
    SYNONYMS = "synonyms"
    THING = "thing"
    MISSED = "missed"
    PLACE = "place"
    EXCHANGES = "exchanges"
    RECORD = "record"


@dataclass(frozen=True, slots=True)
class Heading:
    """What the questions of one sheet have in common."""

    stage: Stage
    topic: Topic
    text: str
    presumed: bool | None = None
    """The answer that leaves the model as it is. None where each needs its own."""


@dataclass(frozen=True, slots=True)
class Answer:
    label: str
    requests: tuple[Request, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    id: str
    heading: Heading
    weight: float
    """The chance that the model is wrong here, times the number of things that rest on it."""
    text: str = ""
    detail: str = ""
    items: tuple[str, ...] = ()
    """The IDs of what it is about, the main one first."""
    marks: tuple[Mark, ...] = ()
    """The words that it is about, where they are no item's evidence."""
    quotes: tuple[tuple[str, str], ...] = ()
    """Text that is in no passage, each after its place."""
    yes: Answer | None = None
    no: Answer | None = None
    others: tuple[Answer, ...] = ()
    like: str = ""
    """The phrase that it shares with those that the same answer probably settles."""

    def answer(self, yes: bool) -> Answer | None:
        """The plain question of a record has the plain answers."""
        if self.heading.topic is not Topic.RECORD:
            return self.yes if yes else self.no
        return (
            Answer("Accept", (accepting(self.id),))
            if yes
            else Answer("Reject", (deleting(self.id),))
        )


@dataclass(frozen=True, slots=True)
class Sheet:
    """A few questions that are read together. One key gives the presumed answer to all."""

    heading: Heading
    questions: tuple[Question, ...]


def accepting(*ids: str) -> Request:
    return {"accept": [{"id": id} for id in ids]}


def deleting(id: str) -> Request:
    return {"delete": [{"id": id}]}


def closing(topic: Topic, *about: str) -> Request:
    return {"close": topic.value, "about": list(about)}


def moving(part: str, whole: str | None) -> Request:
    return {"move": {"id": part}, "under": {"id": whole} if whole else {}}


def merging(source: str, target: str) -> Request:
    return {"merge": {"id": source}, "into": {"id": target}}


def flowing(source: str, target: str) -> Request:
    return {"relate": "item_flow", "source": {"id": source}, "target": {"id": target}}
