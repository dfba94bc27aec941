"""A count, written as a list shows it."""

from roman_numerals import MAX, RomanNumeral


def numeral(count: int, form: str) -> str:
    """`form` is how the first item is written: "1", "001", "a", "A", "i" or "I"; or "" for none."""
    if form in ("a", "A") and 0 < count < 1000:
        return chr(ord(form) + (count - 1) % 26) * ((count - 1) // 26 + 1)
    if form in ("i", "I") and 0 < count <= MAX:
        roman = RomanNumeral(count)
        return roman.to_lowercase() if form == "i" else roman.to_uppercase()
    return str(count).zfill(len(form) if form.isdecimal() else 0) if form else ""


def number(text: str | None, default: int = 0) -> int:
    """A whole number from a file, where anything may stand in its place."""
    digits = (text or "").strip().removeprefix("-")
    return int(text or "") if digits.isdecimal() and len(digits) < 10 else default
