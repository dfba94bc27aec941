from pathlib import Path
from typing import Annotated

import typer

from reqloom.cli import options


def review(
    folder: Annotated[
        Path | None,
        typer.Argument(
            metavar="[DIR]",
            help="An output folder of `reqloom model`. Without it, a start page takes a document.",
        ),
    ] = None,
    port: Annotated[int, typer.Option(metavar="N", help="By default, a free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    engine: options.Engine = None,
    offline: options.Offline = None,
    plantuml: options.PlantUml = None,
) -> None:
    """Review and correct a model in your browser. Only this machine can reach it."""
    import signal

    from reqloom.progress import log
    from reqloom.settings import load_settings
    from reqloom.web import review

    def announce(url: str) -> None:
        print(url, flush=True)
        log.info("Open this address. Each correction is saved as you make it. Ctrl-C stops.")

    # A polite request to stop should, like Ctrl-C, leave the output folder up to date.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    settings = load_settings(engine=engine, offline=offline, plantuml=plantuml)
    review(folder, port=port, browser=browser, settings=settings, announce=announce)
