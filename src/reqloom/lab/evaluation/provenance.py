"""Everything that decides a result, as it is recorded beside that result."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

from reqloom.extract.draft import Method, Pair
from reqloom.lab.corpus.splitting import Split
from reqloom.settings import Settings


def provenance(split: Split, method: Method, settings: Settings) -> dict[str, object]:
    switches = {name: value for name, value in vars(method).items() if name != "examples"}
    return {
        "reqloom": version("reqloom"),
        "model": settings.model,
        "runtime": "server" if settings.servers else f"xllamacpp {version('xllamacpp')}",
        "adapter": settings.adapter and _adapter(settings.adapter),
        "train": _part(split.train),
        "test": _part(split.test),
        **switches,
        "template": asdict(method.template),
        "sampling": asdict(method.sampling),
    }


def _adapter(path: Path) -> dict[str, str]:
    weights = path / "adapter_model.safetensors" if path.is_dir() else path
    return {"name": path.name, "sha256": hashlib.sha256(weights.read_bytes()).hexdigest()}


def _part(pairs: Sequence[Pair]) -> dict[str, object]:
    content = repr([(pair.type.value, pair.text, pair.plantuml) for pair in pairs])
    return {"pairs": len(pairs), "sha256": hashlib.sha256(content.encode()).hexdigest()}
