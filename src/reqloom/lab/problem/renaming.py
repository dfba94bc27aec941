"""Replaces the names in a sentence, so that a model learns roles and not one document's names."""

import random
import re
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files

from reqloom.extract.problem.annotation import ARTICLE, Annotation, EntityType


class Renamer:
    def __init__(self, annotations: Sequence[Annotation], chance: float, seed: int) -> None:
        self._chance = chance
        self._random = random.Random(seed)
        source = files(__package__).joinpath("data/names.toml")
        self._stand_ins = tomllib.loads(source.read_text(encoding="utf-8"))
        entities = [entity for annotation in annotations for entity in annotation.entities]
        self._names = {
            kind: sorted({ARTICLE.sub("", e.text) for e in entities if e.type is kind and e.text})
            for kind in EntityType
        }

    def rename(self, annotation: Annotation) -> Annotation:
        """The same sentence about other things. A name inside a longer entity changes there too."""
        new = {
            ARTICLE.sub("", entity.text): self._name(entity.type)
            for entity in annotation.entities
            if entity.text.strip() and self._random.random() < self._chance_of(entity.type)
        }
        if not new:
            return annotation
        choices = "|".join(map(re.escape, sorted(new, key=len, reverse=True)))
        pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w)")

        def swap(text: str) -> str:
            return pattern.sub(lambda match: new[match[0]], text)

        renamed = replace(
            annotation,
            text=swap(annotation.text),
            entities=tuple(replace(e, text=swap(e.text)) for e in annotation.entities),
            interactions=tuple(
                replace(i, first=swap(i.first), second=swap(i.second))
                for i in annotation.interactions
            ),
        )
        return renamed if all(e.text in renamed.text for e in renamed.entities) else annotation

    def _chance_of(self, kind: EntityType) -> float:
        # A corpus has only a handful of machines, so their names are the easiest to learn by heart.
        if kind is EntityType.MACHINE:
            return 3 * self._chance
        return 0.0 if kind is EntityType.REQUIREMENT else self._chance

    def _name(self, kind: EntityType) -> str:
        if kind is not EntityType.MACHINE:
            return self._random.choice(self._names[kind])
        words = self._random.sample(self._stand_ins["words"].split(), self._random.randint(1, 2))
        start = self._random.choice((" ", " ", " and ")).join(words)
        full = f"{start} {self._random.choice(self._stand_ins['endings'])}".strip()
        initials = "".join(word[0] for word in full.upper().split() if word != "AND").ljust(3, "S")
        plain: str = self._random.choice(self._stand_ins["plain"])
        return self._random.choice([full, full, full, initials, f"{initials} system", plain])
