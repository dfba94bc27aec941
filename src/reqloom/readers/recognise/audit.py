"""The reading is checked against the document's own IDs, for what may have been lost."""

from collections.abc import Iterator, Sequence

from reqloom.model import Place, Requirement, Role, Skipped
from reqloom.readers.blocks import CONTENTS
from reqloom.readers.english import BINDING, force
from reqloom.readers.markers import is_tag
from reqloom.readers.recognise.draft import Found
from reqloom.readers.recognise.series import CODE, Member, Series, member

UNNUMBERED = "worded as a requirement but has no ID, so it is only context"
UNREAD = "an ID like the others, under which nothing was read"
GAP = "missing from the sequence of IDs"
_AROUND = 50


def audit(found: Sequence[Found], headings: Sequence[str]) -> Iterator[Skipped]:
    """`headings` are the numbers and IDs that head sections."""
    passages = [item for item in found if isinstance(item, Requirement)]
    skipped = [item for item in found if isinstance(item, Skipped)]
    # Every row of a sheet is accounted for, so its numbering has gaps only by design.
    read = {p.id: p.place for p in passages if p.id and p.place.row is None}
    known = {member(code) for code in (*(p.id or "" for p in passages), *headings)}
    known |= {
        member(code)
        for item in skipped
        if item.reason != CONTENTS
        for code in _codes(item.text[:40])
    }
    series = Series(read)
    for place, text in _texts(passages if read else ()):
        yield from _unread(text, place, series, known)
    for code, following in Series([*read, *headings]).gaps():
        if member(code) not in known and following in read:
            yield Skipped(read[following], f"{code}, before {following}", GAP, suspect=True)
    rows = (p for p in passages if read and p.role is Role.TABLE_ROW and p.place.row is None)
    for row in rows:
        if force(row.text) == BINDING and not any(code in read for code in _codes(row.text)):
            yield Skipped(row.place, row.text, UNNUMBERED, suspect=True)


def _codes(text: str) -> Iterator[str]:
    for found in CODE.finditer(text):
        yield from (found[0], found[0].rpartition(" ")[2])


def _texts(passages: Sequence[Requirement]) -> Iterator[tuple[Place, str]]:
    for passage in passages:
        yield passage.place, passage.text
        yield from ((passage.place, value) for _, value in passage.attributes)


def _unread(
    text: str, place: Place, series: Series, known: set[Member | None]
) -> Iterator[Skipped]:
    """A number such as 3.2 may be anything, so only a gap shows that its clause is unread."""
    for found in CODE.finditer(text):
        for code in (found[0], found[0].rpartition(" ")[2]):
            if series.fits(code) and member(code) not in known and is_tag(code):
                known.add(member(code))
                around = text[max(found.start() - _AROUND, 0) : found.end() + _AROUND]
                yield Skipped(place, f"{code}, in: {around}", UNREAD, suspect=True)
