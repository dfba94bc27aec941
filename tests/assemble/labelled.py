"""Readings and models of sentences in the labelling guide's bracket notation, with no weights."""

from reqloom.assemble import assemble
from reqloom.extract.logic import reading_of
from reqloom.extract.sentences import Sentence, Words
from reqloom.lab.frames.sheets import read_written
from reqloom.model import Extraction, Place, Requirement, Role, Specification


def read(text, described=False):
    """Each line is a requirement R1, R2, … or, if `described`, a sentence of a description."""
    labelled, faults = read_written(text)
    assert not faults, faults
    passages, readings = [], []
    for number, (passage, label) in enumerate(labelled, 1):
        key, context = f"R{number}", passage.lead or passage.before
        whole = f"{context} {passage.sentence}".lstrip()
        place = Place("test", (passage.heading,) if passage.heading else ())
        role = Role.DESCRIPTION if described else Role.REQUIREMENT
        passages.append(Requirement(key, None if described else key, whole, place, role))
        own = Words(key, len(whole) - len(passage.sentence), passage.sentence)
        lead, before = (Words(key, 0, t) if t else None for t in (passage.lead, passage.before))
        readings.append(reading_of(Sentence(own, passage.heading, lead, before), label, "fast"))
    return Specification("Test", tuple(passages)), tuple(readings)


def modelled(text, described=False):
    specification, readings = read(text, described)
    return assemble(specification, Extraction(readings=readings), "fast")
