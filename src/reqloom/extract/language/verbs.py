"""Finds the verb groups of a sentence: "shall not be able to switch off"."""

from collections.abc import Iterator
from itertools import pairwise

from reqloom.extract.language.groups import Form, VerbGroup, group_at, is_terse_passive
from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.words import (
    CONJUNCTIONS,
    PREPOSITIONS,
    RELATIVES,
    SUBORDINATORS,
    Words,
    has_any,
    is_inner_link,
    is_joint,
)
from reqloom.model import Modality
from reqloom.text.names import singular


def verb_groups(words: Words) -> Iterator[VerbGroup]:
    found: list[VerbGroup] = []
    index = 0
    while index < len(words):
        if found and _opens_list_of_things(words, index):
            break
        form = _form_at(words, index, found)
        if form is None:
            index += 1
            continue
        found.append(group_at(words, index, form))
        index = found[-1].end
    return iter(found)


def _opens_list_of_things(words: Words, index: int) -> bool:
    """After "…the following:", names such as "Processor Resets" are not to be read as clauses."""
    rest = words[index + 1 :]
    if words[index].text != ":" or not rest or rest[0].is_verb or rest[0].tag == "LINK":
        return False
    is_list = any(word.start == word.end for word in rest)
    return is_list and not any(
        word.tag == "MD" or (word.tag == "VB" and word.is_capitalised) for word in rest
    )


def _form_at(words: Words, index: int, found: list[VerbGroup]) -> Form | None:
    word = words[index]
    after = next((w for w in words[index + 1 :] if not w.is_adverb), None)
    if word.tag == "MD":
        return Form.FINITE
    if word.lower in ("to", "in order to", "so as to"):
        return Form.INFINITIVE if after and after.tag in ("VB", "VBP") else None
    before = next((w for w in reversed(words[:index]) if w.tag != "RB"), None)
    opens = before is None or (is_joint(before) and not _follows_subject(words, index, found))
    if opens and found and _continues(words, index, found[-1]):
        return Form.BASE
    if found and found[-1].lemma in ("let", "help") and _is_what_is_let(words, index, found[-1]):
        return Form.INFINITIVE
    if not word.is_verb or word.lower in PREPOSITIONS:
        return None
    if word.tag == "VBG":
        return Form.GERUND if opens or _is_gerund(words, index, found) else None
    if word.tag in ("VBN", "VBD") and word.verb not in ("be", "have", "do"):
        if opens and any(group.passive for group in found) and not (after and after.is_noun):
            return Form.PARTICIPLE
        if not found and is_terse_passive(words, index):
            return Form.FINITE
        is_past = word.tag == "VBD" and not opens and not _modal_follows(words, index)
        is_past = is_past and not _inside_a_name(words, index, found)
        return Form.FINITE if is_past and not (after and after.is_noun) else None
    if opens and word.tag != "VBZ" and word.lower == word.verb:
        is_subject = after is not None and (after.tag in ("MD", "VBZ") or after.lower == "of")
        if is_subject or _is_listed_noun(words, index, found):
            word.tag = "NN"
            return None
        return Form.BASE
    if before and (before.lower in PREPOSITIONS - SUBORDINATORS or before.lower == "of"):
        return None
    if word.verb not in ("be", "have", "do") and _inside_a_name(words, index, found):
        word.tag = "NNS" if word.tag == "VBZ" else "NN"
        return None
    return Form.FINITE


def _is_listed_noun(words: Words, index: int, found: list[VerbGroup]) -> bool:
    """ "clicks the button or link": a verb joined to "clicks" would end in s too."""
    member = next((word for word in reversed(words[:index]) if not is_joint(word)), words[0])
    is_last = member is words[max(index - 2, 0)] or index + 1 == len(words)
    if not found or words[index - 1].lower not in CONJUNCTIONS or not (member.is_noun and is_last):
        return False
    has_object = any(w.is_determiner or w.tag == "PRP" for w in words[index + 1 : index + 2])
    return not has_object and all(
        words[g.start].tag == "VBZ" or (g.passive and not g.modality) for g in found
    )


def _follows_subject(words: Words, index: int, found: list[VerbGroup]) -> bool:
    """ "Clerks also sign", "Clerks, a kind of user, sign": no imperatives."""
    gap = words[found[-1].end if found else 0 : index]
    if gap and gap[-1].text == ",":
        has_aside = sum(word.text == "," for word in gap) == 2 and gap[0].tag[:2] in (
            "NN",
            "JJ",
            "DT",
        )
        return not found and has_aside and words[index].tag == "VBP"
    is_plural = len(gap) > 1 and gap[-2].tag in ("NNS", "PRP")
    return is_plural and words[index].tag == "VBP" and is_inner_link(gap, len(gap) - 1, not found)


def _is_what_is_let(words: Words, index: int, let: VerbGroup) -> bool:
    """ "lets a technician replace a pack"."""
    word, after = words[index], words[index + 1 : index + 2]
    is_listed = has_any(after, (",",)) and any(w.tag == "VB" for w in words[index + 2 : index + 3])
    is_verb = word.is_verb or is_listed or any(w.is_determiner for w in after)
    is_base = word.lower == word.verb and is_verb
    return is_base and index > let.end and words[index - 1].tag[:2] in ("NN", "PR")


def _continues(words: Words, index: int, previous: VerbGroup) -> bool:
    """ "upload, store and view images": a bare verb is followed by another, whatever its tag."""
    word = words[index]
    if word.lower != word.verb or word.is_capitalised or previous.verb.lower != previous.verb.verb:
        return False
    return all(is_joint(between) for between in words[previous.end : index])


def _modal_follows(words: Words, index: int) -> bool:
    """Whether a modal or "is" comes before the clause ends, so that this is still its subject."""
    for word in words[index + 1 :]:
        if word.tag == "MD" or word.lower in ("is", "are"):
            return True
        if is_joint(word) or word.lower in SUBORDINATORS | RELATIVES:
            return False
    return False


def _is_gerund(words: Words, index: int, found: list[VerbGroup]) -> bool:
    """ "by pressing", "stop sending", "a message holding the count", but not "permit charging"."""
    before = next(w for w in reversed(words[:index]) if w.tag != "RB")
    after = words[index + 1] if index + 1 < len(words) else None
    if before.lower in PREPOSITIONS | SUBORDINATORS or (found and words[index].verb == "consist"):
        return True
    if before.lower == "of" and singular(words[index - 2].lower) in word_list("feature_nouns"):
        return bool(found)  # the function of browsing products
    if found and found[-1].end == index:
        if after and (after.is_determiner or after.tag[:2] in ("NN", "JJ", "PR")):
            return True
        words[index].tag = "NN"
    return (
        after is not None
        and after.is_determiner
        and (before.is_noun or before.lower == "of")
        and bool(found)
        and not _is_inside_subject(words, index, found[-1])
    )


def _is_inside_subject(words: Words, index: int, previous: VerbGroup) -> bool:
    """ "If it is full, a message holding the count is sent"."""
    gap = words[previous.end : index]
    opens_clause = any(a.text == "," and b.is_determiner for a, b in pairwise(gap))
    return opens_clause and _modal_follows(words, index)


def _inside_a_name(words: Words, index: int, found: list[VerbGroup]) -> bool:
    """ "shall send the status reports", "the status reports shall…": no clause can start here."""
    if index + 1 < len(words) and words[index + 1].tag == "MD":
        return True
    if not found or found[-1].lemma in ("let", "help", "ensure", "make", "mean", "indicate"):
        return False
    openers = SUBORDINATORS | RELATIVES | {"whether", "how", "what"}
    between = words[found[-1].end : index]
    joints = [at for at, w in enumerate(between) if is_joint(w) or w.lower in openers]
    if joints:
        # After an obligation, "and" starts a new clause only with a subject that shows itself.
        joint, subject = between[joints[-1]], between[joints[-1] + 1 :]
        is_bare = bool(subject) and not subject[0].is_determiner and subject[0].tag != "PRP"
        return joint.lower in CONJUNCTIONS and is_bare and found[-1].modality is Modality.OBLIGATION
    clauses = sum(group.form in (Form.FINITE, Form.BASE) for group in found)
    return clauses > sum(word.lower in openers for word in words[: found[-1].start])
