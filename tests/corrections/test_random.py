"""Whatever the engineer does, the model stays consistent, renders, and comes back from the file."""

import random
from collections import Counter
from pathlib import Path

import networkx
import pytest

from reqloom import findings
from reqloom.corrections import Corrections, Replay, describe
from reqloom.corrections.anchors import find
from reqloom.corrections.entries import VERBS, Add, Change, Properties, Relate
from reqloom.corrections.notation import HEADER, parse, spell
from reqloom.corrections.requests import correction_from
from reqloom.model import THINGS, Block, Connector, ElementKind, ItemFlow, Part, Transition
from reqloom.model.metamodel import ENDS, RECORDS, faults, home, references
from reqloom.model.wiring import joined
from reqloom.views.drawing import draw_all
from reqloom.views.tables import tables
from reqloom.web.rules import RULES
from tests.corrections.wired import wired

NAMES = ["Idle", "Motor", "motors", "A", 'say "hi"', "@enduml", "<script>", "[[x]]", "µ__2", "!x"]
NAMES += ["Display", "Rope speed", "at most 2 kg"]
FORMS = RULES["forms"]


def random_request(chance, bench):
    def some(*kinds):
        fitting = [e for e in bench.elements.values() if not kinds or e.kind in kinds]
        return {"id": chance.choice(fitting or list(bench.elements.values())).id}

    def value(rule):
        if "kinds" in rule:
            kinds = rule["kinds"] if chance.random() < 0.9 else ()
            return (
                [some(*kinds) for _ in range(chance.randrange(3))] if rule["many"] else some(*kinds)
            )
        if "options" in rule:
            return chance.choice([*rule["options"], rule["usual"]])
        return chance.random() < 0.5 if rule["flag"] else chance.choice(NAMES)

    def having(kind):
        form = FORMS[kind].items()
        return {n: value(rule) for n, rule in form if rule.get("required") or chance.random() < 0.2}

    records = [*bench.elements.values(), *bench.relations.values()]
    of_kind = chance.choice(sorted({record.kind for record in records}))
    item = chance.choice([record for record in records if record.kind == of_kind])
    it, name = {"id": item.id}, chance.choice(NAMES)
    kind, link = chance.choice(list(ElementKind)), chance.choice([*ENDS, "item_flow", "connector"])
    passage = chance.choice(list(bench.passages.by_key.values()))
    quote = {"key": passage.key, "text": passage.text, "start": 4, "end": chance.randrange(6, 25)}
    new, linked = having(kind), having(link)
    ends = {end: linked.pop(end) for end in ("source", "target")}
    changes = [{"change": it, "to": {n: value(rule)}} for n, rule in FORMS[item.kind].items()]
    return chance.choice(
        [
            {"accept": [it, some()]},
            {"delete": it},
            {"move": some("block"), "under": chance.choice([some("block"), some("block"), {}])},
            {"rename": it, "to": name},
            {"retype": it, "to": kind, "owner": new.get("owner")},
            {"retype": it, "to": link},
            {"merge": it, "into": some(item.kind)},
            {"merge": some(*THINGS), "into": some(*THINGS)},
            *chance.sample(changes, min(3, len(changes))),
            {"add": kind, "name": name, "having": new, "evidence": quote},
            {"relate": link, **ends, "having": linked},
            {"relate": link, **ends, "having": linked, "evidence": quote},
        ]
    )


def randomly_corrected(seed, steps=40):
    """The replay, and the corrections of it that could be made."""
    chance, replay, made = random.Random(seed), Replay(wired()), []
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
    assert [block.scope for block in model.every(Block)].count("system") <= 1
    for transition in model.every(Transition):
        source, target = model.by_id[transition.source], model.by_id[transition.target]
        assert home(source, model.by_id) == home(target, model.by_id)
    shown = model.without_suggestions()
    for graph in (model, shown):
        records = (*graph.elements, *graph.relations)
        assert {id for record in records for id in references(record)} <= graph.by_id.keys()
    routes = [(flow.source, flow.target) for flow in shown.every(ItemFlow) if not flow.negated]
    wired_pairs = {
        frozenset(joined(c, shown.by_id)) for c in shown.every(Connector) if not c.negated
    }
    assert len(routes) == len(set(routes))
    assert set(map(frozenset, routes)) <= wired_pairs


def test_the_model_stays_consistent_and_the_file_gives_it_again():
    verbs, kinds, properties = set(), set(), set()
    for seed in range(60):
        replay, made = randomly_corrected(seed)
        model, bench = replay.bench.model(), replay.bench
        written = parse(HEADER + "".join(map(spell, made)), Path("x.yaml"))
        again = Corrections(tuple(w.correction for w in written)).review(wired(), findings.find)
        assert (again.model, again.stale) == (model, ()), seed
        for item in (*model.elements, *model.relations):
            assert find(describe(bench.get(item.id), bench), bench).id == item.id, seed
        verbs.update(map(type, made))
        kinds.update(
            c.add if isinstance(c, Add) else c.relate for c in made if isinstance(c, Add | Relate)
        )
        properties.update(
            n for c in made if isinstance(c, Change) for n, v in c.to if v is not None
        )
    assert verbs == {VERBS[name] for name in VERBS.keys() - {"dismiss", "close"}}
    assert (kinds, properties) == (set(RECORDS), set(Properties.model_fields))


@pytest.mark.parametrize("seed", range(4))
def test_the_model_still_renders(renderer, seed):
    model = randomly_corrected(seed)[0].bench.model().without_suggestions()
    drawings = draw_all(model, renderer)
    drawn = {relation.id for drawing in drawings for relation in drawing.diagram.relations}
    drawn |= {id for table in tables(model) for row in table.rows for id in row.ids}
    problem = ("interface", "reference", "constrains")
    assert drawn >= {relation.id for relation in model.relations if relation.kind not in problem}
    assert all("<svg" in drawing.svg for drawing in drawings)
