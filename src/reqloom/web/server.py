"""Running the review application on loopback."""

import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from waitress import wasyncore
from waitress.server import create_server

from reqloom.errors import InputError
from reqloom.files import reason
from reqloom.settings import Settings, load_settings
from reqloom.web.desk import Desk
from reqloom.web.guard import LOOPBACK, Guard
from reqloom.web.routes import application

THREADS = 8


class ReviewServer:
    """Serves from entry to exit. On exit, the output folder is brought up to date."""

    def __init__(
        self,
        folder: Path | None = None,
        *,
        port: int = 0,
        projects: Path = Path(),
        settings: Settings | None = None,
    ) -> None:
        self._desk = Desk(folder, projects, settings or load_settings())
        try:
            listener = socket.create_server((LOOPBACK, port))
        except (OSError, OverflowError) as error:
            self._desk.close()
            cause = reason(error) if isinstance(error, OSError) else "There is no such port."
            hint = "Leave out --port, and a free one is chosen."
            raise InputError(f"cannot listen on port {port}", cause, hint) from error
        guard = Guard(listener.getsockname()[1], secrets.token_urlsafe(24))
        self.url = f"http://{LOOPBACK}:{guard.port}/?token={guard.token}"
        self._channels: dict[int, Any] = {}
        self._server = create_server(
            application(self._desk, guard), self._channels, sockets=[listener], threads=THREADS
        )
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._stopping.set()
        self._thread.join()
        self._desk.close()

    def wait(self) -> None:
        """Until Ctrl-C. Windows interrupts only a wait that has a timeout."""
        with suppress(KeyboardInterrupt):
            while self._thread.is_alive():
                self._thread.join(0.5)

    def _serve(self) -> None:
        # waitress's own run() can be ended only by a signal to the main thread.
        while not self._stopping.is_set():
            wasyncore.loop(timeout=0.2, map=self._channels, count=1)
        self._server.task_dispatcher.shutdown()
        wasyncore.close_all(self._channels)


def review(
    folder: Path | None = None,
    *,
    port: int = 0,
    browser: bool = True,
    settings: Settings | None = None,
    announce: Callable[[str], None] = print,
) -> None:
    """Review an output folder until Ctrl-C. With no folder, a start page takes a document."""
    with ReviewServer(folder, port=port, settings=settings) as server:
        announce(server.url)
        if browser:
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.wait()
