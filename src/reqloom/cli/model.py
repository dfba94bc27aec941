"""`reqloom model` and `reqloom demo`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from reqloom.cli import options, read

if TYPE_CHECKING:
    from reqloom.commands.publish import Published

Inputs = Annotated[list[Path], Argument(metavar="INPUT...", help="Documents, or a folder of them.")]
Output = Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write.")]
Sections = Annotated[
    list[str] | None,
    Option("--section", help="Only this section: its number, heading or ID prefix. Repeatable."),
]
CorrectionsFile = Annotated[
    Path | None,
    Option("--corrections", metavar="FILE", help="By default the folder's, or those by the input."),
]
Glossary = Annotated[
    Path | None, Option("--glossary", metavar="FILE", help="The project's names and synonyms.")
]
Marking = Annotated[
    str | None,
    Option("--marking", metavar="TEXT", help="A marking for every page and diagram. It stays."),
]
NoMarking = Annotated[bool, Option("--no-marking", help="Remove the folder's marking.")]
Png = Annotated[bool, Option("--png", help="Write each diagram as PNG too.")]
Strict = Annotated[bool, Option("--strict", help="Exit with status 1 if the document has faults.")]


def model(
    inputs: Inputs,
    output: Output,
    engine: options.Engine = None,
    section: Sections = None,
    strict: Strict = False,
    corrections: CorrectionsFile = None,
    glossary: Glossary = None,
    marking: Marking = None,
    no_marking: NoMarking = False,
    png: Png = False,
    id_column: read.IdColumn = None,
    text_column: read.TextColumn = None,
    id_pattern: read.IdPattern = None,
    style: read.Style = None,
    offline: options.Offline = None,
    model: options.Model = None,
    adapter: options.Adapter = None,
    server: options.Server = None,
    allow_remote: options.AllowRemote = None,
    concurrency: options.Concurrency = None,
    plantuml: options.PlantUml = None,
) -> None:
    """Turn documents into a traced model, its diagrams and a report."""
    from reqloom.commands.model import build_model
    from reqloom.errors import InputError
    from reqloom.readers import ReadOptions
    from reqloom.settings import load_settings

    if marking and no_marking:
        raise InputError("--marking and --no-marking contradict each other", hint="Give one.")
    settings = load_settings(
        engine=engine,
        offline=offline,
        model=model,
        adapter=adapter,
        servers=server,
        allow_remote=allow_remote,
        concurrency=concurrency,
        plantuml=plantuml,
    )
    published = build_model(
        inputs,
        output,
        settings=settings,
        reading=ReadOptions(id_column, text_column, id_pattern, style),
        sections=section or (),
        corrections=corrections,
        glossary=glossary,
        marking="" if no_marking else marking,
        png=png,
    )
    standing = [finding for finding in published.findings if finding.stands]
    for finding in standing if strict else ():
        print(f"{finding.kind}: {finding.message}")
    _summarise(published)
    if strict and standing:
        raise Exit(1)


def demo(
    output: Output = Path("reqloom-demo"),
    engine: options.Engine = None,
    offline: options.Offline = None,
    model: options.Model = None,
) -> None:
    """Model a shipped example, and say where the report is."""
    from reqloom.commands.demo import run_demo
    from reqloom.settings import load_settings

    _summarise(
        run_demo(output, settings=load_settings(engine=engine, offline=offline, model=model))
    )


def _summarise(published: "Published") -> None:
    model = published.model
    counts = {
        "Requirements": len(model.specification.requirements),
        "elements": len(model.elements),
        "relations": len(model.relations),
        "diagrams": published.diagrams,
        "findings": sum(finding.stands for finding in published.findings),
        "failed": len(model.failures),
    }
    print(
        ", ".join(f"{name}: {count}" for name, count in counts.items() if count or name != "failed")
    )
    print(f"Report: {published.report.absolute()}")
