"""What each section is about, by its heading or by the prefix of its requirements' IDs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.mentions import Mention, spot
from reqloom.assemble.survey import Survey, phrases, unnumbered
from reqloom.model import ElementKind, Evidence, Requirement, Specification, Term
from reqloom.model.frames import Name, Sort
from reqloom.text.initials import abbreviates, is_abbreviation
from reqloom.text.names import Key, name_key, singular

_TITLED = re.compile(r"(?=\b([A-Z][a-z]+ [A-Z][a-z]+)\b)")
_PREFIX = re.compile(r"[A-Z]{2,}")
_FEWEST = 5
"""Requirements that make a section."""


def section_names(specification: Specification) -> list[tuple[Term, Mention]]:
    """Where most requirements are filed under abbreviations, the subsystems that these are."""
    sections: dict[str, list[Requirement]] = defaultdict(list)
    for requirement in specification.requirements:
        for heading in map(unnumbered, requirement.place.headings[-1:]):
            if is_abbreviation(heading):
                sections[heading].append(requirement)
    if 2 * sum(map(len, sections.values())) < len(specification.requirements):
        return []
    fitting = {
        short: list(_spellings(short, filed))
        for short, filed in sections.items()
        if len(filed) >= _FEWEST
    }
    # Subsystems are named alike, so the ending that most of them can have breaks a tie.
    endings = Counter(
        word for found in fitting.values() for word in {m.words.split()[1] for m in found}
    )
    best = {
        short: max(found, key=lambda m: (_is_initials(short, m.key), endings[m.words.split()[1]]))
        for short, found in fitting.items()
        if found and len(fitting) > 1
    }
    if len(best) > 2:  # among so many, one that is never spelled out is a subsystem too
        best |= {
            short: _unspelled(short, sections[short]) for short in fitting if short not in best
        }
    return [
        (Term(mention.words, (short,), ElementKind.BLOCK), mention)
        for short, mention in best.items()
    ]


def _unspelled(short: str, filed: Sequence[Requirement]) -> Mention:
    first = filed[0]
    evidence = Evidence(first.key, 0, len(first.text), "fast", 0.8)
    return Mention(Name(Sort.THING, short, evidence), short, first)


def _spellings(short: str, filed: Sequence[Requirement]) -> Iterator[Mention]:
    """The commonest first."""
    found = [(r, m) for r in filed for m in _TITLED.finditer(r.text) if abbreviates(short, m[1])]
    counts = Counter(match[1] for _, match in found)
    for passage, match in sorted(found, key=lambda pair: -counts[pair[1][1]]):
        name = Name(Sort.THING, match[1], Evidence(passage.key, *match.span(1), "fast", 0.9))
        yield Mention(name, match[1], passage)


def _is_initials(short: str, key: Key) -> bool:
    return "".join(word[0] for word in key) == short.lower()


def unmarked_names(survey: Survey) -> list[Mention]:
    """Each heading that its section uses after "the", where the reader marked no such name."""
    known = {mention.key for mention in survey.mentions}
    others = {
        spot(name)[:2] for r in survey.readings for name in r.names if name.sort is not Sort.THING
    }
    found: dict[Key, Mention] = {}
    for passage in survey.specification.passages:
        title = unnumbered(("", *passage.place.headings)[-1])
        start = passage.text.lower().find(f"the {title.lower()} ") + len("the ")
        is_new = " " in title and name_key(title) not in known
        if is_new and start >= len("the ") and (passage.key, start) not in others:
            evidence = Evidence(passage.key, start, start + len(title), "fast", 0.5)
            name = Name(Sort.THING, passage.text[start : evidence.end], evidence)
            found.setdefault(name_key(title), Mention(name, title, passage))
    return list(found.values())


def subjects(specification: Specification, entities: Sequence[Entity]) -> dict[str, Entity]:
    """By a passage's key: the part that its nearest heading names, or else its ID."""
    named = _parts_by_name(entities)
    by_heading = _by_heading(specification, named)
    by_prefix = _by_prefix(specification, named, entities)
    found = {}
    for passage in specification.passages:
        above = (by_heading[heading] for heading in reversed(passage.place.headings))
        if subject := next(filter(None, above), by_prefix.get(_prefix(passage))):
            found[passage.key] = subject
    return found


def _parts_by_name(entities: Sequence[Entity]) -> dict[Key, Entity]:
    parts = [entity for entity in entities if entity.standing is Standing.PART]
    named = {
        name_key(name): part
        for part in parts
        for name in part.aliases
        if " " in name or is_abbreviation(name)
    }
    return named | {name_key(part.name): part for part in parts}


def _by_heading(specification: Specification, named: dict[Key, Entity]) -> dict[str, Entity | None]:
    headings = {h for passage in specification.passages for h in passage.place.headings}
    return {heading: _named_by(heading, named) for heading in headings}


def _named_by(heading: str, named: dict[Key, Entity]) -> Entity | None:
    """The heading is its name, with at most one more word: "Gateway requirements"."""
    title = unnumbered(heading)
    words = name_key(title)
    if " " not in title and singular(title) != title:
        return None  # "Sensors" is about several
    keys = [key for key in phrases(unnumbered(heading)) if key in named]
    found = {named[key] for key in keys if len(key) == max(map(len, keys))}
    return found.pop() if len(found) == 1 and len(words) <= max(map(len, keys)) + 1 else None


def _prefix(passage: Requirement) -> str:
    return "".join(_PREFIX.findall(passage.id or "")[-1:])


def _by_prefix(
    specification: Specification, named: dict[Key, Entity], entities: Sequence[Entity]
) -> dict[str, Entity]:
    """ "CONT.5" is about the controller, if that is whom such requirements oblige.

    The system competes too, or its own prefix would go to any part that is named after it.
    """
    systems = [entity for entity in entities if entity.standing is Standing.SYSTEM]
    taken = {name for system in systems for name in (system.name, *system.aliases)}
    obliged: dict[str, Counter[Entity]] = defaultdict(Counter)
    for part in dict.fromkeys((*systems, *named.values())):
        for key in part.obliged:
            prefix = _prefix(specification.by_key[key])
            obliged[prefix][part] += bool(prefix) and abbreviates(prefix, part.name)
    fitting = {prefix: (+parts).most_common(1) for prefix, parts in obliged.items()}
    return {
        prefix: found[0][0]
        for prefix, found in fitting.items()
        if found and prefix not in taken and found[0][0] not in systems
    }
