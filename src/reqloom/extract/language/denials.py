"""Brings the many ways to forbid something to one: a negated verb."""

from collections.abc import Callable
from dataclasses import replace

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Complement, Nominal
from reqloom.extract.language.predication import Predication
from reqloom.extract.language.words import MODALS, Word, Words, has_any

_LONGEST_SUBJECT = 6


def make_denials_plain(words: list[Word], verb_lemma: Callable[[str], str]) -> None:
    """ "shall at no time open" and "shall neither open…" are "shall not open". The text stays."""
    for before, word in zip([None, *words], words, strict=False):
        is_first_of_two = word.lower == "neither" and before is not None and before.lower in MODALS
        if is_first_of_two or word.lower in word_list("denying_phrases"):
            word.lower = "not"
    for at, word in enumerate(words[:-3]):
        is_fronted = word.lower == "nor" or (at == 0 and word.lower in ("not", "never"))
        if is_fronted and words[at + 1].lower in MODALS:
            _undo_inversion(words, at, verb_lemma)


def _undo_inversion(words: list[Word], at: int, verb_lemma: Callable[[str], str]) -> None:
    """ "Never shall the door open" is "the door shall never open"."""
    denial, modal = words[at : at + 2]
    first = at + 3 + words[at + 2].is_determiner
    places = range(first, min(first + _LONGEST_SUBJECT, len(words)))
    verbs = [i for i in places if verb_lemma(words[i].lower) == words[i].lower]
    with_object = [i for i in verbs if any(word.is_determiner for word in words[i + 1 : i + 2])]
    if verb := next(iter(with_object or verbs), None):
        subject = words[at + 2 : verb]
        is_joint = denial.lower == "nor"
        words[at:verb] = [denial, *subject, modal] if is_joint else [*subject, modal, denial]


def part_denied(p: Predication) -> list[Predication]:
    """ "send it to the server, but not to the printer" is a duty and a ban."""
    denied = [n for c in p.complements for n in c.nominals if _is_excepted(p.tail, n)]
    if not denied or p.negated or p.lemma == "be":
        return [p]
    rivals = {c.preposition for c in p.complements if any(n in denied for n in c.nominals)}
    banned = _keeping(p, lambda c, n: n in denied or c.preposition not in rivals)
    ban = replace(p, complements=banned, negated=True, sibling=p)
    p.complements = _keeping(p, lambda _, n: n not in denied)
    return [p, ban]


def _is_excepted(tail: Words, nominal: Nominal) -> bool:
    before = [word for word in tail if word.start < nominal.words[0].start]
    if before and before[-1].tag in ("IN", "TO"):
        before.pop()
    return has_any(before[-1:], ("not", "never")) and has_any(before[-2:-1], ("but", "and", ","))


def _keeping(
    p: Predication, is_kept: Callable[[Complement, Nominal], bool]
) -> tuple[Complement, ...]:
    kept = ((c, tuple(n for n in c.nominals if is_kept(c, n))) for c in p.complements)
    return tuple(replace(c, nominals=own) for c, own in kept if own or not c.nominals)
