"""The pieces of PlantUML that several diagram types share: names, arrows and declarations."""

import re
from dataclasses import dataclass
from typing import TypedDict

from reqloom.plantuml.escape import unescape

WORD = r"[\w$@]++(?:(?:\.|::)[\w$]++)*+"
QUOTED = r'"[^"]*+"'
_DIRECTION = r"(?:(?i:left|right|up|down|le|ri|do|[lrud])(?=[-.=~\[]))?"
_STYLE = r"(?:\[[^\]]*+\])?"
SHAFT = rf"[-.=~]++{_STYLE}{_DIRECTION}{_STYLE}[-.=~]*+"
STEREOTYPE = re.compile(r"(?:<<|«)((?:[^<>«»])*+)(?:>>|»)")

_MARKUP = re.compile(
    r"</?(?:[biusw]|color|size|font|back|img|sub|sup|plain|strike)\b[^<>]*+>|<[&$][^<>]*+>|\*\*"
)
_NEGATION = re.compile(r"^(?:«|<<)(?:forbidden|not)(?:»|>>)")
_TOKEN = re.compile(
    rf"{QUOTED}|<<[^<>]*+>>|\[\[[^\[\]]*+\]\]|<[^<>]*+>|#[^\s{{]++|\([^()]*+\)/?|\[[^\[\]]*+\]"
    r"|:[^:]++:/?|[{}]|[^\s\"<{},]++"
)


def plain(text: str) -> str:
    """The words that a reader sees, on one line."""
    spaced = re.sub(r"\\[nlrt]", " ", _MARKUP.sub("", text))
    return unescape(" ".join(spaced.split()))


def is_wrapped(token: str) -> bool:
    return token[0] in '"([:'


def unwrapped(token: str) -> str:
    """A name without the quotes, brackets or colons around it."""
    return token.removesuffix("/")[1:-1].strip() if is_wrapped(token) else token


def stereotypes(text: str) -> list[str]:
    """Those in `text`, without spots, sprites and colours."""
    bare = (re.sub(r"^\s*\([^)]*\)", "", found) for found in STEREOTYPE.findall(text))
    names = (name.strip() for found in bare for name in found.split(","))
    return [name for name in names if name and name[0] not in "#$"]


@dataclass(frozen=True, slots=True)
class Declaration:
    code: str
    """What other lines call it."""
    name: str
    stereotypes: tuple[str, ...]
    parents: tuple[str, ...]
    opens: bool


def declaration(text: str) -> Declaration:
    """Read what follows a keyword: `"Flight Computer" as FC <<block>> extends Unit #red {`."""
    tokens = _TOKEN.findall(text)
    opens = "{" in tokens and "}" not in tokens
    head = tokens[: tokens.index("{")] if "{" in tokens else tokens
    words = [token for token in head if not token.startswith(("<", "#", "[[", "}"))]
    cut = next((i for i, w in enumerate(words) if i and w in ("extends", "implements")), len(words))
    parents = [unwrapped(word) for word in words[cut:] if word not in ("extends", "implements")]
    name = code = words[0] if words else '""'
    if len(words) > 2 and words[1].lower() == "as":
        code = words[2]
        if is_wrapped(code) and (not is_wrapped(name) or (code[0] == '"' and name[0] != '"')):
            name, code = code, name
    shown = re.split(r"\\n(?:--|==|\.\.|__)", unwrapped(name))[0]
    marks = stereotypes(" ".join(token for token in head if token.startswith("<<")))
    return Declaration(unwrapped(code), plain(shown), tuple(marks), tuple(parents), opens)


def unbracketed(guard: str) -> str:
    return plain(guard[1:-1] if re.fullmatch(r"\[[^\[\]]*\]", guard) else guard)


class Caption(TypedDict, total=False):
    """The fields of `Relation` that an arrow's text gives."""

    label: str
    guard: str
    effect: str
    limit: str
    negated: bool


def caption(text: str) -> Caption:
    """`«forbidden» trigger [guard] / effect {limit}`. The slash in km/h starts no effect."""
    text = re.sub(r"\\n", " ", text).strip()
    found = Caption(negated=bool(_NEGATION.match(text)))
    text = _NEGATION.sub("", text)
    if limit := re.search(r"(?<!/ )\{([^{}=]*+|[^{}]*[<>]=[^{}]*+)\}$", text):
        text, found["limit"] = text[: limit.start()], plain(limit[1])
    if match := re.fullmatch(r"([^\[]*+)(?<!\w)\[(.*)\]\s*+(?:/(.*))?", text):
        trigger, guard, effect = match[1], match[2], match[3] or ""
    else:
        trigger, *rest = re.split(r"(?:^|\s)/|/\s", text, maxsplit=1)
        guard, effect = "", "".join(rest)
    return found | {"label": plain(trigger), "guard": plain(guard), "effect": plain(effect)}


def whole_caption(text: str) -> Caption:
    """For arrows whose text has no trigger and effect, so that a slash is only a slash."""
    return caption(re.sub(r"(?<!<)/", "&#47;", text))
