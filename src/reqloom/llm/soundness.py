"""Replies that arrive as a success, but answer nothing or only part of what was sent."""

import re

from reqloom.errors import ToolError
from reqloom.llm.messages import RAISE_THE_CONTEXT, InputTooLongError, Reply, Request

# Tokenizers cut at least between words, and around punctuation that leads into no word.
PIECE = re.compile(r"\w+|[^\w\s]+(?!\w)")
LEAST_TOKENS_PER_PIECE = 0.9


def fault_of(request: Request, reply: Reply) -> ToolError | None:
    sent = sum(len(PIECE.findall(message.content)) for message in request.messages)
    # A count of 0 is a server that gives none. Tokens from a server's prompt cache are counted.
    if 0 < reply.prompt_tokens < sent * LEAST_TOKENS_PER_PIECE:
        cause = f"It read {reply.prompt_tokens:,} tokens, of about {sent:,} or more."
        return InputTooLongError("the server cut the prompt", cause, RAISE_THE_CONTEXT)
    if not reply.text.strip():
        return ToolError(
            "the model's reply was empty",
            "A thinking model can spend its whole reply on thoughts.",
            "Turn thinking off in the server, or name an instruct model with --model.",
        )
    if not request.is_readable(reply):
        return ToolError(
            "the model's reply was not in the form that was asked for",
            "The server may be ignoring the grammar or the JSON schema.",
            "Update the server, or name its kind in REQLOOM_API.",
        )
    return None
