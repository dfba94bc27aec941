"""The connectives and aspectual verbs by which English orders steps."""

import re

from reqloom.assemble.gist import Gist, gist, overlap
from reqloom.assemble.naming import objects_of
from reqloom.model.frames import Act, Deed, Modality, Timing
from reqloom.text.verbs import base_form

BACKWARD = re.compile(
    r"(?i)^(?:(?:then|next|last(?:ly)?|finally|second|third|meanwhile|later)\b"
    r"|(?:after|following|once) (?:this|that|which)\b|in (?:either|both) cases?)"
    r"|^(?!if|when|should|in case)(?:[\w-]+ ){1,5}(?:then|finally|subsequently|afterwards?)\b"
    r"|\b(?:shall|must|will|should) next\b|^(?:subsequently|afterwards?|thereafter)\b"
)
"""The sentence follows the one before."""
FOLLOWS = re.compile(r"(?i)(?:after|once|upon|as soon as|otherwise|to (?:begin|start))\b")
ORDERS = re.compile(
    r"(?i)^(?:first|initially),? |\b(?:first|next|last|final) step\b"
    r"|(?:,|;|\band) (?:then|finally|subsequently|afterwards?)\b"
    r"(?<!, then)|\bafter which\b|\bfollowed by\b|\b(?:begin|start)s? (?:with|by)\b"
    r"|^(?:having \w+|before \w+ing)\b"
)
ORDERED_LIST = re.compile(
    r"(?i)\b(?:in (?:\w+ ){0,2}(?:order|sequence|turn)\b(?! to)|sequentially"
    r"|(?:following|these) (?:\w+ )?(?:steps|sequence|procedure))"
)
OTHERWISE = re.compile(r"(?i)otherwise|else\b|if not(?=,| the\b)|failing that|in all other cases")
TURNS = re.compile(rf"(?i)(?:^|[,;:] (?:and |or |but )?| or )({OTHERWISE.pattern[4:]})")
"""What follows is the other branch."""
CONTRAST = re.compile(
    r"(?i)\b(?:however|but|alternatively|conversely|on the other hand|whereas|while|or),? $"
)
"""It stands just before a condition."""
NO_CHOICE = re.compile(r"(?i)(?:having|at|with|by|as|from|since|because)\b")
SAME_CASE = re.compile(r"(?i)in (?:this|that|these|those|such an?|which) cases?\b|if so\b")
AGAIN = re.compile(r"(?i)\b(?:again|once more|anew|repeat\w*)\b")
EXTENSION = re.compile(r"(\d+)\.?[a-z]")
BRANCH_STEP = re.compile(
    r"\b(?P<sort>ALT|EXC?|[AE]F|[AES]) ?(?P<number>\d+)"
    r"(?P<rest>(?:-(?P<replaced>\d+))?(?:[-.][A-Z]?\d+)*[A-Za-z]?)\b"
)
"""The number of an alternative, or of a step in one: "A1-3B" stands in for step 3."""
CHECKS = re.compile(r"(?i)\b(?:check|verif|validat|compar|determin|examin)(?:e?s|e|y|ies)?\b")
FAILS = re.compile(r"(?i)\b(?:errors?|fail\w*|unable|times? out)\b")
REFERENCE = re.compile(r" ?[(\[](?:(?i:refer|see|use.case)\b|(?:ALT|EXC?|[AE]F?) ?\d)[^()]*[)\]]")
STATE = re.compile(r"(?i)^no |\bexists?\b|\balready\b|\b(?:is|are) (?:not|the|an?)\b")
"""The sentence says how things are, and not what is done."""
SKIPPED = re.compile(r"(?i)steps? [\w ,-]+ (?:is|are) (?:skipped|omitted)\W*$")
COPULA = re.compile(r"(?i)\b(?:is|are|remains?)\b")
PARALLEL = re.compile(
    r"(?i)(?:meanwhile|in the mean(?:time|while)|in parallel|at the same time|simultaneously"
    r"|concurrently)\b"
)
AT_ONCE = re.compile(
    r"(?i)\b(?:mean(?:time|while)|parallel|same time|simultaneous|concurrent|whil(?:e|st)|during"
    r"|at once|along|together|independent|both|any order|as well|in addition|also)"
)
"""Without such a word, a sentence does not run in parallel with the one before."""
MEETS = re.compile(r"(?i)\b(?:either way|in (?:either|any|both|all) cases?|regardless)\b")
JUMP = re.compile(
    r"(?i)\b(?:go(?:es)?|return|continue|resume|repeat|proceed|skip|jump|restart)s?"
    r"(?: (?:back|on|ahead))?(?: (?:to|at|with|from))?(?: step | (?=[AES]\d+[-.]))"
    r"((?:[AES](?=\d))?\d+(?:[-.][AES]?\d+)*[a-z]?)\b"
)
_WHOLE = r"(?:process|procedure|use case|workflow|sequence|flow|scenario)"
WHOLE = re.compile(rf"(?i)\b{_WHOLE}\b")
ENDS = re.compile(
    rf"(?i)\b{_WHOLE} (?:\w+ ){{0,3}}(?:ends?|ended|concludes?|terminates?|finishe[sd]|completed?)"
    r"(?: here)?\W*$"
)
THE_END = re.compile(rf"(?i)(?:the )?end(?: of (?:the |this )?(?:\w+ )?{_WHOLE})?\W*$")
ASKS = re.compile(
    r"(?i)\b(?:if|whether|(?:check|verify|confirm|ensure) that) (?:or not )?(?:the |an? )?(.+)"
)
ECHO = re.compile(
    r"(?i)(?:(?:it|they|this|that|there|is|are|was|were|do|does|did|has|have|can|cannot|not|so"
    r"|the|case|true)(?:n['’]t)?\b ?)+"
)
"""A condition without words of its own: "it is not"."""
OPENING_IF = re.compile(r"(?i)(?:[\w ]{,20}, |but )?(if) (?:the |an? )?([^,]+?)(?:,| then\b)")

GOES_ON = re.compile(r"(?i)continu|proceed|repeat")
REPEATED = re.compile(
    r"(?i)\b((?:\w+ ){1,3})(?:(?:shall|must|will|should) be|is|are) repeated\b"
    r"|\brepeats? (?!steps?\b)((?:\w+ ?){1,3})"
)
OPENS = re.compile(r"(?i) (?:shall |must |will )?(?:begin|start)s? (?:with|by|when)\b")
"""What stands before it is the whole procedure, and no step."""
NAMED_STEP = re.compile(
    r"(?i)\b(?:(?:proceed|continue|move|start|begin)s?(?: on)? (?:to|with|by)|followed by"
    r"|(?:first|next|last|final) step is(?: to)?) (?:the |an? )?"
    r"((?:[^\s,.;:]+ ){0,5}?[^\s,.;:]+)(?=[,.;]| and then | followed )"
)

_ASPECTUAL = re.compile(
    r"(?:begin|start|continue|proceed|go|move|come|end|finish|complete|conclude|do|perform|repeat"
    r"|follow|step)(?: on| back| forward| ahead)?"
)
_NOTHING = re.compile(rf"(?i)(?:\w+ )*(?:{_WHOLE}(?:es|s)?|steps?|tasks?|activit(?:y|ies))")


def is_empty(deed: Deed) -> bool:
    """ "The process continues" and "once this is done" name no action."""
    if isinstance(deed, Act) and deed.final and is_aspectual(deed):
        return True
    return is_aspectual(deed) and all(_NOTHING.fullmatch(o.text) for o in objects_of(deed))


def names_nothing(words: str) -> bool:
    return bool(re.search(rf"(?i)\b(?:{_WHOLE}|steps?|start|end|[AES]\d+)\b", words))


def is_aspectual(deed: Deed) -> bool:
    return bool(_ASPECTUAL.fullmatch(base_form(deed.verb.lower())))


def is_step(deed: Deed) -> bool:
    """It is done, and is not only a condition's words."""
    is_real = deed.holds and deed.modality is not Modality.EXAMPLE
    return is_real and (not deed.within or deed.within.timing is Timing.BEFORE)


def objects_gist(deed: Deed) -> Gist:
    return gist(" ".join(name.text for name in objects_of(deed)))


def _roots(verb: str) -> Gist:
    """A verb and its noun start alike: "receive" and "receipt"."""
    return frozenset(stem[:5] for stem in gist(verb))


def restates(deed: Deed, earlier: Deed) -> bool:
    """ "After priming" and "once priming is complete" restate "prime the line"."""
    ours, theirs = objects_gist(deed), objects_gist(earlier)
    if is_aspectual(deed):
        return overlap(ours, theirs | gist(earlier.verb)) >= 0.5
    if overlap(_roots(deed.verb), _roots(earlier.verb)) < 1:
        return False
    return not (ours and theirs) or overlap(ours, theirs) > 0.5
