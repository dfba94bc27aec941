"""Signs whose meaning lies in their position or their font, as characters that carry it."""

import re

_RAISED = str.maketrans("0123456789+-−–()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

# The Symbol font keeps its own signs at the codes of ordinary letters.
_SYMBOL = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
    '"$@\xa2\xa3\xa5\xab\xac\xad\xae\xaf\xb2\xb3\xb4\xb5\xb6\xb7\xb8\xb9\xba\xbb\xbc'
    "\xc6\xc7\xc8\xce\xd2\xd3\xd4\xd6\xd7\xd8\xd9\xda\xdb\xdc\xde\xe5\xf2",
    "αβχδεφγηιϕκλµνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ∀∃≅′≤∞↔←↑→↓″≥×∝∂•÷≠≡≈…∅∩∪∈®©™√·¬∧∨⇔⇐⇒∑∫",
)
_SYMBOL |= str.maketrans("^~\\\xa0\xa4\xc4\xc5\xc9\xca\xcc\xcd\xcf\xd0\xd1", "⊥∼∴€⁄⊗⊕⊃⊇⊂⊆∉∠∇")
_SYMBOL |= str.maketrans("\xd5\xdd\xdf\xe0\xe1\xe2\xe3\xe4\xf1", "∏⇑⇓◊⟨®©™⟩")
# Of the picture fonts, the signs that people use in a sentence or a table.
_PICTURES = {
    "wingdings": dict(
        zip(
            "\xdf\xe0\xe1\xe2\xe3\xe4\xe5\xe6\xe7\xe8\xe9\xea\xef\xf0\xf1\xf2\xf3\xf4"
            "\xfb\xfc\xfd\xfex\xa8oqrln\xa7\x9f\xd8uvJL\x81\x82\x83\x84\x85\x86\x87\x88\x89",
            "←→↑↓↖↗↙↘←→↑↓⇦⇨⇧⇩⇔⇕✗✓☒☑☒☐☐□□●■▪•➢••☺☹①②③④⑤⑥⑦⑧⑨",
            strict=True,
        )
    ),
    "wingdings 2": dict(zip("OPQRST\xa3", "✗✓☒☑☒☒☐", strict=True)),
    "wingdings 3": dict(zip('!"#$fghi', "←→↑↓←→↑↓", strict=True)),
    "webdings": {"a": "✓", "r": "✗"},
}
UNKNOWN_SIGN = "[symbol]"
_PRIVATE = {0xF000 + code: code for code in range(0x20, 0x100)}


def superscript(text: str) -> str:
    """10⁻⁶ must not become 10-6."""
    core = text.strip()
    if (
        core[-1:] in (".", ",", ";") and core[-2:-1].isalnum()
    ):  # the sentence's own, raised by a slip
        head, stop, tail = text.rpartition(core[-1])
        return superscript(head) + stop + tail
    if core in ("", "st", "nd", "rd", "th", "®", "™", "©", "°", "*", "TM", ".", ",", "′", "†"):
        return text
    if core in ("o", "∘"):
        return text.replace(core, "°")
    raised = core.translate(_RAISED)
    if not any(map(str.isascii, raised)):
        return text.replace(core, raised)
    whole = re.fullmatch(r"[-+−–]?[\w.,]+|\(.*\)", core)
    return text.replace(core, f"^{core}" if whole else f"^({core})")


def subscript(text: str) -> str:
    core = text.strip()
    if not core or core.isdecimal():
        return text.translate(_LOWERED)
    return text.replace(core, f"_{core}")


def symbol_font(text: str) -> str:
    return text.translate(_PRIVATE).translate(_SYMBOL)


def private_symbols(text: str) -> str:
    """Symbol-font signs as Word and its PDFs store them, in the private use area."""
    return re.sub("[\uf020-\uf0ff]", lambda sign: symbol_font(sign[0]), text)


def is_picture_font(font: str) -> bool:
    return font.lower() in (*_PICTURES, "symbol", "symbolmt")


def in_font(text: str, font: str) -> str:
    """The signs that a font shows for these characters."""
    if not is_picture_font(font):
        return private_symbols(text)
    if (signs := _PICTURES.get(font.lower())) is None:
        return symbol_font(text)
    return "".join(
        signs.get(code, UNKNOWN_SIGN) if code.strip() and code <= "\xff" else code
        for code in text.translate(_PRIVATE)
    )


def styled(text: str, font: str | None, position: str | None) -> str:
    """A run of text, given its font and its vertical position as Office names them."""
    text = in_font(text, font or "")
    if position == "superscript":
        return superscript(text)
    return subscript(text) if position == "subscript" else text
