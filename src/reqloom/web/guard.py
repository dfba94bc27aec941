"""Who may talk to the review application: this machine's browser, holding this run's token."""

import secrets
from dataclasses import dataclass

from flask import Request, Response

LOOPBACK = "127.0.0.1"
TOKEN_HEADER = "X-Reqloom-Token"
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Guard:
    port: int
    token: str

    def refusal(self, request: Request) -> str | None:
        # A foreign Host is a name that some site has pointed at this machine.
        host = request.headers.get("Host", "").lower()
        if host not in (f"{LOOPBACK}:{self.port}", f"localhost:{self.port}"):
            return "This server answers only to its loopback address."
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return "This server answers only to its own pages."
        # Not a cookie: browsers would send that to every other port of this machine too.
        in_address = request.args.get("token", "") if request.method == "GET" else ""
        offered = request.headers.get(TOKEN_HEADER, in_address)
        if not secrets.compare_digest(offered.encode(), self.token.encode()):
            return "Open the whole address that `reqloom review` printed. It changes on every run."
        return None


def protect(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response
