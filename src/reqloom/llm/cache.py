"""Replies on disk, one small file each, so that runs can share them and a crash loses none."""

import hashlib
import json
import os
import tempfile
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from pydantic import TypeAdapter

from reqloom.files import reason
from reqloom.llm.messages import Reply, Request
from reqloom.progress import log
from reqloom.settings import Settings
from reqloom.toolbox.cache import text_folder, text_root

FORMAT = 1
FOLDER = "replies"
_REPLY = TypeAdapter(Reply)


def key_of(model_identity: str, request: Request) -> str:
    messages = [(message.role, message.content) for message in request.messages]
    sampling = {name: float(value) for name, value in asdict(request.sampling).items()}
    parts = [FORMAT, model_identity, messages, sampling, request.grammar, request.schema]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


class ReplyCache:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._warned = False

    def get(self, key: str) -> Reply | None:
        """None for an entry that is absent or damaged, which is then simply asked for again."""
        with suppress(OSError, ValueError):
            checksum, body = self._file(key).read_bytes().split(b"\n", 1)
            if checksum == _checksum(key, body):
                return _REPLY.validate_python(json.loads(body))
        return None

    def put(self, key: str, reply: Reply) -> None:
        body = json.dumps(asdict(reply)).encode()
        try:
            handle, part = tempfile.mkstemp(".part", dir=text_folder(self._settings, FOLDER))
            try:
                with os.fdopen(handle, "wb") as file:
                    file.write(_checksum(key, body) + b"\n" + body)
                Path(part).replace(self._file(key))
            finally:
                Path(part).unlink(missing_ok=True)
        except OSError as error:
            if not self._warned:
                self._warned = True
                log.warning("Replies cannot be kept for the next run: %s", reason(error))

    def _file(self, key: str) -> Path:
        return text_root(self._settings) / FOLDER / key


def _checksum(key: str, body: bytes) -> bytes:
    return hashlib.sha256(key.encode() + body).hexdigest()[:16].encode()
