"""The embedded model or the user's servers, as one thing to ask."""

import threading
import time
from collections.abc import Sequence

from reqloom.errors import InputError, ToolError
from reqloom.llm.address import is_local, server_urls
from reqloom.llm.connection import BusyError, UnreachableError
from reqloom.llm.dialects import DIALECTS
from reqloom.llm.embedded import EmbeddedServer
from reqloom.llm.messages import Message, Reply, Request
from reqloom.llm.patience import Patience
from reqloom.llm.pool import RESTS, Pool, no_server_left
from reqloom.llm.server import NamedServer, Offer, Server
from reqloom.progress import log
from reqloom.settings import Settings


class Backend:
    def __init__(self, settings: Settings) -> None:
        self._urls = server_urls(settings)
        if self._urls and settings.adapter:
            hint = "Load the adapter in the server, and give its name there with --model."
            raise InputError("--adapter applies only to the embedded model", hint=hint)
        self._servers: list[Server] = [NamedServer(url, settings) for url in self._urls]
        self._servers = self._servers or [EmbeddedServer(settings)]
        self._pool = Pool(self._servers, settings.concurrency)
        self._offer: Offer | None = None
        self._lock = threading.Lock()
        self.concurrency = settings.concurrency * len(self._servers)

    def takes_grammar(self) -> bool:
        return not self._urls or DIALECTS[self.offer().api].takes_grammar

    def identity(self) -> str:
        return self.offer().identity

    def describe(self) -> str:
        offer = self.offer()
        return (
            f"{offer.model} on {', '.join(self._urls)} ({offer.api})" if self._urls else offer.model
        )

    def offer(self) -> Offer:
        with self._lock:
            self._offer = self._offer or (
                self._survey() if self._urls else self._servers[0].offer()
            )
            return self._offer

    def prepare(self, prefix: Sequence[Message], requests: int) -> None:
        for server in self._servers:
            server.prepare(prefix, requests)

    def ask(self, request: Request) -> Reply:
        return self._pool.ask(request)

    def close(self) -> None:
        for server in self._servers:
            server.close()

    def _survey(self) -> Offer:
        """What the servers that answer now are serving. The others may still join later."""
        for url in self._urls:
            if not is_local(url):
                unencrypted = ", unencrypted" if url.startswith("http:") else ""
                log.warning("Requirement text is sent to %s%s", url, unencrypted)
        offers, faults = self._wait_for_an_offer()
        for fault in faults:
            log.warning("Going on with the other servers: %s", fault.title)
        if len({DIALECTS[offer.api].takes_grammar for offer in offers}) > 1:
            cause = f"They are {' and '.join(sorted({offer.api for offer in offers}))}."
            raise InputError("only some of the servers take a grammar", cause, "Name one kind.")
        identities = sorted({offer.identity for offer in offers})
        if len(identities) > 1:
            log.warning("The servers differ in their models, so results depend on which answers")
        return Offer(offers[0].api, offers[0].model, " + ".join(identities))

    def _wait_for_an_offer(self) -> tuple[list[Offer], list[ToolError]]:
        patience, rests = Patience(), list(RESTS[:2])
        while True:
            offers, faults = self._ask_each_for_its_offer()
            if offers:
                return offers, faults
            if busy := [fault for fault in faults if isinstance(fault, BusyError)]:
                time.sleep(patience.rest_after(min(busy, key=lambda fault: fault.rest)))
            elif rests and any(isinstance(fault, UnreachableError) for fault in faults):
                time.sleep(rests.pop(0))
            else:
                raise no_server_left(faults)

    def _ask_each_for_its_offer(self) -> tuple[list[Offer], list[ToolError]]:
        offers, faults = [], []
        for server in self._servers:
            try:
                offers.append(server.offer())
            except ToolError as error:
                faults.append(error)
        return offers, faults
