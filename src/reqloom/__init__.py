"""Turn a requirements document into one traced system model, on your own machine.

The names here are the whole public API: one function for each command, and what they take.
Each is imported on first use, so that the command line starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reqloom.commands.check import check
    from reqloom.commands.clear import clear
    from reqloom.commands.demo import run_demo
    from reqloom.commands.diff import diff
    from reqloom.commands.doctor import doctor
    from reqloom.commands.draw import draw
    from reqloom.commands.export import export_model
    from reqloom.commands.glossary import glossary
    from reqloom.commands.model import build_model
    from reqloom.commands.read import read
    from reqloom.commands.setup import bundle, setup
    from reqloom.errors import InputError, ReqloomError, ToolError
    from reqloom.lab.predict import predict
    from reqloom.model import DiagramType
    from reqloom.readers import ReadOptions
    from reqloom.settings import Settings, load_settings
    from reqloom.store.model_file import load_model
    from reqloom.web import review

__all__ = [
    "DiagramType",
    "InputError",
    "ReadOptions",
    "ReqloomError",
    "Settings",
    "ToolError",
    "build_model",
    "bundle",
    "check",
    "clear",
    "diff",
    "doctor",
    "draw",
    "export_model",
    "glossary",
    "load_model",
    "load_settings",
    "predict",
    "read",
    "review",
    "run_demo",
    "setup",
]

_HOMES = {
    **{
        name: f"commands.{name}"
        for name in ("check", "clear", "diff", "doctor", "draw", "glossary", "read", "setup")
    },
    **dict.fromkeys(("InputError", "ReqloomError", "ToolError"), "errors"),
    **dict.fromkeys(("Settings", "load_settings"), "settings"),
    "DiagramType": "model",
    "ReadOptions": "readers",
    "build_model": "commands.model",
    "bundle": "commands.setup",
    "export_model": "commands.export",
    "load_model": "store.model_file",
    "predict": "lab.predict",
    "review": "web",
    "run_demo": "commands.demo",
}

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'reqloom' has no attribute {name!r}")
        return getattr(import_module(f"reqloom.{_HOMES[name]}"), name)
