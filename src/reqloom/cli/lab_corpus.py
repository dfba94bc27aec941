from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from reqloom.cli import options


def corpus(
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The corpus's folder.")],
    sources: Annotated[
        list[Path] | None,
        Argument(
            metavar="[SOURCE]...",
            help="CSV, JSON Lines, or folders of .txt and .puml. By default, the shipped pairs.",
        ),
    ] = None,
    with_shipped: Annotated[
        bool, Option("--with-shipped", help="Add the shipped pairs to your own.")
    ] = False,
    test_share: Annotated[float, Option(help="The share of the pairs to measure with.")] = 0.15,
    test_domain: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Measure with this whole domain instead. May be repeated."),
    ] = None,
    seed: Annotated[int, Option(help="Of the split.")] = 2026520,
    stereotype: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A stereotype of your own profile. May be repeated."),
    ] = None,
    offline: options.Offline = None,
    plantuml: options.PlantUml = None,
) -> None:
    """Import, clean, split and describe pairs of a description and its diagram."""
    from reqloom.lab.corpus.command import REPORT, prepare, summary
    from reqloom.progress import log
    from reqloom.settings import load_settings

    prepared = prepare(
        sources or (),
        output,
        with_shipped=with_shipped,
        test_share=test_share,
        test_domains=test_domain or (),
        seed=seed,
        stereotypes=stereotype or (),
        settings=load_settings(offline=offline, plantuml=plantuml),
    )
    print(summary(prepared))
    log.info("Each drop, and the plots, are in %s", output / REPORT)
