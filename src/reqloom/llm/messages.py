"""What is asked of a language model, and what comes back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from reqloom.errors import ToolError

RAISE_THE_CONTEXT = "Shorten the text, or raise the context: REQLOOM_CONTEXT, or the server's own."


@dataclass(frozen=True)
class Message:
    role: str
    content: str


@dataclass(frozen=True)
class Sampling:
    max_tokens: int
    temperature: float = 0
    top_p: float = 1
    top_k: int = 0
    repeat_penalty: float = 1
    seed: int = 0


@dataclass(frozen=True)
class Request:
    messages: Sequence[Message]
    sampling: Sampling
    grammar: str | None = None
    """GBNF that the reply must follow."""
    schema: str | None = None
    """A JSON schema, as text, used only where the server takes no grammar or none is given.

    Its root must be an object: OpenAI-style servers refuse any other.
    """
    is_readable: Callable[["Reply"], bool] = lambda _: True
    """Whether a reply is in the form that was asked for. Any other fails, and is not kept."""


@dataclass(frozen=True)
class Reply:
    text: str
    cut_short: bool
    """The reply was stopped by `max_tokens` or by the end of the context."""
    constraint: Literal["grammar", "schema"] | None
    prompt_tokens: int
    reply_tokens: int
    seconds: float


class InputTooLongError(ToolError):
    """The request does not fit the model's context. Nothing is ever truncated to make it fit."""


class BackendError(ToolError):
    """The model or server cannot answer any request, as opposed to one request having failed."""
