"""Starts and stops `host.py`, and keeps what it prints away from the user's terminal."""

import json
import os
import re
import secrets
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from pathlib import Path

import psutil

from reqloom.llm.messages import BackendError
from reqloom.llm.models import gguf_adapter, gguf_model
from reqloom.llm.native import native_server
from reqloom.progress import task
from reqloom.settings import Settings

LISTENING = re.compile(r"listening on (http://127\.0\.0\.1:\d+)")


class ModelProcess:
    """llama.cpp's server on a free loopback port, with a key that only we know."""

    def __init__(self, settings: Settings, prefixes: Path, key: str = "") -> None:
        self.key = key or secrets.token_urlsafe(24)
        self.url = ""
        self._settings = settings
        self._output: deque[str] = deque(maxlen=6)
        self._settled = threading.Event()
        self._helpers: list[psutil.Process] = []
        options = json.dumps(self._options(prefixes))
        self._process = subprocess.Popen(
            [sys.executable, "-P", str(Path(__file__).with_name("host.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env=_environment(),
        )
        self._reader = threading.Thread(target=self._read_output, daemon=True)
        self._reader.start()
        try:
            self._wait_until_loaded(options)
        except BaseException:
            self.stop()
            raise

    def is_running(self) -> bool:
        return self._process.poll() is None

    def last_words(self) -> str:
        return "\n".join(self._output)

    def stop(self) -> None:
        with suppress(OSError):
            if self._process.stdin:
                self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(2)
        self._process.kill()
        self._process.wait()
        for helper in self._helpers:
            with suppress(psutil.Error):
                helper.kill()
        self._reader.join(2)

    def _options(self, prefixes: Path) -> dict[str, object]:
        settings = self._settings
        return {
            "model": str(gguf_model(settings)),
            "adapter": settings.adapter and str(gguf_adapter(settings.adapter, settings)),
            "native": str(native_server(settings) or ""),
            "prefixes": f"{prefixes}{os.sep}",
            "context": settings.context,
            "slots": settings.concurrency,
            "threads": settings.threads or _cores(),
            "gpu": settings.gpu,
            "key": self.key,
        }

    def _wait_until_loaded(self, options: str) -> None:
        with task("Loading the language model"), suppress(OSError, psutil.Error):
            print(options, file=self._process.stdin, flush=True)
            # In short waits, because on Windows Ctrl-C does not interrupt a long one.
            for _ in range(int(max(self._settings.timeout, 300) * 5)):
                if self._settled.wait(0.2):
                    break
            self._helpers = psutil.Process(self._process.pid).children(recursive=True)
        if not self.url:
            raise BackendError(
                f"cannot load the model {self._settings.model}",
                self.last_words(),
                f"Check that the memory suffices and that {gguf_model(self._settings)} is whole.\n"
                "--engine fast needs no model.",
            )

    def _read_output(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for line in output:
                if not self.url and (found := LISTENING.search(line)):
                    self.url = found[1]
                    self._settled.set()
                elif re.search(r"error|failed|assert", line, re.IGNORECASE):
                    self._output.append(line.strip()[:200])
        self._settled.set()


def _environment() -> dict[str, str]:
    """Without llama.cpp's own variables, which could open the port or switch on its tools."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("LLAMA_")}
    # By default OpenMP's threads spin so long that any other busy program slows them severalfold.
    return {"GOMP_SPINCOUNT": "1000", **kept}


def _cores() -> int:
    """-1 leaves the choice to llama.cpp, which knows about efficiency cores but not affinity."""
    process = psutil.Process()
    allowed = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else 0
    return allowed if 0 < allowed < (psutil.cpu_count(logical=False) or 0) else -1
