from pathlib import Path
from typing import Annotated

import typer

from reqloom.cli import options


def setup(
    bundle: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Pack everything for a machine with no network."),
    ] = None,
    platform: Annotated[
        str | None,
        typer.Option(
            help="The bundle's target: win-64, linux-64, linux-aarch64, osx-64, osx-arm64."
        ),
    ] = None,
    python: Annotated[
        str | None, typer.Option(metavar="3.N", help="The Python version on the bundle's target.")
    ] = None,
    native: Annotated[
        bool,
        typer.Option("--native", help="Compile the model runtime for this processor (CMake, C++)."),
    ] = False,
    engine: options.Engine = None,
    model: options.Model = None,
    adapter: options.Adapter = None,
    plantuml: options.PlantUml = None,
    offline: options.Offline = None,
) -> None:
    """Fetch the tools now, and the language model if the engine needs one, or bundle them."""
    from reqloom.commands import setup as command
    from reqloom.errors import InputError
    from reqloom.settings import load_settings

    settings = load_settings(
        engine=engine, model=model, adapter=adapter, plantuml=plantuml, offline=offline
    )
    if bundle is None:
        if platform or python:
            raise InputError("--platform and --python describe a bundle", hint="Add --bundle FILE.")
        for name, place in command.setup(settings, native=native).items():
            print(f"{name:<16}{place}")
        return
    if native or adapter or plantuml:
        hint = "Copy your own files to the other machine, and name them there."
        raise InputError("a bundle cannot hold --native, --adapter or --plantuml", hint=hint)
    made = command.bundle(bundle, settings, platform=platform, python=python)
    print(f"{made.file} ({made.file.stat().st_size / 1e6:.0f} MB)\nSHA-256 {made.sha256}")
    print(f"To install it, with Python {made.python} on {made.platform}:")
    print("\n".join(f"  {line}" for line in made.install_commands))
