"""Whether a table lists requirements, and what is said of one that only may."""

import re
from collections.abc import Iterator, Sequence

from reqloom.errors import InputError
from reqloom.model import Place, Skipped
from reqloom.readers.blocks import Block, Note, Table
from reqloom.readers.english import BINDING, force, obliges
from reqloom.readers.markers import is_tag
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise import columns as choose
from reqloom.readers.recognise.columns import Column, DoubtError
from reqloom.readers.recognise.rows import Listing
from reqloom.readers.words import mentions, named, plain, rank

_ANNOUNCED = re.compile(r"(?i)requirement|\breqs?\b|\bstor(?:y|ies)\b")


def listing(
    columns: Sequence[Column], table: Table, heading: str, options: ReadOptions
) -> Listing | None:
    """Raises DoubtError where only the user can say."""
    if options.text_column:
        texts = list(filter(None, [choose.column_named(options.text_column, columns)]))
    else:
        texts = choose.text_columns(columns)
    if not texts or (is_history(columns, heading) and texts[0].obliging < 0.5):
        return None
    codes = _id_columns(columns, texts[0], table, options)
    ids = codes[0] if codes else None
    if not options.text_column and not _lists_requirements(ids, texts[0], table, heading):
        return None
    text = choose.only(texts, table.place, "text", "--text-column")
    chosen = bool(options.text_column) or (table.standalone and table.alone)
    if table.standalone and not chosen and not options.id_column:
        _check_subject(columns, ids, text, table.place, heading)
    ids = choose.only(codes, table.place, "IDs", "--id-column") if codes else None
    certain = chosen or (table.standalone and _is_declared(text, heading))
    return Listing(columns, ids, text, options, table.standalone, certain)


def is_history(columns: Sequence[Column], heading: str) -> bool:
    known = sum(named(column.header, "labels.history") for column in columns)
    dated = known >= 2 and not any(column.obliging > 0.2 for column in columns)
    return dated or (known > 0 and mentions(heading, "headings.history"))


def passed_over(doubt: DoubtError, place: Place, heading: str, what: str) -> Iterator[Block]:
    """The rest of the file is still read. If it holds no requirement, the doubt is the error."""
    within = f"{heading}!" if heading else ""
    option = f'{doubt.option} "{within}{doubt.column}"'
    yield Skipped(place, doubt.summary, f"{doubt.reason}; {option} would read it", suspect=True)
    yield Note(
        f"{place}: {what} is skipped, as {doubt.reason}. To read it too, add: {option}",
        warning=True,
        refusal=InputError(doubt.title, doubt.cause, doubt.hint),
    )


def _id_columns(
    columns: Sequence[Column], text: Column, table: Table, options: ReadOptions
) -> list[Column]:
    if not options.id_column:
        return choose.id_columns(columns, text)
    if ids := choose.column_named(options.id_column, columns):
        return [ids]
    if table.standalone and text.obliging >= 0.2:
        names = ", ".join(f'"{column.name}"' for column in columns)
        title = f'{table.place} has no column "{options.id_column}"'
        raise InputError(title, f"Its columns are {names}.", "Give one of them to --id-column.")
    return []


def _lists_requirements(ids: Column | None, text: Column, table: Table, heading: str) -> bool:
    headers = f"{text.header} {ids.header if ids else ''}"
    coded = ids is not None and ids.share(is_tag) > 0.5
    announced = _ANNOUNCED.search(f"{heading} {headers}")
    of_things = not (table.alone or coded or announced) and mentions(heading, "headings.things")
    if text.share(obliges) >= (0.75 if of_things else 0.2 if ids or table.standalone else 0.5):
        return bool(text.header or ids or table.standalone)
    # Without "shall", the words around the table must say what it lists.
    other = of_things or mentions(f"{heading} {headers}", "headings.other")
    if other and not _ANNOUNCED.search(heading):
        return False
    if _ANNOUNCED.search(headers):
        return bool(ids or table.standalone or text.share(force) > 0.5)
    if table.standalone:
        return bool(ids or announced or (table.alone and not table.place.sheet))
    return coded and bool(announced or text.share(force) > 0.5)


def _is_declared(text: Column, heading: str) -> bool:
    """Beside other sheets, "should" in a column of any name does not make a requirement."""
    said = text.share(lambda value: "shall" in value.lower()) >= 0.5
    return bool(said or rank(text.header, "labels.text") or _ANNOUNCED.search(heading + text.name))


def _check_subject(
    columns: Sequence[Column], ids: Column | None, text: Column, place: Place, heading: str
) -> None:
    """Tests, risks and review comments say "shall" and "should" too."""
    if named(re.sub(r"(?i)\b(?:requirements|reqs|items)\b", "", heading), "status.dead_flags"):
        raise DoubtError(place, "its name says that it no longer applies", [text], "--text-column")
    subject = re.sub(
        r" (?:id|no|number|#)$", "", plain(next(c for c in columns if c.values).header)
    )
    last_word = plain(heading).rpartition(" ")[2]
    binding = text.share(lambda value: force(value) == BINDING) > 0.5
    worded = binding and ids is not None and rank(text.header, "labels.text")
    aside = named(last_word, "headings.aside") or any(
        named(name, "labels.record") for name in (subject, last_word)
    )
    announced = _ANNOUNCED.search(heading)
    tests = subject in ("test", "test case")
    project = (aside and not worded) or named(heading, "headings.project")
    if (tests or (project and not named(text.header, "labels.requirement"))) and not announced:
        reason = "it seems to be about the project, and not to list requirements"
        raise DoubtError(place, reason, [text], "--text-column")
