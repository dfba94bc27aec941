"""Obligations that rest on a word which no test can verify."""

import re
from collections.abc import Iterator

from reqloom.findings.subject import Subject
from reqloom.findings.vocabulary import listed
from reqloom.findings.wording import OBLIGES, UNFINISHED
from reqloom.model import Fault, Finding, Mark, Requirement, Severity
from reqloom.text.quantities import find_quantities
from reqloom.text.sentences import sentence_ranges

_VAGUE = re.compile(
    r"(?<![\w/“\"-])(?<!the (?=various))(?<!most )(?<!least )"
    r"(?!(?:(?<=\bis )|(?<=\bare )|(?<=\bboth )|(?<=\balso ))acceptable)"
    rf"({'|'.join(sorted(listed('vague') | listed('mildly_vague'), reverse=True))})"
    r"(?![\w-]| for use| (?:bit|byte|digit|figure)s?\b|(?<=as required) (?:by|in)\b"
    r"|(?<=mi[sz]e)\b[\w ,]{0,25}\b(?:window|dialog)s?\b)"
)
_ONLY_A_TITLE = re.compile(r"(?:(?!shall|must|will)[\w/&'-]+ ){1,6}[–—-]")
_BINDS = re.compile(r"(?i)\b(?:shall|must)\b")
_ADVISES = re.compile(r"(?i)\bshould\b")
_OBLIGES_NOTHING = re.compile(
    r"(?i)^\W*(?:note|rationale|comment|example|guidance)s?\b\W*\d*\s*[:.–-]"
    r"|\b(?:is|are|be) (?:defined as|understood as|taken to mean)\b|\b(?:shall mean|refers to)\b"
    r"|\b(?:as a (?:design )?(?:goal|guide|guideline)|design goal|is recommended)\b"
)
_ASIDE = re.compile(
    r"(?i)\([^()]*\)|\[[^\[\]]*\]"
    r"|\b(?:such as|e\.g|for example|for instance|like|in order to|so as to|so that|because"
    r"|thereby|thus|to (?:avoid|ensure|facilitate|help))\b(?:(?!\b(?:shall|must|should)\b)[^;])*"
    r"|^to \w+[^,]*,|(?<!ed )(?<!able )\bto m(?:in|ax)imi[sz]e\b"
    r"|, (?:\w+ly )?(?!during|including)\w+ing\b(?:(?!\b(?:shall|must|should)\b)[^;])*$"
)
"""Brackets, examples, purposes and results. The obligation stands without them."""
_CRITERION = re.compile(
    r"(?i)\bi\.e\b|\bthat is,|\bnamely\b|\bas follows\b|:\s*\S|\bin accordance with\b"
    r"|\baccording to\b|\b(?:defined|specified|given|described|listed|stated) (?:in|by|below)\b"
    r"|\bas per\b|\b(?:in|per) (?:table|section|annex|appendix|figure)\b"
)
_ENOUGH_TO = re.compile(r"(?:sufficient|adequate|suitable)(?:ly)? (?:[\w-]+ ){0,3}to \w")
_NUMBER = re.compile(r"(?<![\w.(-])\d+(?![\w-]|\.\d+\.)")
_A_MINIMUM = re.compile(r"(?i)\b(?:includ(?:e|es|ing)|at least|minimum|not limited to)\b")
_GLOSSES = re.compile(r"(?i)(?:\d\S*(?: \S+)?,? or|i\.e\.?,?|that is,?|which is|equal to|=) $")
_TOLERANCE = re.compile(r"(?i)±|\+/-|\b(?:tolerance|plus or minus)\b")


def vague_requirements(subject: Subject) -> Iterator[Finding]:
    requirements = subject.model.specification.requirements
    binding, advising = (
        sum(bool(modal.search(each.text)) for each in requirements) for modal in (_BINDS, _ADVISES)
    )
    for requirement in requirements:
        key, text = requirement.key, requirement.text
        if _ONLY_A_TITLE.fullmatch(text):
            message = f"{key} has a title but no text. Write it."
            marks = (Mark(key, 0, len(text)),)
            yield Finding(
                "vague_requirement", (key,), message, severity=Severity.MAJOR, marks=marks
            )
        elif _VAGUE.search(text) and not UNFINISHED.search(text):
            words = dict(_vague_words(requirement, should_binds=advising >= binding))
            if certain := [word for word, is_certain in words.items() if is_certain]:
                yield _unverifiable(key, certain, Fault.DOCUMENT)
            elif words:
                yield _unverifiable(key, [*words], Fault.READING)


def _unverifiable(key: str, words: list[re.Match[str]], fault: Fault) -> Finding:
    quoted = " and ".join(dict.fromkeys(f'"{word[0]}"' for word in words))
    is_certain = fault is Fault.DOCUMENT
    return Finding(
        "vague_requirement",
        (key,),
        f"No test can verify {quoted} in {key}. Give a figure or a closed list.",
        fault=fault,
        marks=tuple(Mark(key, *word.span()) for word in words),
        group="Words that no test can verify" if is_certain else "Words that may be too vague",
    )


def _vague_words(
    requirement: Requirement, should_binds: bool
) -> Iterator[tuple[re.Match[str], bool]]:
    """Each with whether the obligation surely rests on it."""
    text = requirement.text
    is_terse = bool(requirement.id) and not OBLIGES.search(text)
    for start, end in sentence_ranges(text):
        sentence = text[start:end]
        binds, advises = bool(_BINDS.search(sentence)), bool(_ADVISES.search(sentence))
        if not (is_terse or binds or advises) or _OBLIGES_NOTHING.search(sentence):
            continue
        asides = [range(*aside.span()) for aside in _ASIDE.finditer(sentence)]
        for word in _VAGUE.finditer(text, start, end):
            before, after = text[start : word.start()], text[word.end() : end]
            is_aside = any(len(before) in aside for aside in asides)
            if not (is_aside or _is_told(word[0], before, after, text[end:])):
                is_firm = is_terse or binds or should_binds
                yield word, is_firm and not _is_doubtful(word[0], before, text[end:])


def _is_told(word: str, before: str, after: str, rest: str) -> bool:
    """The passage itself says what would pass a test."""
    if word in listed("open_lists"):
        return bool(_A_MINIMUM.search(before))
    if word == "approximately":
        return bool(_GLOSSES.search(before) or _TOLERANCE.search(after + rest))
    return bool(
        _CRITERION.search(after)
        or _ENOUGH_TO.match(word + after)
        or _NUMBER.search(re.sub(r"(?i)\(see [^()]*\)", "", after))
        or any(find_quantities(after + rest))
    )


def _is_doubtful(word: str, before: str, rest: str) -> bool:
    """It is often harmless, or other words of the passage may be its criterion."""
    if word in listed("open_lists") or word == "approximately":
        return False
    return bool(
        word in listed("mildly_vague") or _CRITERION.search(rest) or any(find_quantities(before))
    )
