"""How Word and LibreOffice write down in a web page what HTML has no element for."""

import re
from typing import Any

from reqloom.readers.formats.webpage.css import Style

_FURNITURE = re.compile(
    r"(?i)MsoCommentReference|msocom(?:anchor|txt|off)|comment-indicator|headerlink|anchorjs-link"
    r"|sd(?:foot|end)note(?:anc|sym)|Mso(?:Foot|End)noteReference|footnote-(?:back)?ref(?:erence)?"
)
_FRAME = re.compile(
    r'(?:(?<=>)(?:\s*<br clear="left"/>\s*</img>)?\s*)?'
    r'<span id="Frame\d+"[^<>]*>((?:(?!<span id=).)*?</p>\s*)</span>',
    re.DOTALL,
)
_NOTE = re.compile(r"(ftn|sdfootnote)\d+|(edn|sdendnote)\d+")


def is_furniture(element: Any, style: Style) -> bool:
    """Headers, footers, menus, comments, and the marks that point at notes."""
    return (
        element.get("role") in ("navigation", "search", "contentinfo")
        or (element.tag == "div" and element.get("title") in ("header", "footer"))
        or style.get("mso-element") in ("header", "footer", "comment-list", "comment")
        or any(map(_FURNITURE.fullmatch, element.get("class", "").split()))
        or bool(re.match(r"#_(?:ftn|edn|msocom|msoanchor)", element.get("href", "")))
    )


def with_frames_apart(text: str) -> str:
    """LibreOffice writes a text box as a span, whose paragraphs would end the one it lies in."""
    return _FRAME.sub(r'<object type="box">\1</object>', text)


def note_kind(element: Any) -> str:
    found = _NOTE.fullmatch(element.get("id", "")) if element.tag == "div" else None
    return "" if not found else "a footnote" if found[1] else "an endnote"


def is_prompt(element: Any) -> bool:
    return "showingplchdr" in element.attrib or style_name(element) == "PlaceholderText"


def is_contents(element: Any) -> bool:
    names = [element.get("id", ""), *element.get("class", "").split()]
    return any(re.fullmatch(r"(?i)toc|table.of.contents\d*", name) for name in names)


def ends_label(element: Any, style: Style) -> bool:
    """Word writes a list's number as text: in a span of its own, or before a tiny spacer."""
    if style.get("mso-list", "").lower() == "ignore":
        return True
    return style.get("font", "").startswith("7.0pt") and not "".join(element.itertext()).strip()


def style_name(element: Any) -> str:
    """The class "MsoHeading7" is the style "Heading7"."""
    first = next(iter(element.get("class", "").split()), "")
    return re.sub(r"^Mso|CxSp(?:First|Middle|Last)$", "", first)


def kept_for_word(comment: str) -> str:
    """Equations and text boxes are pictures to a browser. Their words are in a comment."""
    wanted = comment.startswith("[if ") and ("<m:oMath" in comment or "<v:textbox" in comment)
    return comment.partition("]>")[2].removesuffix("<![endif]") if wanted else ""
