"""Server addresses as users type them, and the guard that keeps text on this machine."""

import ipaddress
import re

import httpx

from reqloom.errors import InputError
from reqloom.settings import Settings

API_PATH = re.compile(r"(/v1(/chat/completions|/models)?|/api(/chat|/generate)?)?/*$")
OPT_IN = "If that is what you want, add --allow-remote."


def server_urls(settings: Settings) -> list[str]:
    """The distinct base addresses. They are judged as written: no name is looked up."""
    urls = list(dict.fromkeys(map(_base_url, settings.servers)))
    for url in urls:
        if not is_local(url) and not settings.allow_remote:
            cause = "Your requirements would be sent to it."
            raise InputError(f"the server {url} is not on this machine", cause, OPT_IN)
    if urls and is_cloud_name(settings.model):
        require_cloud_consent(settings.model, settings)
    return urls


def is_local(url: str) -> bool:
    host = httpx.URL(url).host
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_cloud_name(model: str) -> bool:
    return model.strip().lower().endswith((":cloud", "-cloud"))


def require_cloud_consent(model: str, settings: Settings) -> None:
    if not settings.allow_remote:
        cause = "Ollama would pass your requirements on to a hosted service."
        raise InputError(f"{model} is a cloud model", cause, OPT_IN)


def _base_url(typed: str) -> str:
    typed = typed.strip()
    # The address is not repeated in these messages, since it may hold a secret.
    if "@" in typed or "?" in typed:
        hint = "Give the address alone, and put the key in REQLOOM_API_KEY."
        raise InputError("a server address must not hold a user, password or query", hint=hint)
    try:
        url = httpx.URL(typed if "://" in typed else f"http://{typed}")
        usable = url.scheme in ("http", "https") and url.host and 0 < (url.port or 1) < 65536
    except (httpx.InvalidURL, ValueError):
        usable = False
    if not usable:
        hint = "Write it as http://localhost:11434."
        raise InputError(f"{typed!r} is not a server address", hint=hint)
    # Servers print 0.0.0.0 for "every interface of this machine".
    host = "127.0.0.1" if url.host == "0.0.0.0" else url.host
    return str(url.copy_with(host=host, path=API_PATH.sub("", url.path), fragment=None))
