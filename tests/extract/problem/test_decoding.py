import numpy as np

from reqloom.extract.problem.annotation import ENTITY_TYPES
from reqloom.extract.problem.classifier import Candidate
from reqloom.extract.problem.decoding import RECURRENT, decide
from tests.extract.problem.sentences import DESIGN, DEVICE


def said(text, kind, chance):
    chances = np.array([chance * (type is kind) for type in ENTITY_TYPES], dtype=np.float32)
    return [Candidate(text, 0, len(text), chances)]


def test_a_doubted_name_is_kept_only_if_the_document_keeps_saying_it():
    doubted = said("the pump", DEVICE, 0.18)
    assert not any(decide([doubted] * (RECURRENT - 1)))
    assert all(decide([doubted] * RECURRENT))


def test_a_name_has_the_type_that_the_document_mostly_gives_it():
    document = [said("the pump", DEVICE, 0.9)] * 5 + [said("a pump", DESIGN, 0.5)]
    found = [entity for entities in decide(document) for entity in entities]
    assert [entity.type for entity in found] == [DEVICE] * 6
    assert all(round(entity.score, 3) <= 1 for entity in found)
