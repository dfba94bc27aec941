"""Each kind of server's spelling of the same request, so that every setting really applies."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from reqloom.llm.messages import Reply, Request

Json = dict[str, Any]
Constraint = Literal["grammar", "schema"] | None

# A chat template's own markers, such as <|im_end|>, would end the message that quotes them.
CONTROL_TOKEN = re.compile(r"<(?=\|\w+\|>)")
NO_THINKING = {"chat_template_kwargs": {"enable_thinking": False}}
# A server with no reasoning parser leaves thoughts in the reply. The template may have opened them.
THOUGHTS = re.compile(r"\A(.*?</think>\s*|\s*<think>.*)", re.DOTALL)


@dataclass(frozen=True)
class Dialect:
    path: str
    takes_grammar: bool
    write: Callable[[Request, Constraint, int], Json]
    """A request's body, given the constraint in use and the size of the context."""
    read: Callable[[Json, Constraint, float], Reply]

    def constraint(self, request: Request) -> Constraint:
        if request.grammar and self.takes_grammar:
            return "grammar"
        return "schema" if request.schema else None


def _messages(request: Request) -> list[Json]:
    return [
        {"role": message.role, "content": CONTROL_TOKEN.sub("< ", message.content)}
        for message in request.messages
    ]


def _openai(request: Request, constraint: Constraint, context: int) -> Json:
    sampling = request.sampling
    body = {
        "messages": _messages(request),
        "max_tokens": sampling.max_tokens,
        "temperature": sampling.temperature,
        "top_p": sampling.top_p,
        "seed": sampling.seed,
    }
    if constraint == "schema":
        schema = {"name": "reply", "schema": json.loads(request.schema or "")}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    return body


def _llamacpp(request: Request, constraint: Constraint, context: int) -> Json:
    return {
        **_openai(request, constraint, context),
        **NO_THINKING,
        **({"grammar": request.grammar} if constraint == "grammar" else {}),
        "top_k": request.sampling.top_k,
        "repeat_penalty": request.sampling.repeat_penalty,
        "min_p": 0,
        "cache_prompt": True,
    }


def _vllm(request: Request, constraint: Constraint, context: int) -> Json:
    return {
        **_openai(request, constraint, context),
        **NO_THINKING,
        **({"structured_outputs": {"grammar": request.grammar}} if constraint == "grammar" else {}),
        "top_k": request.sampling.top_k or -1,
        "repetition_penalty": request.sampling.repeat_penalty,
        "min_p": 0,
    }


def _ollama(request: Request, constraint: Constraint, context: int) -> Json:
    sampling = request.sampling
    return {
        "messages": _messages(request),
        **({"format": json.loads(request.schema or "")} if constraint == "schema" else {}),
        "stream": False,
        "think": False,
        "truncate": False,
        "shift": False,
        "options": {
            "num_predict": sampling.max_tokens,
            "num_ctx": context,
            "temperature": sampling.temperature,
            "top_p": sampling.top_p,
            "top_k": sampling.top_k,
            "min_p": 0,
            "repeat_penalty": sampling.repeat_penalty,
            "seed": sampling.seed,
        },
    }


def _without_thoughts(content: str | None) -> str:
    return THOUGHTS.sub("", content or "")


def _read_openai(answer: Json, constraint: Constraint, seconds: float) -> Reply:
    choice, usage = answer["choices"][0], answer.get("usage") or {}
    text, cut_short = choice["message"]["content"], choice.get("finish_reason") == "length"
    counts = int(usage.get("prompt_tokens", 0)), int(usage.get("completion_tokens", 0))
    return Reply(_without_thoughts(text), cut_short, constraint, *counts, seconds)


def _read_ollama(answer: Json, constraint: Constraint, seconds: float) -> Reply:
    text, cut_short = answer["message"]["content"], answer.get("done_reason") != "stop"
    counts = int(answer.get("prompt_eval_count", 0)), int(answer.get("eval_count", 0))
    return Reply(_without_thoughts(text), cut_short, constraint, *counts, seconds)


DIALECTS: Mapping[str, Dialect] = {
    "llamacpp": Dialect("/v1/chat/completions", True, _llamacpp, _read_openai),
    "vllm": Dialect("/v1/chat/completions", True, _vllm, _read_openai),
    "openai": Dialect("/v1/chat/completions", False, _openai, _read_openai),
    # Ollama's /v1 ignores top_k, the penalty and the context size, and truncates silently.
    "ollama": Dialect("/api/chat", False, _ollama, _read_ollama),
}
