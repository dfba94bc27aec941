"""Use cases: what people can do with the system, and what that includes or may be extended by."""

from collections.abc import Iterator
from dataclasses import replace

from reqloom.extract.language.nominals import Nominal
from reqloom.extract.language.predication import Function, Predication, Sentence
from reqloom.extract.language.words import Words, has_any
from reqloom.extract.rules.discourse import LIKELY, SURE, Discourse, stems
from reqloom.extract.rules.naming import deed_name
from reqloom.model import DiagramType, ElementKind, Fact, Mention, Modality, RelationKind, Statement

_NO_DEEDS = frozenset(
    {"be", "have", "do", "need", "want", "wish", "like", "include", "allow", "enable", "let"}
)
_INCLUDING = frozenset({"include", "involve", "require", "entail", "comprise"})
_DURING = ("while", "when", "during", "whilst", "as part of", "after")


def use_cases(discourse: Discourse) -> Iterator[Fact]:
    reader = _UseCases(discourse)
    for sentence in discourse.requirements:
        for p in sentence.predications:
            yield from reader.uses(sentence, p)
            yield from reader.inclusions(sentence, p)


class _UseCases:
    def __init__(self, discourse: Discourse) -> None:
        self._discourse = discourse
        self._known: dict[frozenset[str], Mention] = {}
        self._latest: Mention | None = None

    def uses(self, sentence: Sentence, p: Predication) -> Iterator[Fact]:
        """The nurse shall be able to start an infusion."""
        actors = self._actors(sentence, p)
        if not actors or p.negated or p.lemma in _NO_DEEDS:
            return
        base = self._extended(sentence, p)
        for case in self._cases(sentence, p):
            for actor in actors:
                yield Statement(
                    RelationKind.ASSOCIATION,
                    self._discourse.thing(sentence, actor),
                    case,
                    case.evidence,
                )
            if base and base.name != case.name:
                yield Statement(
                    RelationKind.EXTEND, case, base, sentence.evidence(sentence.words, LIKELY)
                )
            self._latest = base or case

    def _actors(self, sentence: Sentence, p: Predication) -> list[Nominal]:
        told = [c for main in sentence.mains for c in main.circumstances if c.marker == "as"]
        if told and any(n.words[0].lower == "i" for n in p.subjects):
            return [Nominal(told[0].words)]  # As a driver, I want to…
        generous = self._discourse.wanted is DiagramType.USE_CASE
        may = p.modality in (Modality.ABILITY, Modality.OPTION)
        is_purpose = (
            p.parent is not None
            and p.function is Function.EMBEDDED
            and p.subjects is p.parent.subjects
            and bool(p.parent.tail)
        )
        if p.function is Function.SUBORDINATE or is_purpose or not (may or generous):
            return []
        return [n for n in p.agents if self._discourse.is_person(n)]

    def _cases(self, sentence: Sentence, p: Predication) -> Iterator[Mention]:
        for target in [n for n in p.patients if n.meant.is_name] or [None]:
            words = [p.verb, *(target.words if target else p.predicate[:4])]
            name = deed_name(p, target, full=False)
            case = Mention(
                ElementKind.USE_CASE, name, sentence.evidence(words, SURE), self._discourse.system
            )
            known = self._known.setdefault(
                stems([p.verb, *(target.bare if target else p.predicate)]), case
            )
            yield replace(known, evidence=case.evidence)

    def _named_by(self, sentence: Sentence, words: Words) -> Mention | None:
        """The use case that "programming an infusion", "this" or "doing so" refers to."""
        if has_any(words, ("this", "doing", "it")) and len(words) <= 2:
            return self._latest
        said = stems(words)
        recent = list(self._known.items())[-40:]
        best = max(
            recent,
            key=lambda known: len(known[0] & said) / len(known[0] | said or {""}),
            default=None,
        )
        if (
            best is None
            or len(best[0] & said) < min(2, len(best[0]), len(said))
            or not best[0] & said
        ):
            return None
        return replace(best[1], evidence=sentence.evidence(words, LIKELY))

    def _extended(self, sentence: Sentence, p: Predication) -> Mention | None:
        """While programming an infusion, the nurse may override a warning."""
        during = (p.parent or p).circumstance(_DURING)
        return self._named_by(sentence, during.words) if during else None

    def inclusions(self, sentence: Sentence, p: Predication) -> Iterator[Fact]:
        """Every firmware update includes verifying the signature."""
        if p.lemma not in _INCLUDING or not p.subjects or p.negated:
            return
        base = self._named_by(sentence, p.subjects[0].words)
        deeds = [child for child in p.children if child.function is Function.EMBEDDED]
        for deed in deeds if base else ():
            for case in self._cases(sentence, deed):
                evidence = sentence.evidence(sentence.words, SURE)
                assert base is not None
                if p.modality is Modality.OPTION:
                    yield Statement(RelationKind.EXTEND, case, base, evidence)
                else:
                    yield Statement(RelationKind.INCLUDE, base, case, evidence)
