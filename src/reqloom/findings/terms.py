"""Terms and abbreviations that requirements rely on and the document never explains."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from reqloom.findings.vocabulary import content_words, listed
from reqloom.model import THINGS, ElementKind, Finding, RelationKind, SystemModel, Thing

_WORD = (
    r"(?!(?:of|the|an?|and|or|to|in|on|at|by|for|is|are|shall|has|with|from|that)\b)[A-Za-z][\w-]*"
)
_RELIED_ON = re.compile(
    r"\b(?i:during|in|within|outside|inside|under|below|above|at|to|per|with|whenever|while|when|if"
    r"|until|unless|after|before|exceeds?|reach(?:es)?|beyond|throughout|of|for|use|apply|follow)"
    rf" (?:the|an?|its) (?P<term>(?:{_WORD} ){{1,2}}"
    rf"(?P<head>(?i:{'|'.join(sorted(listed('terms_of_art')))})))"
    r"(?![\w-]| (?:of|set|given|defined|specified|from|between|\(|\d|in (?:Table|Annex|Section)))"
)
_PROPER_NAME = re.compile(
    r"(?<![:;\w-])(?<!: )"
    r"(?!(?:The|An?|If|In|On|At|From|To|After|During|When|Each|Every|While|Given|Once) )"
    r"[A-Z][a-z]+(?: (?:[A-Z][a-z]+|[A-Z]\b))+"
)
_ABBREVIATION = re.compile(r"(?<![\w<_-])[A-Z]{3,6}(?![\w>_-]| ?\(| \d)")


def undefined_terms(model: SystemModel) -> Iterator[Finding]:
    yield from _coined_terms(model)
    yield from _proper_names(model)
    yield from _abbreviations(model)


def _coined_terms(model: SystemModel) -> Iterator[Finding]:
    """ "…while the pack is in the fade band", when no other sentence speaks of fading."""
    passages = model.specification.passages
    uses = Counter(word for passage in passages for word in set(content_words(passage.text)))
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
                and any(uses[word] == 1 for word in words[:-1])
            ):
                yield _never_defined(requirement.key, match["term"])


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
        (requirement.key, match[0])
        for requirement in specification.requirements
        for match in _PROPER_NAME.finditer(requirement.text)
        if (words := content_words(match[0])) not in named
        and any(uses[word] == 1 for word in words)
        and not _RELIED_ON.search(requirement.text)
    ]
    if len(found) <= 3 + len(specification.requirements) // 50:
        yield from (_never_defined(key, name) for key, name in found)


def _never_defined(key: str, term: str) -> Finding:
    message = f'{key} depends on "{term}", which the document never defines. Define it.'
    return Finding("undefined_term", (key,), message)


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
    users: dict[str, dict[str, None]] = defaultdict(dict)
    for requirement in specification.requirements:
        for abbreviation in _ABBREVIATION.findall(requirement.text):
            if (
                abbreviation not in explained
                and sum(letter in "AEIOU" for letter in abbreviation) < 2
                and len(abbreviation) < 5
            ):
                users[abbreviation][requirement.key] = None
    for abbreviation, keys in users.items():
        yield Finding(
            "undefined_term",
            tuple(keys),
            f'"{abbreviation}" is never spelled out. Add it to the list of abbreviations.',
        )
