"""The embedded model: llama.cpp in a child process, started when the first request needs it."""

import hashlib
import threading
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from reqloom.errors import ToolError
from reqloom.files import unwritable
from reqloom.llm.connection import Connection
from reqloom.llm.messages import BackendError, Message, Reply, Request, Sampling
from reqloom.llm.models import fingerprint, model_identity
from reqloom.llm.process import ModelProcess
from reqloom.llm.server import Offer, chat
from reqloom.progress import log
from reqloom.settings import Settings
from reqloom.toolbox import text_folder

RESTARTS = 2
CHARACTERS_PER_TOKEN = 3.2
# Replies seldom reach their limit, and one that crowds the others out is simply run again alone.
LIKELY_REPLY_TOKENS = 400
SHORTEST_SAVED_PREFIX = 400
SAVED_PREFIXES = 4


class EmbeddedServer:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lock = threading.Lock()
        self._running: tuple[ModelProcess, Connection] | None = None
        self._deaths = 0
        self._closed = False
        self._offer: Offer | None = None

    def offer(self) -> Offer:
        if not self._offer:
            adapter = self._settings.adapter and fingerprint(self._settings.adapter)
            identity = f"embedded {model_identity(self._settings)} {adapter}"
            self._offer = Offer("llamacpp", self._settings.model, identity)
        return self._offer

    def prepare(self, prefix: Sequence[Message], requests: int) -> None:
        connection = self._connection()
        if sum(len(message.content) for message in prefix) >= SHORTEST_SAVED_PREFIX:
            # Only a shortcut: without it each slot reads the prefix for itself.
            with suppress(ToolError, OSError):
                self._load_prefix(connection, prefix, min(requests, self._settings.concurrency))

    def share_of_context(self, request: Request) -> float:
        prompt = sum(
            len(message.content) / CHARACTERS_PER_TOKEN + 5 for message in request.messages
        )
        reply = min(request.sampling.max_tokens, LIKELY_REPLY_TOKENS)
        return (prompt + reply) / self._settings.context

    def ask(self, request: Request) -> Reply:
        return chat(self._connection(), self.offer(), request, self._settings.context)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._stop()

    def _stop(self) -> None:
        if self._running:
            process, connection = self._running
            self._running = None
            process.stop()
            connection.close()

    def _connection(self) -> Connection:
        with self._lock:
            if self._closed:
                raise BackendError("the language model has been closed")
            if self._running and not self._running[0].is_running():
                if self._deaths == RESTARTS:
                    hint = "Free some memory, or lower REQLOOM_CONTEXT. The next run will resume."
                    cause = self._running[0].last_words()
                    raise BackendError("the language model keeps stopping", cause, hint)
                self._deaths += 1
                self._stop()
                log.warning("The language model stopped, and is being started again")
            if not self._running:
                process = ModelProcess(self._settings, self._prefixes())
                self._running = (
                    process,
                    Connection(process.url, process.key, self._settings.timeout),
                )
            return self._running[1]

    def _prefixes(self) -> Path:
        try:
            return text_folder(self._settings, "prefixes")
        except OSError as error:
            raise unwritable(self._settings.text_cache or self._settings.cache, error) from error

    def _load_prefix(self, connection: Connection, prefix: Sequence[Message], slots: int) -> None:
        """Read the prefix once, ever, and copy the model's state after it into each slot."""
        name = hashlib.sha256(repr((self.offer(), list(prefix))).encode()).hexdigest()[:32]
        file = self._prefixes() / name
        if not file.exists():
            self._save_prefix(connection, prefix, file)
        try:
            for slot in range(slots):
                connection.call(f"/slots/{slot}?action=restore", {"filename": name})
        except ToolError:
            file.unlink()
        else:
            file.touch()

    def _save_prefix(self, connection: Connection, prefix: Sequence[Message], file: Path) -> None:
        request = Request([*prefix, Message("user", "")], Sampling(max_tokens=1))
        chat(connection, self.offer(), request, self._settings.context, id_slot=0)
        part = file.with_name(uuid.uuid4().hex)
        try:
            connection.call("/slots/0?action=save", {"filename": part.name})
            part.replace(file)
        finally:
            part.unlink(missing_ok=True)
        by_age = sorted(file.parent.iterdir(), key=lambda saved: (saved.stat().st_mtime, saved))
        for old in by_age[:-SAVED_PREFIXES]:
            old.unlink()
