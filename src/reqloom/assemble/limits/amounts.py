"""Each amount that could be a limit. Numbers are a closed class, so none waits for the encoder."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from reqloom.assemble.work import Work
from reqloom.model import Quantity
from reqloom.model.frames import Bounds, Deed, HasPart, Modality, Reading, Relate
from reqloom.text.phrases import is_function_word
from reqloom.text.quantities import find_quantities, read_amount, read_quantity
from reqloom.text.units import measure_of

_FORMULA = re.compile(r"[=^:]|^[/x×*+](?!\w)")
_RESTATES = re.compile(r" ?\((?:[-\d][^() ]* (?:\S+ )?(?:and|to) )?")
_ASIDE = re.compile(
    r"(?i)\b(?:for (?:example|instance)|e\.g|such as|need not|not (?:required|necessary)"
    r"|(?:note|rationale|example|comment)s?\s*:)|<[^\W\d][^>]*$"
)
_CONDITION = re.compile(
    r"(?i)\b(?:if|when|whenever|while|unless|until|once|condition:)"
    r"(?:(?!\b(?:shall|must|should|will|then)\b)[^,;])*$"
)
_CLAUSE = re.compile(r"(?i).*(?:[;,(•]|\b(?:and|but|that|which)\b)")
_EXTREME = re.compile(r"(?i)\b(?:(?:max|min)imum|but not?)\b")
_CAPABLE = re.compile(
    r"(?i)\b(?:(?:able to|capable of|capability (?:to|of))(?: \w+)?|supports?)(?: an?)? $"
)
_REFERENCE = re.compile(
    r"(?i)\b(?:table|fig|figure|section|clause|chapter|page|step|version|std)s?\.? $"
)
_SEVERAL = re.compile(r"\d[^\s\d]*(?: [^\s\d]+)? (?:and|or) [-+–]?\d|^\d+/\d\d")
_OR = re.compile(r"(?i)\bor\b")
_DEMANDS = re.compile(r"(?i)\b(?:shall|must|should|will)\b")
_AS_SURE = 0.9
_GUESSED = 0.5
"""The confidence of an amount that the encoder passed over."""


@dataclass(frozen=True, slots=True)
class Amount:
    reading: Reading
    bounds: Bounds
    before: str
    after: str
    """The words of its sentence around it."""
    is_marked: bool = True

    @property
    def quantity(self) -> Quantity:
        return self.bounds.quantity

    @property
    def deed(self) -> Deed | None:
        return next((d for d in self.reading.every(Deed) if d.cue == self.bounds.deed), None)

    @property
    def is_demanded(self) -> bool:
        return bool(re.search(r"(?i)\b(?:shall|must)\b", self.reading.text))

    @property
    def is_threshold(self) -> bool:
        """It is in a condition, and the guard holds it."""
        is_within = self.bounds.within or _CONDITION.search(self.before)
        return bool(is_within and not _EXTREME.search(self.before[-30:] + self.quantity.words))


def amounts_of(work: Work) -> Iterator[Amount]:
    for reading in work.readings:
        found = _marked(reading)
        if not any(reading.text.startswith(f"{h}: ") for h, _ in work.passage(reading).attributes):
            found += _unmarked(reading)
        found.sort(key=lambda amount: len(amount.before))
        yield from _normal_ranges(found)
        yield from (_as_capacity(each) for each in found if _is_limit(each))


def _marked(reading: Reading) -> list[Amount]:
    """Where an amount is given both to a name and to a deed, the name says more."""
    rivals: dict[Quantity, list[Bounds]] = defaultdict(list)
    for bounds in reading.every(Bounds):
        if bounds.modality is not Modality.FORBIDDEN:
            rivals[bounds.quantity].append(bounds)
    kept = (bounds for each in rivals.values() for bounds in _likeliest(each))
    return [Amount(reading, bounds, *_around(reading.text, bounds.quantity)) for bounds in kept]


def _likeliest(rivals: list[Bounds]) -> list[Bounds]:
    """Several only where they are names, and as sure as in "the width and height"."""
    best = max(rivals, key=lambda bounds: (_detail(bounds), bounds.evidence.confidence))
    least = _AS_SURE * best.evidence.confidence
    alike = [b for b in rivals if _detail(b) == _detail(best) and b.evidence.confidence >= least]
    return alike if _detail(best) else [best]


def _detail(bounds: Bounds) -> int:
    return 2 * bool(bounds.property) + bool(bounds.owner)


def _around(text: str, quantity: Quantity) -> tuple[str, str]:
    """Its first words may come from a lead-in or from a column's header."""
    words = quantity.words
    while words and words not in text:
        words = words.partition(" ")[2]
    before, _, after = text.partition(words) if words else ("", "", "")
    return before, after


def _unmarked(reading: Reading) -> Iterator[Amount]:
    counts = (f.count for f in reading.frames if isinstance(f, HasPart | Relate) and f.count)
    known = {end for b in reading.every(Bounds) for end in (b.quantity.low, b.quantity.high)}
    known |= {end for count in counts for end in (count.low, count.high)}
    taken = " ".join(bounds.quantity.words for bounds in reading.every(Bounds))
    for start, found in find_quantities(reading.text):
        is_new = found.words not in taken and not ({found.low, found.high} - {None}) & known
        before, after = reading.text[:start], reading.text[start + len(found.words) :]
        if is_new and not _ASIDE.search(before):
            yield Amount(reading, _bounds(reading, before, found, after), before, after, False)


def _bounds(reading: Reading, before: str, found: Quantity, after: str) -> Bounds:
    """It is an amount of the last deed before it."""
    start = reading.evidence.start + len(before)
    end = start + len(found.words)
    deeds = [deed for deed in reading.every(Deed) if deed.cue[1] < start and not deed.within]
    conditions = (c for frame in reading.frames for c in frame.circumstances)
    return Bounds(
        evidence=replace(reading.evidence, start=start, end=end, confidence=_GUESSED),
        quantity=read_amount(_CLAUSE.sub("", before[-200:]), found.words, after),
        deed=deeds[-1].cue if deeds else None,
        within=next((c for c in conditions if c.evidence.start <= start < c.evidence.end), None),
    )


def _normal_ranges(amounts: list[Amount]) -> Iterator[Amount]:
    """A condition of "below 10 V or above 14 V" tells the range outside which something is done."""
    for lower, upper in pairwise(amounts):
        least, most, unit = lower.quantity.high, upper.quantity.low, upper.quantity.unit
        is_open = lower.quantity.low is None and upper.quantity.high is None
        if least is None or most is None or not (is_open and least < most):
            continue
        between = upper.before[len(lower.before) :]
        is_one = _OR.search(between) and not _DEMANDS.search(between)
        if lower.is_threshold and is_one and unit == lower.quantity.unit:
            normal = read_quantity(f"{least:g} to {most:g} {unit}".strip())
            bounds = replace(lower.bounds, quantity=normal, within=None, deed=None)
            yield replace(lower, bounds=bounds)


def _as_capacity(amount: Amount) -> Amount:
    """What "shall be able to serve 600 users" may serve more, unlike a supply of 24 V."""
    quantity = amount.quantity
    is_exact = quantity.has_number and quantity.low == quantity.high
    is_stock = measure_of(quantity.unit).kind in ("", "Duration", "StorageCapacity")
    is_bare = not is_function_word(quantity.words.partition(" ")[0]) or not quantity.unit
    if not (is_exact and is_stock and is_bare and _CAPABLE.search(amount.before[-50:])):
        return amount
    return replace(amount, bounds=replace(amount.bounds, quantity=replace(quantity, high=None)))


def _is_limit(amount: Amount) -> bool:
    """Not a term of a formula, a section's number, or "(88 lb)" after "40 kg"."""
    quantity, deed, before = amount.quantity, amount.deed, amount.before[-200:]
    # A ban is shown with all its words, unless its "not" only caps the amount.
    is_banned = deed and not deed.holds and not quantity.words.startswith("not ")
    if is_banned or amount.is_threshold or _FORMULA.search(quantity.unit):
        return False
    if _REFERENCE.search(before) or (
        quantity.low == quantity.high and _SEVERAL.search(quantity.words)
    ):
        return False
    if not (quantity.unit or quantity.placeholder):
        return _is_count(amount)
    ends = (start + len(found.words) for start, found in find_quantities(before) if found.unit)
    return not any(_RESTATES.fullmatch(before, end) for end in ends)


def _is_count(amount: Amount) -> bool:
    """Not "one or more", which is a multiplicity, nor a number that something is set to."""
    quantity = amount.quantity
    is_set = amount.deed and quantity.low == quantity.high and amount.before.endswith(" to ")
    largest = max(abs(quantity.low or 0), abs(quantity.high or 0))
    is_slight = largest in (0, 1) and not _EXTREME.search(amount.before[-30:] + quantity.words)
    return quantity.has_number and not (is_set or is_slight)
