import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from reqloom.cli import options

Type = Literal[
    "bdd",
    "ibd",
    "parametric",
    "usecase",
    "activity",
    "sequence",
    "state",
    "problem",
    "requirement",
    "package",
]


def check(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="PlantUML files, or folders of them.")
    ],
    type: Annotated[
        Type | None,
        typer.Option(
            "--type",
            case_sensitive=False,
            help="The type meant. By default, what the file's name begins with, or its text shows.",
        ),
    ] = None,
    stereotype: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A stereotype of your own profile. May be repeated."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
    offline: options.Offline = None,
    plantuml: options.PlantUml = None,
) -> None:
    """Find faults in PlantUML files, including those that PlantUML accepts. Exits 1 on any."""
    from reqloom.commands.check import check
    from reqloom.model import DiagramType
    from reqloom.progress import log
    from reqloom.settings import load_settings

    results = check(
        files,
        DiagramType(type) if type else None,
        stereotypes=stereotype or (),
        settings=load_settings(offline=offline, plantuml=plantuml),
    )
    faults = [(result.file, fault) for result in results for fault in result.findings]
    if as_json:
        print(json.dumps([asdict(r) for r in results], indent=2, ensure_ascii=False, default=str))
    else:
        for file, fault in faults:
            print(f"{file}:{fault.line}: {fault.kind}: {fault.message}\n  {fault.hint}")
        log.info("Files checked: %d. Faults: %d.", len(results), len(faults))
    if faults:
        raise typer.Exit(1)
