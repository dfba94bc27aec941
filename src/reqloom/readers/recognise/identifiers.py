"""Which of the codes before a document's paragraphs are requirement IDs.

One paragraph cannot tell: "RD-1" before a book's title is none, and "BMS-2" before a sentence
without "shall" is one. The other members of its family decide.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from reqloom.readers.blocks import Heading, Paragraph, Record
from reqloom.readers.english import BINDING, force, is_sentence, is_title, obliges
from reqloom.readers.lines import is_flow
from reqloom.readers.markers import (
    CLAUSE,
    ODD_CODE,
    Tag,
    bare,
    family,
    is_tag,
    leading_tag,
    split_field,
    trailing_tag,
)
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise.description import BRANCH
from reqloom.readers.recognise.fields import names_content
from reqloom.readers.recognise.outline import Outline
from reqloom.readers.recognise.series import shape
from reqloom.readers.recognise.tables import Part
from reqloom.readers.words import named, plain, rank

_TELLING = re.compile(r"(?i)n?fr|.*req|r[-.]?\d")
_LOOK_AHEAD = 8
_MANY = 10


def find(parts: Sequence[Part], options: ReadOptions) -> dict[int, Tag]:
    """The paragraphs and headings that open a requirement with an ID, by their index."""
    if options.id_pattern:
        return _matching(parts, re.compile(options.id_pattern))
    tags = _tags(parts)
    return _styled(parts, options.style, tags) if options.style else tags


def _matching(parts: Sequence[Part], pattern: re.Pattern[str]) -> dict[int, Tag]:
    texts = ((at, part) for at, part in enumerate(parts) if isinstance(part, Paragraph | Heading))
    return {at: tag for at, part in texts if (tag := _match(part, pattern))}


def _match(part: Paragraph | Heading, pattern: re.Pattern[str]) -> Tag | None:
    marker = part.marker if isinstance(part, Paragraph) else part.number
    if marker and (pattern.fullmatch(bare(marker)) or pattern.fullmatch(marker)):
        return Tag(bare(marker), part.text, clear=True)
    field = split_field(part.text)
    text = field[1] if field and rank(field[0], "labels.id") else part.text
    match = pattern.match(text) or pattern.match(text.lstrip("[("))
    if match and match[0]:
        return Tag(bare(match[0]), match.string[match.end() :].lstrip(" ]).:–—-"), clear=True)
    tag = trailing_tag(text)
    return tag if tag and pattern.fullmatch(tag.id) else None


def _styled(parts: Sequence[Part], style: str, tags: dict[int, Tag]) -> dict[int, Tag]:
    found = {}
    for at, part in enumerate(parts):
        if isinstance(part, Paragraph) and plain(part.style) == plain(style):
            code = bare(part.marker) if re.search(r"\d", part.marker) else ""
            found[at] = tags.get(at) or _candidate(part) or Tag(code, part.text, clear=True)
    return found


def _candidate(part: Paragraph | Heading) -> Tag | None:
    marker = bare(part.marker if isinstance(part, Paragraph) else part.number)
    if is_tag(marker) and not CLAUSE.fullmatch(marker):
        return Tag(marker, part.text, clear=True)
    field = split_field(part.text)
    if field and (rank(field[0], "labels.id") > 2 or named(field[0], "labels.text")):
        if (tag := leading_tag(field[1])) and tag.clear:
            return tag
        if rank(field[0], "labels.id") and len(field[1].split()) == 1:
            return Tag(field[1], "", clear=True)
    return leading_tag(part.text)


def _tags(parts: Sequence[Part]) -> dict[int, Tag]:
    families: dict[str, dict[int, Tag]] = defaultdict(dict)
    trailing: dict[int, Tag] = {}
    outline = Outline()
    in_flow = False
    for at, part in enumerate(parts):
        if not isinstance(part, Paragraph | Heading):
            continue
        tag = _candidate(part)
        branch = (
            tag
            and (in_flow or outline.in_use_case)
            and not obliges(tag.text)
            and BRANCH.fullmatch(tag.id)
        )
        listed = outline.within("references") or outline.within("glossary")
        if tag and not branch and (not listed or obliges(tag.text) or isinstance(part, Heading)):
            families[family(tag.id)][at] = tag
        elif (tag := trailing_tag(part.text)) and (force(tag.text) or isinstance(part, Heading)):
            trailing[at] = tag
        if isinstance(part, Heading):
            outline.enter(part)
        in_flow = is_flow(part.text.partition(":")[0]) or (in_flow and isinstance(part, Paragraph))
    found = _without_strays([_accepted(members, parts) for members in families.values()], parts)
    # A code after a sentence is a citation, unless that is how this document numbers.
    cited = {tag.id for tag in trailing.values()}
    others = [tag for tag in found.values() if force(tag.text) or tag.id not in cited]
    numbers = len(cited) > 0.8 * len(trailing) and len(trailing) > max(len(others), 1)
    return _of_own_shape(parts) | (trailing | found if numbers else found)


def _of_own_shape(parts: Sequence[Part]) -> dict[int, Tag]:
    """Codes of any shape are IDs if many alike each open a statement."""
    shapes: dict[str, dict[int, Tag]] = defaultdict(dict)
    for at, part in enumerate(parts):
        if isinstance(part, Paragraph) and not leading_tag(part.text):
            code, _, text = part.text.partition(" ")
            if ODD_CODE.fullmatch(code := bare(code)):
                pattern = re.sub(r"[A-Za-z]+", "A", re.sub(r"\d+[a-z]?", "1", code))
                shapes[pattern][at] = Tag(code, text.lstrip("-–—: "), clear=True)
    return {
        at: tag
        for alike in shapes.values()
        if len({tag.id for tag in alike.values() if obliges(tag.text)}) > max(2, len(alike) / 2)
        for at, tag in alike.items()
    }


def _without_strays(families: Sequence[dict[int, Tag]], parts: Sequence[Part]) -> dict[int, Tag]:
    """Among many IDs, a few codes of another shape name standards, goals, keys or the document."""
    shapes = Counter(shape(tag.id) for members in families for tag in members.values())
    shapes.update(shape(code) for part in parts if (code := _other_id(part)))

    def belongs(members: dict[int, Tag]) -> bool:
        codes = {tag.id for tag in members.values()}
        own = shapes[shape(min(codes))]
        if shapes.total() - own < max(_MANY, 3 * own) or any(map(_TELLING.match, codes)):
            return True
        stating = sum(obliges(tag.text) or _states_below(parts, at) for at, tag in members.items())
        return len(codes) > 1 and stating >= len(members) / 2

    return {
        at: tag
        for members in families
        if members and belongs(members)
        for at, tag in members.items()
    }


def _other_id(part: Part) -> str | None:
    if isinstance(part, Paragraph) and CLAUSE.fullmatch(bare(part.marker)) and obliges(part.text):
        return part.marker
    return part.id if isinstance(part, Record) and not part.tabular else None


def _accepted(members: dict[int, Tag], parts: Sequence[Part]) -> dict[int, Tag]:
    clear = {at: tag for at, tag in members.items() if tag.clear}
    codes = {tag.id for tag in members.values()}
    if any(_is_use_case(parts, at) for at in clear):
        return {}
    if sum(_describes_use_case(parts, at) for at in clear) > len(clear) / 2:
        return {}
    obliging = sum(bool(force(tag.text)) or _states_below(parts, at) for at, tag in clear.items())
    worded = sum(is_sentence(tag.text) for tag in clear.values())
    telling = any(map(_TELLING.match, codes))
    # Alone, "RS-232 Interface" or "CO2 Sensor" is a title. A series of IDs begins at 1.
    first = any(re.search(r"\D0\d+$|\D1$", code) for code in codes)
    titles = all(is_title(tag.text) for tag in clear.values())
    if len(codes) == 1 and titles and not (telling or first):
        return {}
    if obliging < 0.2 * len(clear) and not (
        len(codes) > 1 and (telling or worded > len(clear) / 2)
    ):
        return {}
    # Among clear members, "REQ-7 the pump shall" is one too; "REQ-7 applies here" is a mention.
    taken = {tag.id for tag in clear.values()}
    unclear = {
        at: tag
        for at, tag in members.items()
        if tag.id not in taken
        and (force(tag.text) or obliging < len(clear) / 2)
        and (len(clear) > 1 or re.match(r"(?:the|an?|when|if|while|each) ", tag.text))
    }
    return {**clear, **unclear}


def _below(parts: Sequence[Part], at: int) -> list[Paragraph]:
    found = []
    for part in parts[at + 1 : at + 1 + _LOOK_AHEAD]:
        if isinstance(part, Heading) and not names_content(part):
            break
        if isinstance(part, Paragraph):
            found.append(part)
    return found


def _states_below(parts: Sequence[Part], at: int) -> bool:
    """An ID with at most a title, and the requirement in the paragraphs after it."""
    part = parts[at]
    tag = _candidate(part) if isinstance(part, Paragraph | Heading) else None
    if tag is None or (tag.text and not is_title(tag.text)):
        return False
    for below in _below(parts, at):
        if (other := _candidate(below)) and other.clear:
            return False
        if force(below.text) or names_content(below):
            return True
    return False


def _describes_use_case(parts: Sequence[Part], at: int) -> bool:
    """An ID that is followed by actors or a flow of events, and by no "shall"."""
    texts = [part.text for part in parts[at : at + _LOOK_AHEAD] if isinstance(part, Paragraph)]
    if BINDING in map(force, texts):
        return False
    labels = (text.partition(":")[0] for text in texts[1:])
    return any(is_flow(label) or plain(label).endswith(("actor", "actors")) for label in labels)


def _is_use_case(parts: Sequence[Part], at: int) -> bool:
    part = parts[at]
    tag = _candidate(part) if isinstance(part, Paragraph | Heading) else None
    if tag is None or obliges(tag.text) or not re.match(r"(?i)uc|use", tag.id):
        return False
    return not tag.text or is_title(tag.text)
