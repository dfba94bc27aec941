"""Files become one specification, with a key for every passage and warnings for the user."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from reqloom.errors import InputError
from reqloom.model import Place, Requirement, Role, Skipped, Specification
from reqloom.readers import files
from reqloom.readers.blocks import Block, Note
from reqloom.readers.english import is_foreign, tidy
from reqloom.readers.formats import text as plain_text
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise import (
    NARRATIVE,
    UNNUMBERED,
    Found,
    description,
    recognise,
    with_title,
)

_DEFAULTS = ReadOptions()
_MOST_NAMED = 10


def read_specification(sources: Sequence[Path], options: ReadOptions = _DEFAULTS) -> Specification:
    """Read files and folders as one specification. Raises InputError if it has no requirement."""
    _check_pattern(options.id_pattern)
    documents, ignored = files.documents(sources)
    found: list[Found] = list(ignored)
    titled = [with_title(files.blocks_of(document, options)) for document in documents]
    title = titled[0][0] if titled else ""
    readings = _recognised([blocks for _, blocks in titled], options)
    for document, own in zip(documents, readings, strict=True):
        found += [*own, *_file_warnings(document.name, own)]
    passages = _keyed([item for item in found if isinstance(item, Requirement)])
    if not any(passage.role is Role.REQUIREMENT for passage in passages):
        refusals = (item.refusal for item in found if isinstance(item, Note) and item.refusal)
        raise next(refusals, None) or _nothing_found(sources, options, found)
    skipped = (item for item in found if isinstance(item, Skipped))
    notes = list(dict.fromkeys(item for item in found if isinstance(item, Note)))
    return Specification(
        title=title if title and len(documents) == 1 else sources[0].resolve().stem,
        passages=passages,
        skipped=tuple(sorted(skipped, key=_urgency)),
        outline=tuple(item for item in found if isinstance(item, Place)),
        notes=tuple(note.text for note in notes if not note.warning),
        warnings=(*(note.text for note in notes if note.warning), *_duplicates(passages)),
    )


def read_description(text: str, name: str = "description") -> Specification:
    """Read one free description, in which every sentence and step counts as a requirement."""
    if not tidy(text):
        raise InputError(f"{name} is empty", hint="Describe the system in a few sentences.")
    title, blocks = with_title(plain_text.blocks(text, name))
    passages = list(description.passages(blocks))
    whole = Requirement("", None, tidy(text), Place(name))
    return Specification(title or Path(name).stem, _keyed(passages or [whole]))


def _recognised(documents: Sequence[list[Block]], options: ReadOptions) -> list[list[Found]]:
    """Beside a file of requirements with IDs, a narrative is only their context."""
    readings = [recognise(blocks, options, alone=True) for blocks in documents]
    marked = (item for own in readings if NARRATIVE not in own for item in own)
    if not any(isinstance(item, Requirement) and item.id for item in marked):
        return readings
    return [
        recognise(blocks, options, alone=False) if NARRATIVE in own else own
        for blocks, own in zip(documents, readings, strict=True)
    ]


def _urgency(skipped: Skipped) -> tuple[bool, bool]:
    """A lost ID is surer to be a lost requirement than a "shall" without one."""
    return not skipped.suspect, skipped.reason == UNNUMBERED


def _check_pattern(pattern: str | None) -> None:
    try:
        re.compile(pattern or "")
    except re.error as error:
        hint = r"For IDs such as SYS-12, write: --id-pattern 'SYS-\d+'"
        raise InputError("--id-pattern is not a regular expression", f"{error}.", hint) from error


def _keyed(passages: Sequence[Requirement]) -> tuple[Requirement, ...]:
    taken = {passage.id for passage in passages}
    spare = {
        prefix: (key for key in map(f"{prefix}{{}}".format, count(1)) if key not in taken)
        for prefix in "RC"
    }
    seen: Counter[str] = Counter()
    keyed = []
    for passage in passages:
        if passage.id is None:
            key = next(spare["R" if passage.role is Role.REQUIREMENT else "C"])
        else:
            seen[passage.id] += 1
            while seen[passage.id] > 1 and f"{passage.id} ({seen[passage.id]})" in taken:
                seen[passage.id] += 1
            key = passage.id if seen[passage.id] == 1 else f"{passage.id} ({seen[passage.id]})"
        keyed.append(replace(passage, key=key))
    return tuple(keyed)


def _duplicates(passages: Sequence[Requirement]) -> Iterator[str]:
    places = defaultdict(list)
    for passage in passages:
        if passage.id:
            places[passage.id].append(passage.place)
    repeated = {code: where for code, where in places.items() if len(where) > 1}
    for code, where in list(repeated.items())[:_MOST_NAMED]:
        listed = "; ".join(dict.fromkeys(map(str, where[:_MOST_NAMED])))
        yield f"The ID {code} is used {len(where)} times ({listed}). Each is kept."
    if len(repeated) > _MOST_NAMED:
        yield f"{len(repeated) - _MOST_NAMED} more IDs are used more than once."


def _file_warnings(name: str, found: Sequence[Found]) -> Iterator[Note]:
    passages = [item for item in found if isinstance(item, Requirement)]
    if is_foreign(passage.text for passage in passages[:500]):
        yield Note(f"{name} does not seem to be in English, and extraction is for English.", True)
    if not any(passage.role is Role.REQUIREMENT for passage in passages):
        yield Note(f"{name} has no requirements, and is used only as context.", True)
    if left := sum(isinstance(item, Skipped) and item.suspect for item in found):
        yield Note(
            f'{name} may hold requirements that were not read, at a gap in its IDs or a "shall" '
            f"with no ID ({left} to check). `reqloom read` lists them first.",
            True,
        )


def _nothing_found(
    sources: Sequence[Path], options: ReadOptions, found: Sequence[Found]
) -> InputError:
    title = f"no requirements found in {', '.join(map(str, sources))}"
    passages = [item for item in found if isinstance(item, Requirement)]
    headers = dict.fromkeys(f'"{name}"' for p in passages for name, _ in p.attributes)
    columns = f" The columns are {', '.join(list(headers)[:30])}." if headers else ""
    if options.style:
        cause = f'No paragraph has the style "{options.style}".'
        return InputError(title, cause, "Give the name that Word shows in its list of styles.")
    if options.id_pattern:
        cause = f"No paragraph or row has an ID that matches {options.id_pattern}."
        return InputError(title, cause, "Check --id-pattern against an ID in the document.")
    if options.text_column:
        cause = f'No table has text in a column "{options.text_column}".{columns}'
        return InputError(title, cause, "Check --text-column.")
    if is_foreign(passage.text for passage in passages[:500]):
        return InputError(title, "It does not seem to be in English.", "Extraction is for English.")
    return InputError(
        title,
        f'Nothing in it has an ID or says "shall", "must" or "should".{columns}',
        "Say what marks a requirement with --id-pattern, --style or --text-column.\n"
        "To draw one diagram from a free description, use `reqloom draw`.",
    )
