"""Whether a deed's name, taken out of its sentence, still says what the sentence does."""

import re

from reqloom.model.frames import Deed, Reading
from reqloom.text.verbs import base_form, is_verb

BARE, NOUN, SUBORDINATE = 0.35, 0.35, 0.4
"""What is left of the reader's confidence: for "Operate", "Execution of task", and a means."""

_SUBORDINATING = re.compile(
    r"\b(?:to|by|for|of|from|that|which|who)(?: (?:is|are|be|will|can|may|\w+ly))* $"
)
_CUT = re.compile(
    r"(?i) (?:of|to|for|from|with|in|on|as|and|or|this)$"
    r"|\b(?:following|it|them)\b(?! (?:is|are|has))"
    r"|\bbetween\b(?!.* and )|\b(?:that|whether)\b(?!.*\b(?:is|are|has|have|\w+s \w+)\b)"
)


def chance_of_name(name: str, deed: Deed, reading: Reading) -> float:
    """A deed is marked with less confidence than its name deserves, since all its roles count."""
    chance: float = deed.evidence.confidence**0.7
    if name.lower() == base_form(deed.verb).lower() or _CUT.search(name):
        chance *= BARE
    if _is_noun(deed):
        chance *= NOUN
    return chance * SUBORDINATE if _is_subordinate(deed, reading) else chance


def _is_noun(deed: Deed) -> bool:
    is_followed = deed.predicate.startswith(f"{deed.verb} of ") and not deed.verb.endswith("ing")
    return is_followed or not is_verb(deed.verb)


def _is_subordinate(deed: Deed, reading: Reading) -> bool:
    """It is the purpose or the means of an earlier deed, or describes that one's object."""
    before = reading.text[: max(0, deed.cue[1] - reading.evidence.start)]
    is_later = any(other.cue < deed.cue and not other.within for other in reading.every(Deed))
    return is_later and bool(_SUBORDINATING.search(before))
