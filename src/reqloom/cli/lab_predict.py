"""`reqloom lab predict`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from reqloom.cli import options


def predict(
    records: Annotated[Path, Argument(help="Pairs as JSON Lines, or a list in CPSBench's form.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The file to write.")],
    engine: options.Engine = None,
    gold_entities: Annotated[
        bool, Option("--gold-entities", help="Predict interactions from the records' entities.")
    ] = False,
    offline: options.Offline = None,
    model: options.Model = None,
    adapter: options.Adapter = None,
    server: options.Server = None,
    allow_remote: options.AllowRemote = None,
) -> None:
    """Write an engine's answers for a file of records, ready to be scored."""
    from reqloom.lab import predict
    from reqloom.settings import load_settings

    settings = load_settings(
        engine=engine,
        offline=offline,
        model=model,
        adapter=adapter,
        servers=server,
        allow_remote=allow_remote,
    )
    count = predict.predict(records, output, settings=settings, gold_entities=gold_entities)
    print(f"Wrote {count} answers to {output}")
