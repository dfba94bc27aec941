import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

from typer import Argument, Option

from reqloom.cli import options
from reqloom.cli.check import Type

if TYPE_CHECKING:
    from reqloom.commands.draw import Drawn
    from reqloom.extract.draft import Method, Template


def _draft(flag: str, help: str) -> Any:
    return Option(flag, help=f"draft: {help}")


def draw(
    type: Annotated[
        Type, Argument(metavar="TYPE", case_sensitive=False, help=", ".join(get_args(Type)))
    ],
    file: Annotated[
        Path,
        Argument(metavar="FILE", help="The description as text; - or none for standard input."),
    ] = Path("-"),
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="OUT", help="A .puml, .svg or .png file.")
    ] = None,
    engine: options.Engine = None,
    as_published: Annotated[
        bool, _draft("--as-published", "the paper's method alone, and the model's own text.")
    ] = False,
    template: Annotated[Path | None, _draft("--template", "your own prompt, as TOML.")] = None,
    examples: Annotated[
        Path | None, _draft("--examples", "your own corpus to retrieve from.")
    ] = None,
    no_retrieval: Annotated[bool, _draft("--no-retrieval", "show the model no example.")] = False,
    no_grammar: Annotated[bool, _draft("--no-grammar", "let the model write freely.")] = False,
    no_repair: Annotated[
        bool, _draft("--no-repair", "neither mend nor rewrite the reply.")
    ] = False,
    drop_unsupported: Annotated[
        bool, _draft("--drop-unsupported", "leave out what the text does not support.")
    ] = False,
    retries: Annotated[int | None, Option(min=0, max=20, help="draft: regenerations (3).")] = None,
    max_tokens: Annotated[int | None, Option(min=1, help="draft: of a reply (1200).")] = None,
    temperature: Annotated[float | None, Option(min=0, max=2, help="draft: 0.08.")] = None,
    top_p: Annotated[float | None, Option(min=0, max=1, help="draft: 0.92.")] = None,
    top_k: Annotated[int | None, Option(min=0, max=10_000, help="draft: 20.")] = None,
    repeat_penalty: Annotated[float | None, Option(min=0.1, max=5, help="draft: 1.06.")] = None,
    seed: Annotated[int | None, Option(min=0, max=2**31, help="draft: 0.")] = None,
    attempts: Annotated[
        Path | None, _draft("--attempts", "save each prompt, reply and fault to this JSON file.")
    ] = None,
    model: options.Model = None,
    adapter: options.Adapter = None,
    server: options.Server = None,
    allow_remote: options.AllowRemote = None,
    offline: options.Offline = None,
    plantuml: options.PlantUml = None,
) -> None:
    """Draw one diagram from one description. An option marked "draft" chooses that engine."""
    from reqloom.commands import draw as command
    from reqloom.extract.draft import template_for
    from reqloom.model import DiagramType
    from reqloom.progress import log
    from reqloom.settings import load_settings
    from reqloom.store.destination import check_destination

    sampling = _given(
        max_tokens=max_tokens,
        temperature=temperature,
        top_p=top_p,
        top_k=top_k,
        repeat_penalty=repeat_penalty,
        seed=seed,
    )
    switches = _given(
        examples=() if no_retrieval else None,
        constrained=False if no_grammar else None,
        repair=False if no_repair else None,
        unsupported="drop" if drop_unsupported else None,
        retries=retries,
    )
    drafting = any((as_published, template, examples, attempts, sampling, switches))
    settings = load_settings(
        engine=engine or ("draft" if drafting else None),
        model=model,
        adapter=adapter,
        servers=server,
        allow_remote=allow_remote,
        offline=offline,
        plantuml=plantuml,
    )
    method = None
    if drafting:
        method = _method(template_for(settings, template), examples, sampling, as_published)
        method = replace(method, **switches)
    if output:
        command.check_output(output, [file, template, examples])
    if attempts:
        check_destination(attempts, [file, template, examples, output])
    text, name = _description(file)
    drawn = command.draw(DiagramType(type), text, name=name, settings=settings, method=method)
    if output:
        log.info("Wrote %s", command.save(drawn, output, settings))
    else:
        print(drawn.plantuml, end="")
    if attempts:
        command.save_attempts(drawn.attempts, attempts)
    _report(drawn)


def _given(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _method(
    template: "Template",
    examples: Path | None,
    sampling: dict[str, Any],
    as_published: bool,
) -> "Method":
    from reqloom.extract import draft

    method = draft.Method(
        template=template,
        examples=draft.load_pairs(examples),
        sampling=replace(draft.PAPER_SAMPLING, **sampling),
    )
    return method.as_published() if as_published else method


def _description(file: Path) -> tuple[str, str]:
    from reqloom.commands.draw import read_description_file
    from reqloom.progress import log
    from reqloom.readers import decode

    if str(file) != "-":
        return read_description_file(file), file.name
    if sys.stdin.isatty():
        log.info("Type the description, then Ctrl-D (Ctrl-Z and Enter on Windows).")
    return decode(sys.stdin.buffer.read(), "standard input"), "description"


def _report(drawn: "Drawn") -> None:
    from reqloom.errors import ToolError
    from reqloom.progress import log

    for repair in drawn.attempts[-1].repairs if drawn.attempts else ():
        log.info("%s", repair)
    if doubtful := [
        f'"{element.name}"' for element in drawn.diagram.elements if element.unsupported
    ]:
        log.warning("No words in the text support %s.", ", ".join(doubtful))
    if drawn.faults:
        title = f"the diagram is still invalid after attempt {len(drawn.attempts)}"
        cause = "\n".join(f"{fault.kind}: {fault.message}" for fault in drawn.faults)
        raise ToolError(title, cause, "It is written out. Mend it, or try a larger --model.")
