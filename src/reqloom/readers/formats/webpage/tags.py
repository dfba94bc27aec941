"""HTML parsed as a browser does, except that a placeholder such as <TBD> stays text."""

import re
from typing import Any

from lxml.html.defs import tags as _known
from tinyhtml5.parser import HTMLParser

from reqloom.readers import limits
from reqloom.readers.formats.containers import too_deep

_OPENING = re.compile(r"<([A-Za-z][^\s/<>]*+)([^<>]*+)>")
_CLOSING = re.compile(r"</([A-Za-z][^\s/<>]*)")
# Authors leave these open. Any other tag that is never closed, such as <time>, is a placeholder.
_LEFT_OPEN = re.compile(
    r"html|head|body|p|w?br|hr|li|[ou]l|d[ltd]|t[rdh]|thead|tbody|tfoot|table|col|colgroup|option"
    r"|h[1-6]|[biu]|em|strong|font|center|div|span|pre|blockquote|details|small|big|img"
)
_FLAGS = {"hidden", "nowrap", "noshade", "compact", "open", "border", "reversed", "selected"}
_FLAGS |= {"checked", "disabled", "async", "defer", "scoped", "itemscope", "download", "markdown"}


class Tags:
    """Tells the markup of one document from its placeholders."""

    def __init__(self, document: str) -> None:
        self._closed = {name.lower() for name in _CLOSING.findall(document)}

    def opens_placeholder(self, text: str, at: int) -> bool:
        found = _OPENING.match(text, at)
        if not found or found[2].endswith("/"):
            return False
        name, rest = found[1].lower(), found[2]
        used = name in self._closed or bool(_LEFT_OPEN.fullmatch(name))
        if "=" in rest:
            return not (used or name in _known or re.match(r"""\s+[\w:-]+=["']""", rest))
        return not (used and _FLAGS.issuperset(rest.lower().split()))

    def escaped(self, text: str) -> str:
        def escape(tag: re.Match[str]) -> str:
            return f"&lt;{tag[0][1:]}" if self.opens_placeholder(tag[0], 0) else tag[0]

        return _OPENING.sub(escape, text)


class _OpenElements(list[Any]):
    """The parser's stack. Its time grows with the square of the depth, so it is stopped early."""

    name = ""

    def append(self, element: Any) -> None:
        if len(self) >= limits.NESTING:
            raise too_deep(self.name, "Its HTML is")
        super().append(element)


def parse(text: str, name: str, tags: Tags | None = None) -> Any:
    """`tags` are those of the whole document, where the text is only a part of it."""

    class Parser(HTMLParser):  # type: ignore[misc]
        def reset(self) -> None:
            super().reset()
            self.tree.open_elements = _OpenElements()
            self.tree.open_elements.name = name

    # In XHTML an empty <title/> or <script/> is complete. In HTML it would swallow the page.
    text = re.sub(r"(?i)<(?:title|script|style|textarea|iframe|a|span)\b[^<>]*/>", "", text)
    return Parser(namespace_html_elements=False).parse((tags or Tags(text)).escaped(text))
