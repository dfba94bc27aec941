"""Requests for the tests, and a scripted server for the faults that real ones rarely show."""

from reqloom.llm import LanguageModel, Message, Request, Sampling
from reqloom.settings import Settings

CAPITAL = "What is the capital of France?"
YES_OR_NO = 'root ::= "yes" | "no"'
COLOUR = (
    '{"type": "object", "properties": {"colour": {"enum": ["red", "blue"]}},'
    ' "required": ["colour"], "additionalProperties": false}'
)


def question(text=CAPITAL, grammar=None, schema=None, max_tokens=10, **sampling):
    return Request([Message("user", text)], Sampling(max_tokens, **sampling), grammar, schema)


def ask_all(requests, folder, **settings):
    with LanguageModel(Settings(**{"model": "tiny", "text_cache": folder, **settings})) as model:
        return model.complete_all(requests, "Asking")


def said(text, prompt_tokens=0):
    choice = {"message": {"content": text}, "finish_reason": "stop"}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": prompt_tokens}}


def echo(seen):
    return said(seen.body["messages"][-1]["content"])


def chat_server(answer=echo, owner="vllm", models=("m",)):
    """An answer for `serving` that lists its models, and leaves chat requests to `answer`."""

    def route(seen):
        if seen.path == "/v1/models":
            return 200, {"data": [{"id": name, "owned_by": owner} for name in models]}
        return answer(seen) if seen.method == "POST" else (404, b"")

    return route


def posts(site):
    return [seen for seen in site.seen if seen.method == "POST"]
