"""`reqloom model`: documents in, a folder with the model, its diagrams and the report out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from reqloom import pipeline
from reqloom.commands.publish import Published, publish
from reqloom.corrections import Corrections
from reqloom.errors import InputError
from reqloom.model import Requirement, Role, Specification
from reqloom.plantuml.renderer import Renderer
from reqloom.progress import log
from reqloom.readers import ReadOptions, read_specification
from reqloom.readers.glossary import load_glossary
from reqloom.settings import Settings, load_settings
from reqloom.store.destination import refuse_inputs_in_the_way
from reqloom.store.home import corrections_for
from reqloom.store.model_file import load_model
from reqloom.store.output import holds_finished_model, last_run, prepare

HEADINGS_SHOWN = 30


def build_model(
    inputs: Sequence[Path],
    output: Path,
    *,
    settings: Settings | None = None,
    reading: ReadOptions | None = None,
    sections: Sequence[str] = (),
    corrections: Path | None = None,
    glossary: Path | None = None,
    marking: str | None = None,
    png: bool = False,
) -> Published:
    """Model the documents, which together are one specification, into the folder `output`.

    The folder keeps its `marking` and its `corrections` until others are given. An empty marking
    removes it.
    """
    settings = settings or load_settings()
    inputs, output = [Path(source) for source in inputs], Path(output)
    glossary = Path(glossary) if glossary else None
    whole = read_specification(inputs, reading or ReadOptions())
    specification = _limited(whole, sections)
    for note in specification.notes:
        log.info("%s", note)
    for warning in specification.warnings:
        log.warning("warning: %s", warning)
    terms = load_glossary(glossary) if glossary else ()
    marking = _marking(output) if marking is None else marking
    corrections = Path(corrections) if corrections else corrections_for(inputs, whole, output)
    # Refuse a damaged corrections file or an unusable folder before the long work, not after.
    refuse_inputs_in_the_way(output, filter(None, [*inputs, corrections, glossary]))
    Corrections.load(corrections)
    _refuse_to_shrink(output, sections)
    prepare(output)
    with Renderer(settings) as renderer:
        write = partial(
            publish,
            folder=output,
            corrections_path=corrections,
            renderer=renderer,
            marking=marking,
            sources=inputs,
            glossary=glossary,
        )
        if settings.engine != "fast" and holds_finished_model(output):
            log.info("The model in %s stands until this run has finished.", output)
        elif settings.engine != "fast":
            quick = settings.model_copy(update={"engine": "fast"})
            first = write(pipeline.build_model(specification, quick, terms), refining=True)
            log.info("A first report is ready, and is now being refined: %s", first.report)
        return write(pipeline.build_model(specification, settings, terms), png=png)


def _marking(folder: Path) -> str:
    run = last_run(folder)
    if run and run.marking:
        log.info('The folder keeps its marking, "%s". --no-marking removes it.', run.marking)
    return run.marking if run else ""


def _refuse_to_shrink(folder: Path, sections: Sequence[str]) -> None:
    try:
        held = load_model(folder).specification.requirements if sections else ()
    except InputError:
        return
    if lost := [r for r in held if not any(_is_in(r, section) for section in sections)]:
        raise InputError(
            f"will not replace the model in {folder} with a part of it",
            f"{len(lost)} of its {len(held)} requirements are outside {', '.join(sections)}.",
            "Give the section a folder of its own with -o, or leave out --section.",
        )


def _limited(specification: Specification, sections: Sequence[str]) -> Specification:
    """Only the requirements of these sections. Context stays, since it defines the names."""
    for section in sections:
        if not any(_is_in(requirement, section) for requirement in specification.requirements):
            raise _no_such_section(specification, section)
    kept = tuple(
        passage
        for passage in specification.passages
        if not sections
        or passage.role in (Role.DESCRIPTION, Role.DEFINITION)
        or any(_is_in(passage, section) for section in sections)
    )
    left_out = {p.id for p in specification.passages if p.id} - {p.id for p in kept}
    return replace(specification, passages=kept, left_out=tuple(sorted(left_out)))


def _is_in(passage: Requirement, section: str) -> bool:
    """A section is named by its number, by words of its heading, or by the start of its IDs."""
    wanted = section.strip().rstrip(".").casefold()
    headings = [heading.casefold() for heading in passage.place.headings]
    if wanted.replace(".", "").isdigit():
        numbers = [heading.partition(" ")[0] for heading in (*headings, passage.id or "")]
        return any(f"{number.rstrip('.')}.".startswith(f"{wanted}.") for number in numbers)
    in_heading = any(f" {wanted}" in f" {heading}" for heading in headings)
    return in_heading or (passage.id or "").casefold().startswith(wanted)


def _no_such_section(specification: Specification, section: str) -> InputError:
    headings = list(dict.fromkeys(h for r in specification.requirements for h in r.place.headings))
    cause = f"The headings are: {'; '.join(headings[:HEADINGS_SHOWN])}." if headings else ""
    hint = "Give a heading's number or words, or the start of the requirements' IDs."
    return InputError(f'no requirement is in the section "{section}"', cause, hint)
