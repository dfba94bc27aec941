"""A web server on loopback whose answers a test scripts, and which records what it was asked."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Seen:
    method: str
    path: str
    headers: dict
    body: object


@dataclass
class Site:
    url: str
    seen: list = field(default_factory=list)


@contextmanager
def serving(answer, tls=None):
    """`answer(seen)` gives a status, then bytes or JSON, then optionally headers."""

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            seen = Seen(self.command, self.path, dict(self.headers), data and json.loads(data))
            site.seen.append(seen)
            status, body, *headers = answer(seen)
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            with suppress(OSError):
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **dict(*headers)}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(b"" if self.command == "HEAD" else body)

        do_GET = do_HEAD = do_POST = respond  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        site = Site(f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()


def files(contents):
    """An answer that serves these paths."""
    return lambda seen: (200, contents[seen.path]) if seen.path in contents else (404, b"")
