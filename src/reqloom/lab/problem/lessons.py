"""Our own sentences, from which a model learns beside the user's annotations."""

import re
from collections.abc import Iterator
from importlib.resources import files

from reqloom.extract.problem.annotation import Annotation, Entity, EntityType
from reqloom.extract.problem.records import shipped_examples

_MARKED = re.compile(r"\[([A-Z]) ([^][]+)\]")
_TYPES = {kind.value[0]: kind for kind in EntityType}


def own_lessons() -> list[Annotation]:
    return [*shipped_examples(), *_marked_sentences()]


def _marked_sentences() -> Iterator[Annotation]:
    source = files(__package__).joinpath("data/sentences.txt").read_text(encoding="utf-8")
    for section in source.split("\n== ")[1:]:
        system, *lines = section.strip().splitlines()
        for line in lines:
            entities = (Entity(_TYPES[letter], text) for letter, text in _MARKED.findall(line))
            yield Annotation(_MARKED.sub(r"\2", line), tuple(dict.fromkeys(entities)), (), system)
