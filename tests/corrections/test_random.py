"""Whatever the engineer does, the model stays consistent, renders, and comes back from the file."""

import random
from collections import Counter
from pathlib import Path

import networkx
import pytest

from reqloom import findings
from reqloom.corrections import Corrections, Replay, describe
from reqloom.corrections.anchors import find
from reqloom.corrections.entries import VERBS
from reqloom.corrections.notation import HEADER, parse, spell
from reqloom.model import THINGS, ElementKind, Part
from reqloom.model.metamodel import ENDS, faults, owning_kinds
from reqloom.views.drawing import draw_all
from reqloom.web.requests import correction_from
from tests.corrections.winch import winch

OWNERS = {kind: owning_kinds(kind) for kind in ElementKind}
NAMES = ["Idle", "Motor", "motors", "A", 'say "hi"', "@enduml", "<script>", "[[x]]", "µ__2", "!x"]


def random_request(chance, bench):
    def some(*kinds):
        fitting = [e for e in bench.elements.values() if not kinds or e.kind in kinds]
        return {"id": chance.choice(fitting or list(bench.elements.values())).id}

    def owned(kind):
        return {"owner": some(*OWNERS[kind])} if None not in OWNERS[kind] else {}

    item = chance.choice([*bench.elements.values(), *bench.relations.values()])
    it, name = {"id": item.id}, chance.choice(NAMES)
    kind, link = chance.choice(list(OWNERS)), chance.choice(list(ENDS))
    source, target = map(some, chance.choice(sorted(ENDS[link])))
    passage = chance.choice(list(bench.passages.by_key.values()))
    quote = {"key": passage.key, "text": passage.text, "start": 4, "end": chance.randrange(6, 25)}
    having = {"label": name, **({"owner": some("scenario")} if link == "message" else {})}
    changes = [{"guard": name}, {"negated": True}, {"initial": True}, {"performer": some()}]
    changes += [{"owner": some()}, {"source": some()}, {"target": target}, {"domain": "machine"}]
    return chance.choice(
        [
            {"accept": [it, some()]},
            {"delete": it},
            {"rename": it, "to": name},
            {"retype": it, "to": kind, **owned(kind)},
            {"retype": it, "to": link},
            {"merge": it, "into": some(item.kind)},
            {"change": it, "to": chance.choice(changes)},
            {"change": it, "to": chance.choice(changes)},
            {"add": kind, "name": name, "having": owned(kind), "evidence": quote},
            {"relate": link, "source": source, "target": target, "having": having},
            {"relate": link, "source": source, "target": target, "evidence": quote},
        ]
    )


def randomly_corrected(seed, steps=40):
    """The replay, and the corrections of it that could be made."""
    chance, replay, made = random.Random(seed), Replay(winch()), []
    for _ in range(steps):
        before = replay.bench.model()
        correction = correction_from(random_request(chance, replay.bench), replay.bench)
        if replay.make(correction):
            assert replay.bench.model() == before
        else:
            made.append(correction)
            assert_consistent(replay.bench.model())
    return replay, made


def assert_consistent(model):
    ids = [item.id for item in (*model.elements, *model.relations)]
    assert len(ids) == len(set(ids))
    assert not faults(model.by_id, model.relations)
    assert networkx.is_directed_acyclic_graph(
        networkx.DiGraph((p.source, p.target) for p in model.every(Part) if not p.negated)
    )
    names = Counter((e.kind in THINGS or e.kind, e.owner, e.name) for e in model.elements)
    assert max(names.values()) == 1


def test_the_model_stays_consistent_and_the_file_gives_it_again():
    verbs = set()
    for seed in range(60):
        replay, made = randomly_corrected(seed)
        model, bench = replay.bench.model(), replay.bench
        written = parse(HEADER + "".join(map(spell, made)), Path("x.yaml"))
        again = Corrections(tuple(w.correction for w in written)).review(winch(), findings.find)
        assert (again.model, again.stale) == (model, ()), seed
        for item in (*model.elements, *model.relations):
            assert find(describe(item, bench), bench) == item, seed
        verbs.update(map(type, made))
    assert len(verbs) == len(VERBS) - 1


@pytest.mark.parametrize("seed", range(4))
def test_the_model_still_renders(renderer, seed):
    model = randomly_corrected(seed)[0].bench.model()
    drawings = draw_all(model, renderer)
    drawn = {relation.id for drawing in drawings for relation in drawing.diagram.relations}
    problem = ("interface", "reference", "constrains")
    assert drawn >= {relation.id for relation in model.relations if relation.kind not in problem}
    assert all("<svg" in drawing.svg for drawing in drawings)
