"""Cuts a passage into sentences of words, keeping quantities, quotations and lists whole."""

import re
from collections.abc import Iterator

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.quantities import find_limits
from reqloom.extract.language.words import ARROW, CONJUNCTIONS, MODALS, Word, has_any
from reqloom.model import Requirement

_FIXED = "|".join(sorted(word_list("fixed_phrases"), key=lambda phrase: (-len(phrase), phrase)))
_TOKEN = re.compile(
    r"""(?P<aside>\((?:[^()]|\([^()]*\)){0,300}\) | (?<=;\ )\d\d?\.(?=\ [A-Z]))
      | (?P<quoted>"[^"]{1,80}"|“[^”]{1,80}”|(?<!\w)['‘][^'’]{1,60}['’](?!\w))
      | (?P<arrow>-{1,2}>|=>|[→⇒➔])
      | (?P<placeholder>`?<\w[\w ,-]{0,40}>`?)
      | (?P<fixed>(?i:FIXED)\b(?![-'’]))
      | \d\d?:\d\d | (?:e\.g|i\.e|etc)\. | and/or
      | \w+(?=n['’]t\b) | n['’]t\b | ['’](?:s|ve|ll|re)\b
      | \w+(?:[-/.&+]\w+)* | \S""".replace("FIXED", _FIXED.replace(" ", r"\ ")),
    re.VERBOSE,
)
# "Fault Logging – The unit shall…"
_RUN_IN_TITLE = re.compile(
    r"(?!(?:If|When|While|In|On|From|After|During)\b)"
    r"(?:(?!shall|must|will)[\w/&'-]+ ){0,5}[\w/&'-]+"
    r"(?: ?[–—]| -|:) (?=[^.:]{3,120}\b(?:shall|must|will|should)\b)"
)
_ABBREVIATIONS = word_list("abbreviations")
_CONTRACTIONS = {"'ve": "have", "'ll": "will", "'re": "are"}
_VERB_FOLLOWS = MODALS | {"to"}


def sentences_of(passage: Requirement, names: re.Pattern[str] | None = None) -> list[list[Word]]:
    """`names` matches those that must stay whole, such as "Monitor and Control System"."""
    sentences: list[list[Word]] = [[]]
    title = _RUN_IN_TITLE.match(passage.text)
    words = list(
        _with_list_joints(passage, list(_words(passage.text, title.end() if title else 0, names)))
    )
    for index, word in enumerate(words):
        if not _ends_sentence(words, index):
            if word.text != ".":
                sentences[-1].append(word)
        elif sentences[-1]:
            sentences.append([])
    return [_with_plain_if(sentence) for sentence in sentences if sentence]


def _with_plain_if(words: list[Word]) -> list[Word]:
    """ "Should the pump fail, …" is "If the pump fail, …"."""
    is_inverted = words[0].lower == "should" and not has_any(words[1:2], ("be", "have", "not"))
    if is_inverted and has_any(words, (",",)):
        words[0].lower = "if"
    return words


def _words(text: str, at: int, names: re.Pattern[str] | None) -> Iterator[Word]:
    limits = {limit.phrase.start: limit for limit in find_limits(text)}
    while match := _TOKEN.search(text, at):
        start, at = match.span()
        if limit := limits.get(start):
            at, written = limit.phrase.end, limit.phrase.text
            yield Word(written, start, at, written.lower(), "QTY", limit=limit)
        elif names and (name := names.match(text, start)):
            at = name.end()
            yield Word(name[0], start, at, name[0].lower(), "NNP")
        elif match["arrow"]:
            yield Word(match[0], start, at, ARROW, "PUNCT")
        elif match["quoted"]:
            inside = match[0][1:-1].rstrip(".,")
            yield Word(inside, start + 1, start + 1 + len(inside), f'"{inside.lower()}"', "NNP")
            if match[0][-2] == ".":
                yield Word(".", at - 2, at, ".")
        elif not match["aside"]:
            tag = "CD" if match["placeholder"] else ""
            lower = match[0].lower().replace("’", "'")
            yield Word(match[0], start, at, _CONTRACTIONS.get(lower, lower), tag)


def _ends_sentence(words: list[Word], index: int) -> bool:
    if words[index].text not in (".", "!", "?") or words[index].tag:
        return False
    if index + 1 == len(words):
        return True
    return words[index + 1].text[:1].isalnum() and words[index - 1].lower not in _ABBREVIATIONS


def _with_list_joints(passage: Requirement, words: list[Word]) -> Iterator[Word]:
    """Put "and" between the items of a list, which have lost their markers."""
    starts, end = [], len(passage.text)
    for item in reversed(passage.items):
        end = max(passage.text.rfind(item, 0, end), 0)
        starts.append(end)
    lead_in = [word for word in words if word.end <= end and word.text != ":"]
    verbs_follow = bool(lead_in) and lead_in[-1].lower in _VERB_FOLLOWS
    for index, word in enumerate(words):
        following = words[index + 1] if index + 1 < len(words) else None
        if following and following.start in starts and word.text in (".", ";", ",", ":"):
            if word.text == ":" and not verbs_follow:
                yield word
            continue
        if word.start in starts:
            if word.start > end and words[index - 1].lower not in CONJUNCTIONS:
                yield Word("and", word.start, word.start, "and", "CC")
            if verbs_follow and not word.tag:
                word.tag = "VB"
        yield word
