import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from reqloom.cli import options


def validity(
    data: Annotated[Path, Argument(help="A folder with splits.json and pairs/*.jsonl.")],
    part: Annotated[Literal["dev", "test"], Option(help="Which ids of the splits.")] = "test",
    count: Annotated[int, Option(min=1, help="How many texts.")] = 50,
    mode: Annotated[
        Literal["default", "as-published"] | None, Option(help="One mode, rather than both.")
    ] = None,
    retries: Annotated[int, Option(min=0, max=20, help="Regenerations at most.")] = 3,
    retrieval: Annotated[bool, Option(help="Whether prompts get a similar example.")] = True,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A JSON file for each text's figures.")
    ] = None,
    model: options.Model = None,
    adapter: options.Adapter = None,
    server: options.Server = None,
    allow_remote: options.AllowRemote = None,
    offline: options.Offline = None,
) -> None:
    """Measure the draft engine's validity and element F1, with our additions and as published."""
    from reqloom.files import write_atomically
    from reqloom.lab.validity import MODES, choose, measure, summarise, table
    from reqloom.settings import load_settings
    from reqloom.store.destination import check_destination

    settings = load_settings(
        model=model, adapter=adapter, servers=server, allow_remote=allow_remote, offline=offline
    )
    if output:
        check_destination(output, [data / "splits.json", *sorted(data.glob("pairs/*"))])
    samples = choose(data, part, count)
    modes = [mode] if mode else MODES
    runs = [measure(samples, name, settings, retries, retrieval) for name in modes]
    print(table([row for rows in runs for row in summarise(samples, rows)]))
    if output:
        texts = [asdict(row) for rows in runs for row in rows]
        record = {"format": 1, "model": settings.model, "retries": retries, "texts": texts}
        write_atomically(output, json.dumps(record, indent=2) + "\n")
