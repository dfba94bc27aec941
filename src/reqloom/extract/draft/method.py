"""What to draft, how, and what came of it."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from reqloom.errors import ToolError
from reqloom.extract.draft.corpus import Pair, load_pairs
from reqloom.extract.draft.prompt import Template, load_template
from reqloom.llm import Message, Reply, Sampling
from reqloom.model import Diagram, DiagramType, Place, Requirement
from reqloom.plantuml.check import Fault

PAPER_SAMPLING = Sampling(
    max_tokens=1200, temperature=0.08, top_p=0.92, top_k=20, repeat_penalty=1.06
)


@dataclass(frozen=True, kw_only=True)
class Method:
    """The paper's parts, then our additions. Each can be switched off alone."""

    template: Template = field(default_factory=load_template)
    examples: tuple[Pair, ...] = field(default_factory=load_pairs)
    """What retrieval chooses from. Without any, the prompt has no example."""
    sampling: Sampling = PAPER_SAMPLING
    retries: int = 3

    worked_example: bool = True
    """Show the example with its description, as an earlier turn."""
    constrained: bool = True
    """Decode under a grammar or, where the server takes none, a JSON schema."""
    repair: bool = True
    """Read the reply, align it with the text, mend it, and write it afresh."""
    strict: bool = True
    """Regenerate for our checker's faults, loops and cut replies, not only for PlantUML's."""
    unsupported: Literal["flag", "drop"] = "flag"

    def as_published(self) -> Self:
        return replace(self, worked_example=False, constrained=False, repair=False, strict=False)


@dataclass(frozen=True)
class Job:
    type: DiagramType
    text: str
    passages: tuple[Requirement, ...] = ()
    """The text as evidence points into it. Without them, it is one passage."""
    name: str = ""

    @property
    def sources(self) -> tuple[Requirement, ...]:
        return self.passages or (Requirement("R1", None, self.text, Place(self.name)),)


@dataclass(frozen=True, kw_only=True)
class Attempt:
    messages: tuple[Message, ...]
    reply: Reply
    """The model's own text."""
    plantuml: str
    """The diagram that this attempt gives."""
    diagram: Diagram
    renders: bool
    faults: tuple[Fault, ...]
    """Why it is not accepted. They go into the next attempt's prompt."""
    repairs: tuple[str, ...] = ()
    """What was removed from the reply."""


@dataclass(frozen=True)
class Outcome:
    job: Job
    example: Pair | None
    attempts: tuple[Attempt, ...] = ()
    error: ToolError | None = None
    """Why the latest request got no reply."""

    @property
    def last(self) -> Attempt | None:
        return self.attempts[-1] if self.attempts else None

    @property
    def valid(self) -> bool:
        return self.last is not None and not self.last.faults
