"""`reqloom lab quality`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import BadParameter, Option

from reqloom.cli import options


def quality(
    data: Annotated[
        Path | None, Option("--data", metavar="DIR", help="Holds splits.json and pairs/*.jsonl.")
    ] = None,
    specs: Annotated[
        Path | None, Option("--specs", metavar="DIR", help="Holds NAME.md and NAME.gold.json.")
    ] = None,
    keys: Annotated[
        tuple[Path, Path] | None,
        Option(metavar="KEYS DOCUMENTS", help="Folders of architecture keys and their documents."),
    ] = None,
    part: Annotated[Literal["dev", "test"], Option(help="Which ids of --data.")] = "test",
    shortest: Annotated[
        int | None, Option(min=1, metavar="N", help="Only the N texts that `lab validity` takes.")
    ] = None,
    engine: options.Engine = None,
    model: options.Model = None,
    adapter: options.Adapter = None,
) -> None:
    """Measure an engine's F1 on texts with known answers."""
    from reqloom.lab import architecture, quality
    from reqloom.lab.outputs import table
    from reqloom.settings import load_settings

    if not (data or specs or keys):
        raise BadParameter("give --keys, --data or --specs")
    settings = load_settings(engine=engine, model=model, adapter=adapter)
    if keys:
        print(architecture.report(*keys, settings))
    if not (data or specs):
        return
    results: list[quality.Result] = []
    if data and shortest:
        results += quality.on_shortest(data, part, shortest, settings)
    elif data:
        results += quality.on_public_sets(data, part, settings)
    results += [quality.on_specifications(specs, settings)] if specs else []
    rows = (
        (
            result.subject,
            result.texts,
            *(f"{f1:.3f}" for f1 in (result.score.node, result.score.edge, result.score.detail)),
            *("{} of {}".format(*count) if count else "" for count in (result.kept, result.found)),
        )
        for result in results
    )
    print(table(("Set", "Texts", "Node F1", "Edge F1", "Detail F1", "Kept", "Defects found"), rows))
