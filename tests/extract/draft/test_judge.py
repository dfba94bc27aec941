"""Replies as models write them, judged with the real PlantUML."""

import json
from dataclasses import replace

import pytest

from reqloom.commands.draw import job
from reqloom.extract.draft import Method, load_pairs
from reqloom.extract.draft.judge import Judge
from reqloom.extract.draft.schema import to_json
from reqloom.llm import Reply
from reqloom.model import DiagramType, ElementKind
from reqloom.plantuml.parse import parse

WINCH = "The winch consists of a cable drum and two brakes. The cable drum has a mass of 40 kg."


@pytest.fixture(scope="module")
def judge(renderer):
    def attempt(type, text, reply, method=None, constraint="grammar", cut_short=False):
        reply = Reply(reply, cut_short, constraint, 0, 0, 0)
        return Judge(method or Method(), renderer).attempt(job(DiagramType(type), text), (), reply)

    return attempt


def uml(*lines):
    return "\n".join(("@startuml", *lines, "@enduml"))


def names(attempt, kind):
    return [element.name for element in attempt.diagram.of_kind(kind)]


def kinds(attempt):
    return [fault.kind for fault in attempt.faults]


def test_each_element_points_at_its_words(judge):
    attempt = judge(
        "bdd", WINCH, uml("class CableDrum {", "mass = 40 kg", "}", 'Winch *-- "2" Brake')
    )
    passages = {passage.key: passage.text for passage in job(DiagramType.BDD, WINCH).passages}
    quotes = {
        element.name: passages[found.requirement][found.start : found.end]
        for element in attempt.diagram.elements
        for found in element.evidence
    }
    assert quotes == {
        "Cable Drum": "cable drum",
        "mass": "mass",
        "Winch": "winch",
        "Brake": "brakes",
    }
    assert not attempt.diagram.relations[0].unsupported


def test_invented_names_and_numbers_are_flagged_or_dropped(judge):
    reply = uml(
        "class CableDrum {", "mass = 45 kg", "}", "Winch *-- Gearbox", 'Winch *-- "3" Brake'
    )
    flagged = judge("bdd", WINCH, reply)
    assert [e.name for e in flagged.diagram.elements if e.unsupported] == ["mass", "Gearbox"]
    assert all(relation.unsupported for relation in flagged.diagram.relations)
    assert "no words in the text support this" in flagged.plantuml
    dropped = judge("bdd", WINCH, reply, Method(unsupported="drop"))
    assert [element.name for element in dropped.diagram.elements] == [
        "Cable Drum",
        "Winch",
        "Brake",
    ]
    assert 'Removed the block "Gearbox": the text does not support it.' in dropped.repairs


def test_a_dropped_action_leaves_the_flow_whole(judge):
    reply = uml("start", ":Dance;", ":Fill tank;", ":Sing;", ":Close lid;", "stop")
    diagram = judge(
        "activity", "Fill the tank. Close the lid.", reply, Method(unsupported="drop")
    ).diagram
    fill, close = diagram.of_kind(ElementKind.ACTION)
    assert fill.initial
    assert (fill.id, close.id) in [(flow.source, flow.target) for flow in diagram.relations]


def test_slips_cycles_and_idle_actors_are_mended(judge):
    reply = uml(
        "actor Clerk",
        "actor Auditor",
        'usecase "Print the daily report" as PrintDailyReport',
        "Clerks --> PrintReport",
        "Clerk --> SignReport",
        "SignReport <|-- PrintDailyReport",
        "PrintDailyReport <|-- SignReport",
    )
    attempt = judge("usecase", "A clerk prints and signs the daily report for an auditor.", reply)
    assert attempt.faults == ()
    assert names(attempt, ElementKind.ACTOR) == ["Clerk"]
    assert names(attempt, ElementKind.USE_CASE) == ["Print the daily report", "Sign Report"]
    assert len(attempt.diagram.relations) == 3


def test_a_step_recurs_only_as_often_as_the_text_says_it(judge):
    reply = uml("start", *[":Rinse drum;", ":Spin drum;"] * 4, "stop")
    attempt = judge("activity", "Rinse the drum. Spin the drum. Rinse the drum again.", reply)
    assert names(attempt, ElementKind.ACTION) == ["Rinse drum", "Spin drum", "Rinse drum"]
    assert attempt.faults == ()
    assert "repeated itself" in attempt.repairs[-1]


def test_a_free_reply_that_loops_or_is_cut_short_is_a_fault(judge):
    endless = "@startuml\n" + "Winch *-- Brake\n" * 9 + "Winch *-- Br"
    attempt = judge("bdd", WINCH, endless, constraint=None, cut_short=True)
    assert {"loop", "cut_short"} <= set(kinds(attempt))
    assert names(attempt, ElementKind.BLOCK) == ["Winch", "Brake"]


def test_what_cannot_be_mended_safely_stays_a_fault(judge):
    attempt = judge("state", "It is off, on or broken.", uml("[*] --> Off", "Broken --> On"))
    assert kinds(attempt) == ["unreachable_state"] * 2


def test_as_published_keeps_the_models_text_and_asks_only_plantuml(judge):
    code, method = uml("A <|-- B", "B <|-- A"), Method().as_published()
    accepted = judge("bdd", WINCH, f"Sure!\n```\n{code}\n```", method, None)
    assert (accepted.plantuml, accepted.faults) == (code + "\n", ())
    assert kinds(judge("bdd", WINCH, code, replace(method, strict=True), None)) == [
        "inheritance_cycle"
    ]
    rejected = judge("bdd", WINCH, uml("class A", "block B"), method, None)
    assert not rejected.renders
    assert "line 3 (block B)" in rejected.faults[0].message


def test_a_json_reply_may_use_only_the_texts_words(judge):
    blocks = [{"kind": "block", "name": name} for name in ("winch", "cable drum", "steel brake")]
    link = {"kind": "association", "source": "winch", "target": "cable drum", "label": "powers"}
    reply = json.dumps({"elements": blocks, "relations": [link]})
    attempt = judge("bdd", WINCH, reply, constraint="schema")
    assert names(attempt, ElementKind.BLOCK) == ["winch", "cable drum"]
    assert [relation.label for relation in attempt.diagram.relations] == [""]
    assert "syntax_error" in kinds(judge("bdd", WINCH, reply[:-9], constraint="schema"))


@pytest.mark.parametrize("type", ["bdd", "usecase", "activity", "sequence", "state"])
def test_a_sound_example_comes_through_in_either_form(judge, type):
    pair = next(pair for pair in load_pairs() if pair.type == type and pair.complexity == "medium")
    written = judge(type, pair.text, pair.plantuml)
    assert (written.faults, written.repairs) == ((), ())
    assert len(written.diagram.relations) == len(parse(pair.plantuml, pair.type).relations)
    listed = judge(type, pair.text, to_json(written.diagram), constraint="schema")
    assert listed.faults == ()
    assert listed.diagram.relations
