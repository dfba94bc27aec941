"""Numbers as engineers write them: "1,024", "1.5e3", "2×10⁻⁶", "1/2", "twenty-four"."""

import math
import re
import unicodedata

_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_WORDS = {word: n for n, word in enumerate(_SMALL)} | {w: 10 * n for n, w in enumerate(_TENS, 2)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1_000, "million": 1_000_000}
_SCALE = f"(?:{'|'.join(_SCALES)})"

SPELLED = (
    rf"(?i:(?:(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_SMALL[1:10])}))?|{'|'.join(_SMALL)}"
    rf"|a[ ]{_SCALE})\b(?:[ ]{_SCALE}\b)*)"
)
_EXPONENT = r"(?:\^[-−–+]?\d{1,2}|⁻?[⁰¹²³⁴-⁹]{1,2})(?!\d)"
_POWER = re.compile(r"\(?2\^\d\d?\)?(?: ?- ?1)?(?!\d)")
"""The range of a counter: "(2^16)-1"."""
NUMBER = (
    rf"(?:[-−–+±]?(?:10{_EXPONENT}|{_POWER.pattern}|[1-9]/(?:[2-8]|16|32)(?![\d/.])"
    r"|(?:\d{1,3}(?:[, \u202f]\d{3})+(?!\d)|\d+)(?:[.,]\d+)?"
    rf"(?:[eE][-−+]?\d{{1,2}}\b|\s?[x×·*]\s?10{_EXPONENT}|(?:[ ]{_SCALE}\b)+)?)|{SPELLED})"
)


def value_of(number: str) -> float:
    """Of a text that `NUMBER` matches."""
    words = re.findall("[a-z]{3,}", number.lower())
    if not words:
        return _value_of_digits(number)
    digits = re.match(r"[^a-zA-Z]+(?= )", number)
    value = _value_of_digits(digits[0]) if digits else sum(_WORDS.get(word, 0) for word in words)
    value = 1 if number.lower().startswith("a ") else value
    return float(value * math.prod(_SCALES.get(word, 1) for word in words))


def _value_of_digits(number: str) -> float:
    if _POWER.fullmatch(number.lstrip("-−–+±")):
        _, exponent, *less = re.findall(r"\d+", number)
        return float(2 ** int(exponent) - len(less)) * (-1 if number[0] in "-−–" else 1)
    raised = re.sub("⁻?[⁰¹²³⁴-⁹]+", r"^\g<0>", number)
    plain = re.sub("[−–]", "-", unicodedata.normalize("NFKC", raised))
    plain = re.sub(r"[, ](?=\d{3}(?!\d))|[+±]", "", plain).replace(",", ".")
    plain = re.sub(r"(?:\s?[x×·*]\s?10|(?<=1)0)\^", "e", plain)
    dividend, _, divisor = plain.partition("/")
    return float(dividend) / float(divisor or 1)
