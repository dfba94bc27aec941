"""One server that answers chat requests: which kind it is, which model it serves, and asking it."""

import re
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from reqloom.llm.address import is_cloud_name, require_cloud_consent
from reqloom.llm.connection import Connection, NotFoundError, RefusedError, StumbleError
from reqloom.llm.dialects import DIALECTS
from reqloom.llm.messages import (
    RAISE_THE_CONTEXT,
    BackendError,
    InputTooLongError,
    Message,
    Reply,
    Request,
)
from reqloom.progress import log
from reqloom.settings import Settings
from reqloom.toolbox.profiles import profiles

SECONDS_TO_INTRODUCE_ITSELF = 20
# What reading an answer raises when it has another form than expected.
MISSHAPEN = (LookupError, TypeError, ValueError, AttributeError)


@dataclass(frozen=True)
class Offer:
    """What a server turned out to be."""

    api: str
    model: str
    identity: str
    """Equal for two servers whose replies can stand in for each other."""


class Server(Protocol):
    def offer(self) -> Offer: ...

    def prepare(self, prefix: Sequence[Message], requests: int) -> None:
        """Get ready for this many requests that all start with these messages."""

    def share_of_context(self, request: Request) -> float:
        """How much of the server, from 0 to 1, the request is likely to fill."""

    def ask(self, request: Request) -> Reply: ...

    def close(self) -> None: ...


def chat(
    connection: Connection, offer: Offer, request: Request, context: int, **extra: Any
) -> Reply:
    dialect = DIALECTS[offer.api]
    constraint = dialect.constraint(request)
    body = {"model": offer.model, **dialect.write(request, constraint, context), **extra}
    started = time.monotonic()
    answer = connection.call(dialect.path, body)
    try:
        return dialect.read(answer, constraint, time.monotonic() - started)
    except MISSHAPEN:
        raise StumbleError(f"the server {connection.url} did not answer with a reply") from None


class NamedServer:
    """The user's own Ollama, vLLM, llama.cpp or other OpenAI-compatible server."""

    def __init__(self, url: str, settings: Settings) -> None:
        key = settings.api_key.get_secret_value().strip() if settings.api_key else ""
        self._connection = Connection(url, key, settings.timeout)
        self._settings = settings
        self._offer: Offer | None = None
        self._lock = threading.Lock()

    def offer(self) -> Offer:
        with self._lock:
            try:
                self._offer = self._offer or self._introduce()
            except (*MISSHAPEN, StumbleError, NotFoundError, RefusedError):
                title = f"{self._connection.url} does not answer as a language model server"
                hint = "Check the port. Ollama's is 11434, and vLLM's is 8000."
                raise BackendError(title, "It gave no list of models.", hint) from None
            return self._offer

    def prepare(self, prefix: Sequence[Message], requests: int) -> None:
        """These servers manage their own prompt caches."""

    def share_of_context(self, request: Request) -> float:
        return 0

    def ask(self, request: Request) -> Reply:
        offer, context = self.offer(), self._settings.context
        reply = chat(self._connection, offer, request, context)
        # An Ollama too old to know `truncate` cuts the prompt to exactly the context.
        if offer.api == "ollama" and reply.prompt_tokens == context:
            cause = f"It filled all {context:,} tokens of the context."
            raise InputTooLongError("the server cut the prompt", cause, RAISE_THE_CONTEXT)
        return reply

    def close(self) -> None:
        self._connection.close()

    def _get(self, path: str) -> Any:
        timeout = min(self._settings.timeout, SECONDS_TO_INTRODUCE_ITSELF)
        return self._connection.call(path, timeout=timeout)

    def _introduce(self) -> Offer:
        api: str = self._settings.api
        listed = [] if api == "ollama" else self._get("/v1/models")["data"] or []
        if api == "auto":
            owners = {entry.get("owned_by") for entry in listed} & {"llamacpp", "vllm"}
            api = min(owners) if owners else "ollama" if self._is_ollama() else "openai"
        if api == "ollama":
            return self._ollama_offer()
        if api == "openai":
            log.warning("%s takes no grammar, top-k or repetition penalty", self._connection.url)
        model = self._choose([entry["id"] for entry in listed], any_name=api == "llamacpp")
        size = next((e.get("meta") or {} for e in listed if e["id"] == model), {}).get("size", "")
        # llama.cpp names a model by its path, which differs between machines.
        name = re.split(r"[/\\]", model)[-1] if api == "llamacpp" else model
        return Offer(api, model, f"{api} {name} {size}")

    def _is_ollama(self) -> bool:
        try:
            return "version" in self._get("/api/version") and "models" in self._get("/api/tags")
        except (BackendError, StumbleError, RefusedError):
            return False

    def _ollama_offer(self) -> Offer:
        models = {entry["name"]: entry for entry in self._get("/api/tags")["models"]}
        model = self._choose(list(models), any_name=False)
        if is_cloud_name(model) or models[model].get("remote_host"):
            require_cloud_consent(model, self._settings)
        return Offer("ollama", model, f"ollama {models[model].get('digest', model)}")

    def _choose(self, names: Sequence[str], any_name: bool) -> str:
        wanted = self._settings.model
        profile = profiles().get(wanted)
        spellings = [wanted, f"{wanted}:latest", *([profile.repository] if profile else [])]
        for name in names:
            if name.casefold() in map(str.casefold, spellings):
                return name
        if len(names) == 1 and (profile or any_name):
            log.info("Using %s on %s", names[0], self._connection.url)
            return names[0]
        raise BackendError(
            f"the server {self._connection.url} has no model named {wanted}",
            f"It has: {', '.join(names) or 'none'}.",
            "Name one with --model.",
        )
