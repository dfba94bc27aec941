"""Cuts a passage into sentences of words, keeping quantities, quotations and lists whole."""

import re
from collections.abc import Iterator

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.limits import find_limits
from reqloom.extract.language.words import (
    ARROW,
    CONJUNCTIONS,
    CONNECTIVES,
    MODALS,
    PREPOSITIONS,
    Word,
    has_any,
)
from reqloom.model import Requirement
from reqloom.text.numbers import GROUPED, SPELLED

_PHRASES = word_list("fixed_phrases") | word_list("denying_phrases")
_FIXED = "|".join(sorted(_PHRASES, key=lambda phrase: (-len(phrase), phrase)))
_TOKEN = re.compile(
    r"""(?P<aside>\((?:[^()]|\([^()]*\)){0,300}\) | (?<=;\ )\d\d?\.(?=\ [A-Z]))
      | (?P<quoted>"[^"]{1,80}"|“[^”]{1,80}”|(?<!\w)['‘][^'’]{1,60}['’](?!\w))
      | (?P<arrow>-{1,2}>|=>|[→⇒➔])
      | (?P<placeholder>`?<\w[\w ,-]{0,40}>`?)
      | (?P<name>(?<=[a-z,]\ )Out\ [Oo]f\ [A-Z]\w+ | CAN(?=\ [a-z])
          | (?<=[Tt]he\ )(?:AND|OR|NOT)\b
          | (?<=[a-z\d,]\ )(?:CAN|May)(?![\w/-]))
      | (?P<fixed>(?i:FIXED)\b(?![-'’]|\ than\b))
      | [Ii]f\ (?:yes|no)(?=,)
      | (?P<count>GROUPED | SPELLED(?![\w-]))
      | \d\d?:\d\d | (?:e\.g|i\.e|etc)\. | and/or
      | \w+(?=n['’]t\b) | n['’]t\b | ['’](?:s|ve|ll|re)\b
      | \w+(?:[-/.&+]\w+)* | \S""".replace("FIXED", _FIXED.replace(" ", r"\ "))
    .replace("GROUPED", GROUPED)
    .replace("SPELLED", SPELLED),
    re.VERBOSE,
)
# "Fault Logging – The unit shall…"
_RUN_IN_TITLE = re.compile(
    r"(?!(?:If|When|While|In|On|From|After|During)\b)"
    r"(?:(?!shall|must|will)[\w/&'-]+ ){0,5}[\w/&'-]+"
    r"(?: ?[–—]| -|:) (?=[^.:]{3,120}\b(?:shall|must|will|should)\b)"
)
# "The pump shall stop.", "If it is full, it stops.", but not "The date of the test."
_OWN_SENTENCE = re.compile(
    r"(?=.*\.\)?$)"
    r"(?:(?:If|When|Then) |[A-Z].*\b(?:shall|must|will)\b|(?:The|An?) .*\ws (?:the|an?) )"
)
# "Output Queue – a buffer of frames": the name is no order to output something.
_DEFINED_NAME = re.compile(r"(?:[A-Z][\w/&-]* ){1,5}(?=[–—-](?: [a-z]|$))")
# "…shall take one of the following actions:"
_CHOICE = re.compile(r"\b(?:(?:one|either) of (?:the|these)\b[^.:;]{0,60}|either)[:\s]*$")
_ABBREVIATIONS = word_list("abbreviations")
_PLAIN = {"'ve": "have", "'ll": "will", "'re": "are", "if yes": "if so", "if no": "if not"}
_VERB_FOLLOWS = MODALS | {"to"}


def sentences_of(passage: Requirement, names: re.Pattern[str] | None = None) -> list[list[Word]]:
    """`names` matches those that must stay whole, such as "Monitor and Control System"."""
    sentences: list[list[Word]] = [[]]
    title = _RUN_IN_TITLE.match(passage.text)
    words = list(
        _with_list_joints(passage, list(_words(passage.text, title.end() if title else 0, names)))
    )
    defined = _DEFINED_NAME.match(passage.text)
    for index, word in enumerate(words):
        if defined and word.end < defined.end():
            word.tag = word.tag or "NNP"
        if not _ends_sentence(words, index):
            if word.text != ".":
                sentences[-1].append(word)
        elif sentences[-1]:
            sentences.append([])
    return [_with_comma(_with_plain_which(_with_plain_if(s))) for s in sentences if s]


def _with_comma(words: list[Word]) -> list[Word]:
    """ "As a nurse I need…" is "As a nurse, I need…"."""
    at = next((at for at, word in enumerate(words) if word.text == "I"), 0)
    if at < 2 or words[0].lower != "as" or has_any(words[:at], (",",)):
        return words
    end = words[at - 1].end
    return [*words[:at], Word(",", end, end, ","), *words[at:]]


def _with_plain_which(words: list[Word]) -> list[Word]:
    """ "lines, each of which has…" is "lines, which has…"."""
    idle = {
        word
        for share, of, which in zip(words, words[1:], words[2:], strict=False)
        if share.lower in ("each", "all", "both") and (of.lower, which.lower) == ("of", "which")
        for word in (share, of)
    }
    return [word for word in words if word not in idle]


def _with_plain_if(words: list[Word]) -> list[Word]:
    """ "Should the pump fail, …" is "If the pump fail, …", and "provided" is "provided that"."""
    is_inverted = words[0].lower == "should" and not has_any(words[1:2], ("be", "have", "not"))
    if is_inverted and has_any(words, (",",)):
        words[0].lower = "if"
    for at, word in enumerate(words[:-2]):
        opens = at == 0 or words[at - 1].text == ","
        if opens and word.lower == "provided" and words[at + 1].lower not in PREPOSITIONS:
            word.lower = "provided that"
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
            is_number = match["placeholder"] or (match["count"] and not match[0].isalpha())
            tag = "CD" if is_number else "NNP" if match["name"] else ""
            # The CAN bus and the OR gate must not be taken for function words.
            is_homonym = match["name"] and match[0].isalpha()
            lower = match[0] if is_homonym else match[0].lower().replace("’", "'")
            yield Word(match[0], start, at, _PLAIN.get(lower, lower), tag)


def _ends_sentence(words: list[Word], index: int) -> bool:
    if words[index].text not in (".", "!", "?") or words[index].tag:
        return False
    if index + 1 == len(words):
        return True
    is_shortened = (
        words[index - 1].lower in _ABBREVIATIONS and words[index].start < words[index].end
    )
    return words[index + 1].text[:1].isalnum() and not is_shortened


def _with_list_joints(passage: Requirement, words: list[Word]) -> Iterator[Word]:
    """The items of a list have lost their markers. Join its phrases, and part its sentences."""
    items, end = dict[int, str](), len(passage.text)
    for item in reversed(passage.items):
        end = max(passage.text.rfind(item, 0, end), 0)
        items[end] = item
    capitalised = {start for start, item in items.items() if item[:1].isupper()}
    are_whole = 2 * sum(bool(_OWN_SENTENCE.match(item)) for item in passage.items) > len(
        capitalised
    )
    sentences = capitalised if are_whole else set()
    opens_list, verbs_follow, joint = True, False, "and"
    for index, word in enumerate(words):
        following = words[index + 1] if index + 1 < len(words) else None
        if word.start in sentences:
            yield Word(".", word.start, word.start, ".")
            opens_list = True
        elif word.start in items:
            if opens_list:
                choice = _CHOICE.search(passage.text, 0, word.start)
                joint = "or" if choice else "and"
                is_of_deeds = choice is not None and "actions" in choice[0]
                verbs_follow = is_of_deeds or _leads_to_verbs(words[:index])
            elif words[index - 1].lower not in CONJUNCTIONS:
                yield Word(joint, word.start, word.start, joint, "CC")
            if verbs_follow and not word.tag and word.lower not in CONNECTIVES:
                word.tag = "VB"
            opens_list = False
        ends_item = following and following.start in items and word.text in (".", ";", ",", ":")
        if not ends_item or (word.text == ":" and not _leads_to_verbs(words[:index])):
            yield word


def _leads_to_verbs(lead_in: list[Word]) -> bool:
    """ "The pump shall:"."""
    return has_any([word for word in lead_in[-2:] if word.text != ":"][-1:], _VERB_FOLLOWS)
