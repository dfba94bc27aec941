"""Text that stays text in PlantUML, with no more escaped than has to be."""

import re
import sys
import textwrap

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\uf8ff\ufeff\ufffe\uffff]")
_MARKUP = re.compile(
    r"""
      ["“”«»\\~|\#\[\]{}]                      # quotes, creole, colours, links, guards
    | ^[!-/:-@^_`] | [*+,\-/:;<=>^_]$          # lists, headings, visibility, line ends
    | (?<=([*\-./:=_]))\1                      # **bold**, __underlined__, -- a rule --
    | <(?!=?[ ]) | >(?!=?[ ]) | (?<![ ])[<>]   # tags and stereotypes, but not "a <= b"
    | (?<=[ '])/ | /(?=[ '])                   # block comments, and the slash before an effect
    | %(?=\w) | \$(?=[^\W\d])                  # the preprocessor
    | ^(?=(?:static|abstract|classifier|field|method)$).   # modifiers, once in braces
    | ;(?![ ]\w) | &(?=\w+;)
    | \)(?=\s*(?:[(\-]|(?:then|is|not|equals?)\b))   # if (a) then (b)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ESCAPED = re.compile(r"&#(\d{1,7});|<U\+([0-9A-Fa-f]{4,5})>|\\[nlr]")


def escape(text: str, width: int | None = None) -> str:
    """`text` on one line of PlantUML, shown in lines of about `width` characters."""
    return r"\n".join(escaped_lines(text, width))


def escaped_lines(text: str, width: int | None = None) -> list[str]:
    plain = " ".join(_UNPRINTABLE.sub(lambda c: " " * c[0].isspace(), text).split())
    lines = _wrapped(plain, width) if width and len(plain) > width else [plain]
    escaped = [_MARKUP.sub(_reference, line) for line in lines]
    if _balanced("".join(escaped)):
        return escaped
    return [re.sub(r"[()]", _reference, line) for line in escaped]


def unescape(text: str) -> str:
    """What `escape` was given. A line break is a space, as it is only there for the layout."""
    return _ESCAPED.sub(_character, text)


def _wrapped(text: str, width: int) -> list[str]:
    """Lines of even length, which keep a number together with its unit."""
    glued = re.sub(r"(?<=\d) (?=\S{1,5}(?: |$))", "\0", text)

    def wrap(limit: int) -> list[str]:
        return textwrap.wrap(glued, limit, break_long_words=False, break_on_hyphens=False)

    lines = wrap(width)
    even = wrap(min(width, len(text) // len(lines) + 5))
    return [line.replace("\0", " ") for line in (even if len(even) == len(lines) else lines)]


def _balanced(text: str) -> bool:
    depth = 0
    for bracket in re.findall(r"[()]", text):
        depth += 1 if bracket == "(" else -1
        if depth < 0:
            return False
    return depth == 0


def _reference(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"


def _character(found: re.Match[str]) -> str:
    if found.lastindex is None:
        return " "
    code = int(found[1]) if found[1] else int(found[2], 16)
    return chr(code) if code <= sys.maxunicode and not 0xD800 <= code < 0xE000 else found[0]
