"""Language models behind one interface: embedded, or on the user's own servers."""

from reqloom.llm.language_model import LanguageModel
from reqloom.llm.messages import BackendError, InputTooLongError, Message, Reply, Request, Sampling

__all__ = [
    "BackendError",
    "InputTooLongError",
    "LanguageModel",
    "Message",
    "Reply",
    "Request",
    "Sampling",
]
