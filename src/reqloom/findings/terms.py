"""Terms and abbreviations that requirements rely on and the document never explains."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from reqloom.findings.names import misspelt
from reqloom.findings.subject import Subject, listing
from reqloom.findings.vocabulary import listed
from reqloom.model import (
    THINGS,
    ElementKind,
    Fault,
    Finding,
    Mark,
    RelationKind,
    Requirement,
    Specification,
    SystemModel,
    Thing,
)
from reqloom.text.content import content_words
from reqloom.text.initials import abbreviates
from reqloom.text.words import parts_of_speech

_WORD = (
    r"(?!(?:of|the|an?|and|or|to|in|on|at|by|for|is|are|shall|has|with|from|that)\b)[A-Za-z][\w-]*"
)
_RELIED_ON = re.compile(
    r"\b(?i:during|in|within|outside|inside|under|below|above|at|to|per|with|whenever|while|when|if"
    r"|until|unless|after|before|exceeds?|reach(?:es)?|beyond|throughout|of|for|use|apply|follow|once|on|by"
    r"|from|into|as|meets?|enters?|leaves?|honou?r|observe|obey)"
    rf" (?:the|an?|its|any|each|every) (?P<term>(?:{_WORD} ){{1,2}}"
    rf"(?P<head>(?i:{'|'.join(sorted(listed('terms_of_art')))})))"
    r"(?![\w-]| (?:of|set|given|defined|specified|from|between|\(|\d|in (?:Table|Annex|Section)))"
)
_PROPER_NAME = re.compile(
    r"(?<![:;\w-])(?<!: )"
    r"(?!(?:The|An?|If|In|On|At|From|To|After|During|When|Each|Every|While|Given|Once) )"
    r"[A-Z][a-z]+(?:[ -](?:[A-Z][a-z]+|[A-Z]\b))+"
    r"|(?<=[a-z] )(?:Class|Category|Level|Tier|Zone|Grade|Type|Profile|Band) \d\b(?![.-]\d)"
)
_ABBREVIATION = re.compile(r"(?<![\w<_-])[A-Z]{3,6}(?![\w>_-]| ?\(| \d|(?: \w{1,2})? =)")
_DESCRIBES = re.compile(r"-\w+(?:able|ible|ed)\b")
"""An "operator-adjustable limit" explains itself."""
_CITED = re.compile(r"\[[^\]]*\]|(?<=[a-z] )\([A-Z][^()]*\)|\b[\w-]+(?:/[\w-]+){2,}")
_MEMBERS = re.compile(r" [a-z]+[^su\W]s (?:are|shall|must|may|can|get)\b")
_OBLIGES = re.compile(r"(?i)\b(?:shall|must)\b")
_NEXT_WORD = re.compile(r" (?!(?:will|can|may|must|might|while|till|up|down|back)\b)([a-z]+)")
MOST_APART = 2
"""More abbreviations than this are one finding, since one sitting mends them."""
_GROUP = "Terms that are never defined"


def undefined_terms(subject: Subject) -> Iterator[Finding]:
    model = subject.model
    coined = list(_coined_terms(model))
    yield from coined
    reported = {finding.requirements for finding in coined}
    yield from (each for each in _proper_names(model) if each.requirements not in reported)
    yield from _abbreviations(model)


def _coined_terms(model: SystemModel) -> Iterator[Finding]:
    """ "…while the pack is in the fade band", when no other sentence speaks of fading."""
    passages = model.specification.passages
    uses = Counter(word for passage in passages for word in set(content_words(passage.text)))
    spoken = [" ".join(content_words(passage.text)) for passage in passages]
    known = {content_words(term.name) for term in model.terms}
    known |= {content_words(e.name) for e in model.of_kind(ElementKind.VALUE)}
    moved = {
        end
        for r in model.relations
        if r.kind is RelationKind.TRANSITION
        for end in (r.source, r.target)
    }
    known |= {content_words(model.by_id[id].name) for id in moved}
    for requirement in model.specification.requirements:
        for match in _RELIED_ON.finditer(requirement.text):
            words = content_words(match["term"])
            is_plain = bool(set(match["term"].lower().split()) & listed("plain_modifiers"))
            if (
                words not in known
                and words[:-1] not in known
                and not is_plain
                and not _goes_on(match)
                and not _DESCRIBES.search(match["term"])
                and sum(" ".join(words[-2:]) in text for text in spoken) < 2
                and any(uses[word] == 1 for word in words[:-1])
            ):
                yield _never_defined(Mark(requirement.key, *match.span("term")), match["term"])


def _goes_on(match: re.Match[str]) -> bool:
    """ "Mode" is not the head of "a sudden mode change". In "the mode changes", it is."""
    following = _NEXT_WORD.match(match.string, match.end())
    if not following or not re.fullmatch(_WORD, word := following[1]):
        return False
    kinds = parts_of_speech(word)
    return kinds == {"NOUN"} or (kinds == {"NOUN", "VERB"} and not word.endswith(("s", "ing")))


def _proper_names(model: SystemModel) -> Iterator[Finding]:
    """ "…for every Category R load", in a document that otherwise capitalises little."""
    specification = model.specification
    texts = [
        *(p.text for p in specification.passages),
        *{h for p in specification.passages for h in p.place.headings},
    ]
    uses = Counter(word for text in texts for word in set(content_words(text)))
    named = {
        content_words(n)
        for e in model.of_kind(*THINGS, ElementKind.STATE)
        if len(e.requirements) > 1 or e.kind is ElementKind.STATE
        for n in (e.name, *e.aliases)
    }
    named |= {
        content_words(model.by_id[end].name)
        for r in model.relations
        for end in (r.source, r.target)
    }
    named |= {content_words(name) for term in model.terms for name in (term.name, *term.synonyms)}
    found = [
        (Mark(requirement.key, *match.span()), match[0])
        for requirement in _demands(specification)
        for match in _PROPER_NAME.finditer(requirement.text)
        if (words := content_words(match[0])) not in named
        and match[0] not in listed("well_known_names")
        and match[0].lower() not in requirement.text
        and not _CITED.search(requirement.text, 0, match.start())
        and not re.match(r"[\w ]{0,30} \([A-Z]+\)", requirement.text[match.end() :])
        and any(uses[word] == 1 for word in words)
    ]
    if len(found) <= 3 + len(specification.requirements) // 50:
        for mark, name in found:
            is_a_class = _is_a_class(name, specification.by_key[mark.requirement].text[mark.end :])
            fault = Fault.DOCUMENT if is_a_class else Fault.READING
            yield replace(_never_defined(mark, name), fault=fault)


def _is_a_class(name: str, after: str) -> bool:
    """ "Gold Circle members" and "the Amber Regime" need defining. A product does not."""
    first, *_, last = re.split("[ -]", name.lower())
    is_coined = last in listed("terms_of_art") or (
        first in listed("terms_of_art") and len(last) < 2
    )
    return not after.startswith(":") and (is_coined or bool(_MEMBERS.match(after)))


def _demands(specification: Specification) -> list[Requirement]:
    """Where many say "shall", the others are prose, on which nothing depends."""
    obliging = [r for r in specification.requirements if _OBLIGES.search(r.text)]
    return (
        obliging
        if 3 * len(obliging) > len(specification.requirements)
        else [*specification.requirements]
    )


def _never_defined(mark: Mark, term: str) -> Finding:
    key = mark.requirement
    message = f'{key} depends on "{term}", which the document never defines. Define it.'
    return Finding("undefined_term", (key,), message, marks=(mark,), group=_GROUP)


def _abbreviations(model: SystemModel) -> Iterator[Finding]:
    specification = model.specification
    explained = {
        name.removesuffix("s").upper()
        for term in model.terms
        for name in (term.name, *term.synonyms)
    }
    explained |= {
        e.name.upper()
        for e in model.elements
        if e.kind is ElementKind.STATE or (isinstance(e, Thing) and e.satisfies)
    }
    explained |= listed("well_known_abbreviations") | listed("unfinished")
    # A word in capitals for emphasis, or as a literal, also occurs in lower case.
    explained |= {
        w.upper() for p in specification.passages for w in re.findall(r"\b[A-Za-z][a-z]+\b", p.text)
    }
    explained |= {w for p in specification.passages for w in re.findall(r"[A-Z]+", p.id or "")}
    explained |= misspelt(specification.passages).keys()
    uses: dict[str, list[Mark]] = defaultdict(list)
    # A subscript may come apart from its symbol: "V TBI" is VTBI, and "I:EPCV" has an EPCV.
    longer = " ".join(
        set(re.findall(r"\S*[A-Z]{4}\S*", " ".join(p.text for p in specification.passages)))
    )
    explained |= {w for term in model.terms for w in re.findall(r"[A-Z]+", term.name)}
    for requirement in _demands(specification):
        text = _CITED.sub(lambda cited: " " * len(cited[0]), requirement.text)
        for found in _ABBREVIATION.finditer(text):
            word = found[0]
            is_short = sum(letter in "AEIOU" for letter in word) < 2 and len(word) < 5
            is_known = word in explained or parts_of_speech(word) - {"PROPN"}
            if is_short and not is_known and not _is_a_scrap(found, longer):
                uses[word].append(Mark(requirement.key, *found.span()))
    whole = _whole_text(specification)
    uses = {word: marks for word, marks in uses.items() if not _is_spelled_out(word, whole)}
    for some in [[*uses]] if len(uses) > MOST_APART else [[each] for each in uses]:
        marks = tuple(mark for abbreviation in some for mark in uses[abbreviation])
        said = (
            "is never spelled out. Add it" if len(some) == 1 else "are never spelled out. Add them"
        )
        named = listing((f'"{abbreviation}"' for abbreviation in some), most=12)
        yield Finding(
            "undefined_term",
            tuple(dict.fromkeys(mark.requirement for mark in marks)),
            f"{named} {said} to the list of abbreviations.",
            marks=marks,
        )


def _whole_text(specification: Specification) -> str:
    """A list of abbreviations may have been read as headings, as prose, or not at all."""
    headings = (heading for place in specification.outline for heading in place.headings[-1:])
    skipped = (each.text for each in specification.skipped)
    return "\n".join((*headings, *skipped, *(each.text for each in specification.passages)))


def _is_spelled_out(abbreviation: str, text: str) -> bool:
    """It is followed by a name that it can be short for, as in such a list."""
    entries = re.findall(rf"\b{abbreviation}s?\b[\s|:=–—-]+(?=([A-Z][a-z][^\n.;|]{{0,60}}))", text)
    names = (entry.split()[: len(abbreviation) + 1] for entry in entries)
    return any(len(name) > 1 and abbreviates(abbreviation, " ".join(name)) for name in names)


def _is_a_scrap(found: re.Match[str], longer: str) -> bool:
    before = re.search(r"\b[A-Z]{1,2} $", found.string[: found.start()])
    after = re.match(r" [A-Z]{1,2}\b", found.string[found.end() :])
    joined = f"{before[0] if before else ''}{found[0]}{after[0] if after else ''}".replace(" ", "")
    return joined != found[0] and joined in longer
