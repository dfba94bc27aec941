"""Corrections as YAML. Edits touch only their own lines, so comments and layout last."""

import difflib
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import yaml
from pydantic import ValidationError

from reqloom.corrections.entries import VERBS, Anchor, Correction, Properties, Quote
from reqloom.errors import InputError

FORMAT = 1
HEADER = f"""\
# Corrections to a Reqloom model, applied from top to bottom after every run.
# Edit them here or in `reqloom review`, and keep this file with the specification.
format: {FORMAT}
corrections:
"""
_DEEPEST = 6
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_MEND = "Mend it in a text editor. The file has not been changed."
_NUMBER_SIGN = re.compile(
    r"""(?<=[^\s"'\]}:,-] )\#(?=[A-Za-z]{0,2}-?\d|[A-Z](?:$|[,\]}])|[B-HJ-Z]\ |\ \d+\ *$)""",
    re.MULTILINE,
)
"""As in `Pump #2` or `Line #B`, where YAML would begin a comment."""
_STAND_IN = "\U0010fffd"
_KEYS = sorted({k for r in (*VERBS.values(), Anchor, Quote, Properties) for k in r.model_fields})


@dataclass(frozen=True, slots=True)
class Written:
    """A correction, and the whole lines that hold it."""

    correction: Correction
    start: int
    end: int


class _NotationError(Exception):
    def __init__(self, node: yaml.Node | yaml.TagToken, cause: str) -> None:
        self.line, self.cause = node.start_mark.line + 1, cause


def parse(text: str, path: Path) -> list[Written]:
    if conflict := re.search(r"^<{7} ", text, re.MULTILINE):
        line = text.count("\n", 0, conflict.start()) + 1
        hint = "Keep the corrections of both sides, and delete the three marker lines."
        raise InputError(f"cannot use {path}, line {line}", "It has a merge conflict.", hint)
    try:
        # Composing leaves every scalar a string, so a state named Off or an ID 1.10 stays itself.
        masked = _NUMBER_SIGN.sub(_STAND_IN, text)
        _refuse_tags(masked)
        root = yaml.compose(masked, Loader=_LOADER)
        return [Written(_correction(n), *_span(n, text)) for n in _list(root)]
    except _NotationError as error:
        raise InputError(f"cannot use {path}, line {error.line}", error.cause, _MEND) from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{path}, line {mark.line + 1}" if mark else str(path)
        problem = getattr(error, "problem", None) or getattr(error, "reason", "")
        cause = (
            f"It is not valid YAML here or just above: {problem}.\n"
            "Indent with spaces, and put quotes around text that holds a colon, comma or bracket."
        )
        raise InputError(f"cannot use {where}", cause, _MEND) from None


def _refuse_tags(text: str) -> None:
    """YAML would read `!door open` as `open`."""
    for token in yaml.scan(text, Loader=_LOADER) if "!" in text else ():
        if isinstance(token, yaml.TagToken) and token.value[0] != "!!":
            raise _NotationError(token, "Put quotes around text that begins with `!`.")


def _list(root: yaml.Node | None) -> list[yaml.Node]:
    if root is None:
        return []
    if not isinstance(root, yaml.MappingNode):
        raise _NotationError(root, f"It should begin with `format: {FORMAT}` and `corrections:`.")
    members = _members(root)
    for name in members.keys() - {"format", "corrections"}:
        raise _NotationError(members[name], f"`{name}` is neither `format` nor `corrections`.")
    if "format" in members and members["format"].value != str(FORMAT):
        cause = f"This version of Reqloom reads only format {FORMAT}. Upgrade it."
        raise _NotationError(members["format"], cause)
    entries = members.get("corrections")
    if entries is None or entries.value == "":
        return []
    if not isinstance(entries, yaml.SequenceNode):
        raise _NotationError(entries, "Each correction should begin with a dash and a space.")
    return list(entries.value)


def _members(node: yaml.MappingNode) -> dict[str, yaml.Node]:
    members: dict[str, yaml.Node] = {}
    for key, value in node.value:
        name = str(key.value).lower()
        if name in members:
            raise _NotationError(key, f"`{name}` is given twice. Is the dash before it missing?")
        members[name] = value
    return members


def _plain(node: yaml.Node, depth: int = 0) -> object:
    if depth > _DEEPEST:
        raise _NotationError(node, "It is nested more deeply than any correction is.")
    if isinstance(node, yaml.MappingNode):
        return {name: _plain(value, depth + 1) for name, value in _members(node).items()}
    if isinstance(node, yaml.SequenceNode):
        return [_plain(value, depth + 1) for value in node.value]
    return node.value.replace(_STAND_IN, "#")


def _correction(node: yaml.Node) -> Correction:
    entry = _plain(node)
    verbs = [name for name in entry if name in VERBS] if isinstance(entry, dict) else []
    if len(verbs) != 1:
        raise _NotationError(node, f"A correction has exactly one of: {', '.join(VERBS)}.")
    try:
        return VERBS[verbs[0]].model_validate(entry)
    except ValidationError as error:
        raise _NotationError(node, explain(error)) from None


def explain(error: ValidationError) -> str:
    """The first fault, in the user's terms. An unknown key is usually the cause of the others."""
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    name = next((part for part in reversed(fault["loc"]) if isinstance(part, str)), "")
    if fault["type"] == "missing":
        return f"`{name}` is missing."
    if fault["type"] == "string_too_short":
        return f"`{name}` is empty."
    if fault["type"] == "extra_forbidden":
        close = [key for key in difflib.get_close_matches(name, _KEYS, n=1) if key != name]
        return f"`{name}` does not belong here." + "".join(f" Do you mean `{k}`?" for k in close)
    message = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return f"`{name}` is wrong: {message}." if name else f"{message}."


def _span(node: yaml.Node, text: str) -> tuple[int, int]:
    last = node
    while isinstance(last, yaml.CollectionNode) and not last.flow_style:
        last = last.value[-1][1] if isinstance(last, yaml.MappingNode) else last.value[-1]
    dash = text.rfind("-", 0, node.start_mark.index)
    end = text.find("\n", last.end_mark.index - 1)
    return text.rfind("\n", 0, max(dash, 0)) + 1, len(text) if end < 0 else end + 1


def comments_in(lines: str) -> list[str]:
    """Those among the lines of one entry."""
    masked, gaps, end = _NUMBER_SIGN.sub(_STAND_IN, lines), [], 0
    # One entry of `corrections: [...]` is not YAML by itself.
    with suppress(yaml.YAMLError):
        for token in yaml.scan(masked, Loader=_LOADER):
            gaps.append(lines[end : token.start_mark.index])
            end = max(end, token.end_mark.index)
    return [comment for gap in gaps for comment in re.findall(r"#.*", gap)]


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = None if text.isprintable() else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def spell(correction: Correction, indent: str = "") -> str:
    """One entry of the list, with each anchor on a line of its own."""
    entry = correction.model_dump(mode="json", exclude_defaults=True)
    verb = type(correction).__name__.lower()
    if isinstance(entry[verb], list) and len(entry[verb]) == 1:
        entry[verb] = entry[verb][0]
    flat = not any(isinstance(value, dict | list) for value in entry.values())
    last = {"seen": entry.pop("seen")} if "seen" in entry else {}
    text = yaml.dump(
        [{verb: entry.pop(verb), **entry, **last}],
        Dumper=_Dumper,
        allow_unicode=True,
        sort_keys=False,
        width=2**30,
        default_flow_style=False if flat else None,
    )
    return "".join(f"{indent}{line}\n" for line in text.splitlines())
