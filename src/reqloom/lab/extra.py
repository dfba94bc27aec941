"""The packages that only the lab needs are an optional extra."""

from importlib.util import find_spec

from reqloom.errors import ToolError

TRAINING = ("torch", "transformers", "peft", "accelerate", "bitsandbytes", "matplotlib")


def require_lab(*packages: str) -> None:
    """Refuse before any work is done, not at the import that follows an hour of it."""
    if missing := [name for name in packages or TRAINING if find_spec(name) is None]:
        raise ToolError(
            "this command needs the lab extra",
            f"Not installed: {', '.join(missing)}.",
            'In a checkout of Reqloom, run: pip install ".[lab]"',
        )
