"""Short names for what is done and for what happens."""

from collections.abc import Iterable, Sequence

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Complement, Nominal
from reqloom.extract.language.predication import Function, Predication
from reqloom.extract.language.words import SUBORDINATORS, Words, has_any, is_joint, spell, trim
from reqloom.model import Requirement

LONGEST_NAME = 7
"""In words. A prepositional phrase that would make a name longer is left out."""

_ARTICLES = frozenset(
    {"a", "an", "the", "its", "their", "his", "her", "his/her", "our", "your", "my"}
)
_NAMING_PREPOSITIONS = frozenset(
    {"of", "for", "to", "from", "on", "at", "into", "with", "in", "about"}
)
_IDLE = word_list("idle_adjectives")
_COPULAS = frozenset({"is", "are", "was", "were", "has", "have", "been", "be"})


def terse(words: Words) -> str:
    """Without articles."""
    return spell([word for word in trim(words, is_joint) if word.lower not in _ARTICLES] or words)


def event_name(words: Words) -> str:
    """ "the start key is pressed" gives "start key pressed". Negations and quantities stay."""
    words = trim(words, is_joint)
    kept = [
        word
        for index, word in enumerate(words)
        if word.lower not in _COPULAS or not _helps_a_participle(words, index)
    ]
    if len(kept) > 1 and kept[0].lower in ("it", "there"):
        kept = kept[1:]
    name = terse(kept)
    return name[0].lower() + name[1:] if kept and kept[0].tag == "QPP" else name


def _helps_a_participle(words: Words, index: int) -> bool:
    following = next(
        (w for w in words[index:] if w.lower not in _COPULAS and not w.is_adverb), None
    )
    after_modal = any(word.tag == "MD" for word in words[:index])
    return following is not None and following.tag in ("VBN", "VBD") and not after_modal


def deed_name(predication: Predication, target: Nominal | None = None, full: bool = True) -> str:
    """ "the line is checked for air" gives "check line for air".

    `target` picks one of several objects. Unless `full`, a verb with an object takes no more.
    """
    patients = (
        [target] if target else [n for n in predication.patients if n.meant.words[0].tag != "PRP"]
    )
    joint = " or " if has_any(predication.tail, ("or",)) else " and "
    objects = joint.join(object_name(nominal) for nominal in patients[:2])
    name = f"{predication.lemma} {objects}".strip()
    phrases = [c for c in predication.complements if c.preposition]
    if phrases and (full or not objects) and _belongs_in_name(phrases[0], name):
        return f"{name} {phrases[0].preposition} {object_name(phrases[0].nominals[0])}"
    embedded = [p for p in predication.children if p.function is Function.EMBEDDED]
    if embedded and (
        not objects
        or objects.endswith(" of")
        or (
            full and embedded[0].subjects is not predication.subjects and embedded[0].marker == "to"
        )
    ):
        inner = embedded[0]
        subject = (
            []
            if objects or inner.subjects is predication.subjects
            else [w for n in inner.subjects for w in n.words]
        )
        marker = "" if inner.marker in ("", "that") else inner.marker
        said = terse(
            [*subject, *(inner.verbs[1:] if inner.marker == "to" else inner.verbs), *inner.tail][
                : LONGEST_NAME + 1
            ]
        )
        return " ".join(filter(None, (name, marker, said)))
    return name


def object_name(nominal: Nominal) -> str:
    """ "all the desired items" gives "items". A denial stays: "no action"."""
    words = nominal.meant.words
    while len(words) > 1 and (words[0].is_determiner or words[0].lower in _IDLE | {"of"}):
        if words[0].lower in ("no", "none", "neither"):
            break
        words = words[1:]
    if len(words) > 1 and words[-1].tag in ("VBN", "VBD", "VBG") and words[-2].is_noun:
        words = words[:-1]  # "the events defined", cut off from "in the table"
    if len(words) > 1 and words[-1].lower in ("that", "itself", "themselves"):
        words = words[:-1]
    words = words if len(words) <= LONGEST_NAME else nominal.core[-LONGEST_NAME:]
    name = terse(words)
    opens_sentence = words[0].tag != "NNP" and name == name.capitalize()
    return name.lower() if opens_sentence else name


def _belongs_in_name(phrase: Complement, name: str) -> bool:
    if phrase.preposition not in _NAMING_PREPOSITIONS - SUBORDINATORS or not phrase.nominals:
        return False
    nominal = phrase.nominals[0]
    is_plain = nominal.is_name and not any(word.limit for word in nominal.words)
    return is_plain and len(name.split()) + 1 + len(nominal.bare) <= LONGEST_NAME


def distinctions(names: Sequence[str]) -> list[str]:
    """ "approve claim" and "reject claim" give "approve" and "reject"."""
    verbs, _, rests = zip(*(name.partition(" ") for name in names), strict=True)
    parts = (part for part in (verbs, rests) if len(set(part) - {""}) == len(names))
    return list(next(parts, names))


def roots(stems: Iterable[str]) -> frozenset[str]:
    """Stems cut short, so that "verification" meets "verify"."""
    return frozenset(stem[:5] for stem in stems)


def action_name(p: Predication, target: Nominal | None = None) -> str:
    """As `deed_name`, but "a check is performed to see if X" gives "check if X"."""
    done = [n for n in p.patients if len(n.core) == 1 and n.core[0].verb == n.head]
    asked = [inner for inner in p.family() if inner.marker in ("if", "whether", "that")]
    if done and p.lemma in word_list("light_verbs") - {"take", "make", "complete"}:
        if done[0].complement:
            return f"{done[0].head} {object_name(done[0].complement)}"
        if asked:
            return f"{done[0].head} {asked[0].marker} {_clause_name(asked[0])}"
    if p.passive and p.objects and p.objects[0].is_name and p.subjects:  # the clerk is sent a note
        return f"{p.lemma} {object_name(p.subjects[0])} {object_name(p.objects[0])}"
    preposition = next((c.preposition for c in p.complements if c.preposition), "")
    is_setting = preposition in word_list("setting_prepositions")
    is_setting &= p.lemma not in word_list("depositing_verbs")
    return deed_name(p, target, full=not is_setting).replace("`", "")


def _clause_name(p: Predication) -> str:
    subject = [word for nominal in p.subjects for word in nominal.core]
    return terse([*subject, *p.verbs, *p.tail][:LONGEST_NAME])


def title_of(passage: Requirement) -> str:
    """The short name that a document gives a requirement, without the heading that it repeats."""
    titles = (
        cell
        for header, cell in passage.attributes
        if header.lower() in ("summary", "title", "name")
    )
    title = next(titles, "").rpartition(": ")[2]
    return title if title != passage.id and len(title.split()) <= LONGEST_NAME else ""
