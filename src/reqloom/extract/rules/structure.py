"""Parts, kinds and links: what a block definition diagram shows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal
from reqloom.extract.language.predication import Function, Predication, Sentence
from reqloom.extract.language.words import has_any, spell
from reqloom.extract.rules.discourse import LIKELY, SURE, Discourse
from reqloom.model import DiagramType, Modality, RelationKind, Role, Statement

_KIND_NOUNS, _PART_NOUNS = word_list("kind_nouns"), word_list("part_nouns")
_LIST_OPENERS = (":", "such as", "including")

Pair = tuple[Nominal, Nominal]


def structure(discourse: Discourse) -> Iterator[Statement]:
    for sentence in discourse.sentences:
        for predication in sentence.predications:
            if (
                predication.function in (Function.MAIN, Function.RELATIVE)
                and not predication.negated
            ):
                yield from _statements(discourse, sentence, predication)


def _statements(discourse: Discourse, sentence: Sentence, p: Predication) -> Iterator[Statement]:
    rules = (
        (RelationKind.GENERALIZATION, [*_kinds(p), *_namesakes(p), *_alternatives(discourse, p)]),
        (RelationKind.AGGREGATION, list(_members(p))),
        (RelationKind.COMPOSITION, [*_parts(discourse, sentence, p), *_wholes(p)]),
        (RelationKind.ASSOCIATION, list(_links(discourse, p))),
    )
    if "so" in p.connectives and p.lemma == "be" and p is not sentence.mains[0]:
        # A is a kind of C, and so is B.
        generals = [general for _, general in _kinds(sentence.mains[0])][:1]
        rules[0][1].extend((special, general) for special in p.objects for general in generals)
    kind, pairs = next(((kind, pairs) for kind, pairs in rules if pairs), rules[0])
    for source, target in pairs:
        is_context = sentence.passage.role is not Role.REQUIREMENT
        if is_context and not (discourse.has_duties(source) and p.lemma not in ("be", "have")):
            continue
        if discourse.can_be_thing(source) and discourse.can_be_thing(target):
            one, other = (discourse.thing(sentence, n, DiagramType.BDD) for n in (source, target))
            discourse.learn(one.name)
            discourse.learn(other.name)
            yield Statement(
                kind,
                one,
                other,
                sentence.evidence([*source.words, p.verb, *target.words], SURE),
                label=_link_name(p) if kind is RelationKind.ASSOCIATION else "",
                multiplicity=_count(p, target) if kind is not RelationKind.GENERALIZATION else "",
            )


def _count(p: Predication, part: Nominal) -> str:
    """ "one panel per floor" is at least one in the whole."""
    for phrase, following in pairwise(p.complements):
        is_rate = following.preposition == "per" or (
            following.preposition == "for" and has_any(following.words[1:2], ("each", "every"))
        )
        if is_rate and part in phrase.nominals[-1:] and part.count.isdigit():
            return f"{part.count}..*"
    is_choice = has_any(p.tail, ("or",)) and len(p.objects) > 1
    is_optional = p.modality is Modality.OPTION or is_choice
    return part.count or ("0..1" if is_optional and part.core[-1].tag != "NNS" else "")


def _parts(discourse: Discourse, sentence: Sentence, p: Predication) -> Iterator[Pair]:
    """The drive consists of a motor and a clamp. Each mast carries two cameras."""
    wholes, parts = _whole_and_parts(discourse, p)
    if parts and parts[0].words[0].tag == "VBG" and _has_gerund_after(p, sentence):
        return  # consists of starting the program and passing its arguments
    if any(
        word.lower.endswith("s") and word.lower[:-1] in word_list("state_nouns") for word in p.tail
    ):
        return
    if p.after(":") and (
        parts or p.lemma in word_list("composition_verbs") | word_list("assembly_verbs")
    ):
        parts = p.after(":")
    elif parts:
        parts = [*parts, *_further_members(p)]
    if len(parts) > 1 and parts[0].head in _PART_NOUNS and len(parts[0].core) == 1:
        parts = parts[1:]  # "three subsystems, namely…"
    for whole in wholes:
        if discourse.wanted or whole.head not in word_list("data_nouns"):
            yield from ((whole, part) for part in parts if _can_be_part(part))
            yield from _fitted(p, parts) if discourse.wanted is DiagramType.BDD else ()


def _fitted(p: Predication, parts: Sequence[Nominal]) -> Iterator[Pair]:
    """ "…a rotor with three blades", "…six joints, each with its own motor and encoder"."""
    for earlier, phrase in pairwise(p.complements):
        bearers = [n for n in earlier.nominals if n in parts and n.is_name]
        if bearers and phrase.preposition == "with":
            own = (n for n in phrase.nominals if n not in parts and _can_be_part(n))
            yield from (
                (bearers[-1], n) for n in own if n.count or has_any(earlier.words[-1:], ("each",))
            )


def _has_gerund_after(p: Predication, sentence: Sentence) -> bool:
    later = sentence.predications[sentence.predications.index(p) + 1 :]
    return any(other.verb.tag == "VBG" and "and" in other.connectives for other in later[:1])


def _whole_and_parts(
    discourse: Discourse, p: Predication
) -> tuple[Sequence[Nominal], Sequence[Nominal]]:
    if (
        p.lemma in ("be", "sit", "lie", "stand")
        and not p.subjects
        and (inside := p.circumstance(("inside", "within")))
    ):
        return [Nominal(inside.words)], p.objects  # Inside the cabinet are a fan and a heater.
    if p.lemma == "be" and p.subjects and p.subjects[0].head in _PART_NOUNS:
        whole = p.subjects[0].possessor  # Its main parts are…
        return [whole] if whole else (), p.objects or p.after(":")
    if p.lemma in word_list("assembly_verbs") and not p.objects:
        last = (
            "into"
            if p.lemma in word_list("dividing_verbs")
            else "by"
            if p.lemma == "form"
            else "of"
        )
        parts = p.after("of", "from", "with", last)
        is_stuff = all(n.words == n.bare and n.core[-1].tag == "NN" for n in parts)
        is_material = p.lemma in ("make", "build", "construct") and is_stuff  # made of steel
        return p.subjects, () if is_material else parts
    if discourse.wanted is DiagramType.BDD and _is_inventory(p.objects):
        return [n for n in p.subjects if not discourse.is_person(n)], p.objects
    is_having = p.lemma in word_list("composition_verbs") or (
        p.lemma == "get" and has_any(p.tail[:2], ("own",))
    )
    is_having |= (
        p.lemma == "hold" and p.modality is Modality.STATEMENT and any(n.count for n in p.objects)
    )
    is_mixing = p.lemma == "combine" and p.modality is Modality.OBLIGATION and p.after("with")
    if not is_having or is_mixing or p.passive or p.circumstances:
        return (), ()
    is_plain = p.lemma == "comprise" or discourse.wanted is DiagramType.BDD
    return [n for n in p.subjects if is_plain or _reads_as_a_whole(discourse, p, n)], p.objects


def _is_inventory(nominals: Sequence[Nominal]) -> bool:
    """Whatever the verb, "an amplifier, two tweeters and a woofer" are parts."""
    counted = [n for n in nominals if n.count]
    return (
        len(nominals) > 1
        and bool(counted)
        and not any(has_any(n.words[:1], ("the", "both")) for n in nominals)
    )


def _reads_as_a_whole(discourse: Discourse, p: Predication, subject: Nominal) -> bool:
    is_process = subject.words[0].tag == "VBG" or any(c.verb.tag == "VBG" for c in p.children)
    is_plain = p.modality is not Modality.ABILITY and not discourse.is_person(subject)
    return is_plain and not is_process and (discourse.knows(subject.name) or len(p.objects) > 1)


def _further_members(p: Predication) -> Iterator[Nominal]:
    """ "…a tank with a lid, a pump and a valve": the list goes on after a member's description."""
    first = next(index for index, complement in enumerate(p.complements) if complement.nominals)
    for complement in p.complements[first + 1 :]:
        if complement.preposition not in _LIST_OPENERS:
            yield from (n for n in complement.nominals[1:] if n.count or n.words[0].is_determiner)


def _can_be_part(nominal: Nominal) -> bool:
    """ "a stroke of 40 mm" is a value, whatever its noun, and "no tether" is nothing."""
    is_measured = any(word.limit and word.limit.unit for word in nominal.bare[len(nominal.core) :])
    return (
        not is_measured
        and nominal.words[0].lower not in ("no", "sufficient", "adequate", "enough")
        and nominal.head not in word_list("state_nouns")
    )


def _members(p: Predication) -> Iterator[Pair]:
    """A zone groups detectors."""
    if (
        p.lemma in word_list("gathering_verbs")
        and not p.passive
        and not p.circumstances
        and p.modality is Modality.STATEMENT
    ):
        yield from ((whole, member) for whole in p.subjects for member in p.objects)


def _wholes(p: Predication) -> Iterator[Pair]:
    """The clamp is part of the drive. A fan is mounted in the cabinet."""
    wholes: Sequence[Nominal | None] = ()
    if p.lemma in ("be", "form"):
        wholes = [n.complement for n in p.objects if n.head in _PART_NOUNS]
    elif p.passive and p.lemma in word_list("placing_verbs"):
        wholes = p.after("in", "inside", "within", "into")
    yield from ((whole, part) for whole in wholes if whole for part in p.subjects)


def _kinds(p: Predication) -> Iterator[Pair]:
    """A and B are types of sensor. There are two kinds of valve: A and B."""
    if p.lemma not in ("be", "come", "exist", "use", "support", "have", "include") and not p.after(
        ":"
    ):
        return
    listed = p.after(*_LIST_OPENERS)
    for nominal in (*p.objects, *p.subjects, *p.after("in", "of")):
        is_whole = nominal in p.subjects and p.lemma != "be" and nominal.core[-1].tag != "NNS"
        if nominal.head not in _KIND_NOUNS or (is_whole and not listed):  # The US version has…
            continue
        general = nominal.complement or (
            Nominal(nominal.core[:-1]) if len(nominal.core) > 1 else None
        )
        others = [n for n in p.objects if n is not nominal]
        if general and general.is_name:
            is_subject = nominal in p.subjects
            specials = listed or (
                others
                if is_subject
                or p.lemma != "be"
                or has_any(p.subjects[0].words if p.subjects else (), ("there",))
                else p.subjects
            )
            yield from ((special, general) for special in specials)
        elif p.subjects:
            fellows = next((c.nominals[1:] for c in p.complements if nominal in c.nominals[:1]), ())
            yield from ((special, p.subjects[0]) for special in listed or fellows)


def _namesakes(p: Predication) -> Iterator[Pair]:
    """There are gate valves and ball valves. We distinguish between minor and major faults."""
    exist = p.lemma == "be" and any(has_any(n.words, ("there",)) for n in p.subjects)
    listed = p.after("between", "") if exist or p.lemma == "distinguish" else ()
    are_kinds = all(len(n.core) > 1 and n.core[-1].tag == "NNS" and not n.count for n in listed)
    if len(listed) > 1 and are_kinds and len({n.head for n in listed}) == 1:
        yield from ((special, Nominal(special.core[-1:])) for special in listed)


def _alternatives(discourse: Discourse, p: Predication) -> Iterator[Pair]:
    """A contactor is either a main contactor or a precharge contactor. A lidar is a sensor."""
    if p.lemma in ("classify", "categorise", "categorize", "class") and p.passive:
        yield from (
            (special, general) for special in p.after("as", "into") for general in p.subjects
        )
    if p.lemma != "be" or not p.subjects or not p.objects or p.circumstances:
        return
    indefinite = all(
        has_any(n.words[:2], ("a", "an")) or n.core[-1].tag == "NNS" for n in p.objects
    )
    if len(p.objects) > 1 and has_any(p.tail, ("or",)) and indefinite:
        yield from ((special, p.subjects[0]) for special in p.objects)
    elif len(p.objects) == 1 and indefinite and len(p.complements) == 1:
        general = p.objects[0]
        if general.head not in _PART_NOUNS and (
            discourse.knows(general.name) or discourse.wanted is DiagramType.BDD
        ):
            for subject in p.subjects:
                is_some = has_any(subject.words[:1], ("some",))  # Some employees are managers.
                yield (general, subject) if is_some else (subject, general)


def _links(discourse: Discourse, p: Predication) -> Iterator[Pair]:
    """The controller is connected to the server."""
    if p.lemma not in word_list("link_verbs") or p.circumstances or p.modality is Modality.ABILITY:
        return
    prepositions = ("by", "from") if p.lemma in ("power", "feed", "supply") else ("to", "with")
    partners = [n for c in p.complements if c.preposition in prepositions for n in c.nominals]
    sources = (
        p.objects
        if p.objects and partners and p.lemma in word_list("joining_verbs")
        else p.subjects
    )
    for source in sources:
        if not discourse.is_person(source):
            is_bound = p.modality is Modality.OBLIGATION and has_any(source.words[:1], ("the",))
            is_fit = discourse.is_thing(source) or discourse.wanted or (is_bound and p.passive)
            yield from ((source, n) for n in partners if is_fit or discourse.is_thing(n))


def dealings(discourse: Discourse) -> Iterator[Statement]:
    """In a description of structure, any verb between two blocks is an association."""
    for sentence in discourse.sentences:
        for p in sentence.predications:
            if p.negated or p.lemma in ("be", "belong") or [*_statements(discourse, sentence, p)]:
                continue
            targets = p.patients or (p.complements[0].nominals if p.complements else ())
            for source, target in product(filter(discourse.can_be_thing, p.agents), targets):
                if discourse.is_thing(target) or _is_new_partner(discourse, p, source, target):
                    ends = [discourse.thing(sentence, n, DiagramType.BDD) for n in (source, target)]
                    one, other = ends[::-1] if p.passive else ends
                    label = p.verb.lower if p.objects else _link_name(p)
                    evidence = sentence.evidence([p.verb, *target.words], LIKELY)
                    yield Statement(RelationKind.ASSOCIATION, one, other, evidence, label)


def _is_new_partner(discourse: Discourse, p: Predication, source: Nominal, target: Nominal) -> bool:
    """ "Each motor drives one propeller", "The crane runs on the rail"."""
    is_counted = bool(target.count) and _can_be_part(target) and target.head not in _KIND_NOUNS
    is_definite = has_any(target.words[:1], ("the", "each", "both")) and not p.patients
    are_fit = discourse.is_thing(source) and discourse.can_be_thing(target)
    return are_fit and (is_counted or is_definite)


def _link_name(p: Predication) -> str:
    preposition = next((c.preposition for c in p.complements if c.preposition), "")
    return f"{spell([p.verb]).lower()} {preposition}"
