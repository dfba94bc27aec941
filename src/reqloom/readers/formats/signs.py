"""Signs whose meaning lies in their position or their font, as characters that carry it."""

_RAISED = str.maketrans("0123456789+-−–()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

# The Symbol font keeps its own signs at the codes of ordinary letters.
_SYMBOL = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
    '"$@\xa2\xa3\xa5\xab\xac\xad\xae\xaf\xb2\xb3\xb4\xb5\xb6\xb7\xb8\xb9\xba\xbb\xbc'
    "\xc6\xc7\xc8\xce\xd2\xd3\xd4\xd6\xd7\xd8\xd9\xda\xdb\xdc\xde\xe5\xf2",
    "αβχδεφγηιϕκλµνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ∀∃≅′≤∞↔←↑→↓″≥×∝∂•÷≠≡≈…∅∩∪∈®©™√·¬∧∨⇔⇐⇒∑∫",
)
_PRIVATE = {0xF000 + code: code for code in range(0x20, 0x100)}


def superscript(text: str) -> str:
    """10⁻⁶ must not become 10-6."""
    core = text.strip()
    if core in ("", "st", "nd", "rd", "th", "®", "™", "©", "°", "*", "TM"):
        return text
    if core == "o":
        return text.replace("o", "°")
    raised = core.translate(_RAISED)
    return text.replace(core, f"^{core}" if any(map(str.isascii, raised)) else raised)


def subscript(text: str) -> str:
    core = text.strip()
    if not core or core.isdecimal():
        return text.translate(_LOWERED)
    return text.replace(core, f"_{core}")


def symbol_font(text: str) -> str:
    return text.translate(_PRIVATE).translate(_SYMBOL)


def private_symbols(text: str) -> str:
    """Symbol-font signs as Word and its PDFs store them, in the private use area."""
    return "".join(symbol_font(sign) if ord(sign) in _PRIVATE else sign for sign in text)


def styled(text: str, font: str | None, position: str | None) -> str:
    """A run of text, given its font and its vertical position as Office names them."""
    text = symbol_font(text) if font == "Symbol" else private_symbols(text)
    if position == "superscript":
        return superscript(text)
    return subscript(text) if position == "subscript" else text
