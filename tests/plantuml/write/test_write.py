import random
import string
from dataclasses import replace

import pytest

from reqloom import views
from reqloom.assemble.packages import packaged
from reqloom.model import DiagramType, Direction, Port
from reqloom.plantuml.check import check
from reqloom.plantuml.write import write
from tests.views.models import AWKWARD, Builder, large, reworded, winch, wired
from tests.views.pictures import shown

NOTATION = {
    "bdd": ("bdd Winch", "«block» Brake", "holding force = at least 30 kN", "«not»"),
    "usecase": ("uc Winch", "«include»", "«extend» [in an emergency]", "{within 90 s}"),
    "activity": ("act Recover a Load", "[yes]", "{at 0.5 m/s}", "{only by day}", "«forbidden»"),
    "sequence": ("sd Stopping", "apply {within 20 ms}", "[every 10 ms]", "«forbidden» release"),
    "state": ("stm Winch", "power on [self test passed] / beep", "{shall not move}"),
    "requirement": ("req Winch", "«requirement» W-2", "«deriveReqt»", "«satisfy»"),
}
TYPES = [DiagramType(type) for type in NOTATION]


def noise(chance):
    """Words made of what PlantUML takes for markup."""
    bits = [*string.punctuation, *"ab1    “«", "<<", ">>", "[[", "]]", " as ", " then ", "/'", "--"]
    bits += ["<b>", "&#65;", "\\n", "%date()", ") is (", "http://a.b", "<U+0041>", "<&x>", " : "]
    return " ".join("".join(chance.choices(bits, k=chance.randint(1, 7))).split()) or "x"


@pytest.mark.parametrize("type", TYPES)
def test_each_view_is_drawn_in_sysml_notation(renderer, type):
    words = shown(renderer.render(write(views.whole(winch(), type), marking="Secret")))
    assert [part for part in (*NOTATION[type], "Secret") if part not in words] == []


def test_a_sound_model_passes_the_check(renderer):
    for diagram in views.diagrams(winch()):
        assert check(write(diagram), renderer, diagram.type) == [], diagram.slug


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("type", TYPES)
def test_any_words_appear_as_they_were_written(renderer, type, seed):
    chance = random.Random(seed)
    model = reworded(winch(), lambda _: noise(chance) if seed else chance.choice(AWKWARD))
    diagram = views.whole(model, type)
    svg = renderer.render(write(diagram, marking="[[x]] <b>"))
    wanted = [e.name for e in diagram.elements if e.kind != "end"] + ["[[x]] <b>", diagram.name]
    wanted += [r.words(f) for r in diagram.relations for f in ("label", "guard", "effect", "limit")]
    wanted += [
        fragment.guard for r in diagram.relations for fragment in getattr(r, "fragments", ())
    ]
    wanted += [requirement.text for requirement in diagram.requirements]
    assert [text for text in wanted if text not in shown(svg)] == []
    assert b"<a " not in svg


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("type", ["ibd", "parametric", "package"])
def test_any_names_appear_in_the_architecture_views(renderer, type, seed):
    chance = random.Random(seed)
    model = replace(wired(), elements=tuple(packaged(wired().elements)))
    model = reworded(model, lambda _: noise(chance) if seed else chance.choice(AWKWARD))
    diagram = views.whole(model, DiagramType(type))
    svg = renderer.render(write(diagram))
    names = [element.name for element in diagram.elements if element.kind != "port"]
    assert [name for name in names if name not in shown(svg)] == []
    assert b"<a " not in svg


def test_a_limit_is_a_formula_bound_to_its_value(renderer):
    words = shown(renderer.render(write(views.whole(wired(), DiagramType.PARAMETRIC))))
    wanted = ("par Lift", "{0.5 m/s ≤ speed ≤ 1.6 m/s}", "{no faster than rated}", "«item»")
    assert [part for part in wanted if part not in words] == []


def test_a_block_shows_its_scope_roles_and_the_ports_that_have_a_name_of_their_own(renderer):
    model = wired()
    port = Port(id="can", name="CAN", owner=model.system.id, direction=Direction.IN)
    diagram = views.whole(replace(model, elements=(*model.elements, port)), DiagramType.BDD)
    words = shown(renderer.render(write(diagram)))
    assert [p for p in ("«system» Lift", "main : Brake [2]", "in CAN") if p not in words] == []
    assert words.count("ports") == 1


def test_many_satisfied_requirements_name_their_block_in_a_compartment(renderer):
    diagram = next(d for d in views.diagrams(large(1, 9)) if d.type == "requirement")
    words = shown(renderer.render(write(diagram)))
    assert (words.count("satisfiedBy"), words.count("«satisfy»")) == (9, 0)


def test_a_forbidden_message_has_an_arrow_of_its_own():
    lines = write(views.whole(winch(), DiagramType.SEQUENCE)).splitlines()
    assert [">x " in line for line in lines if "release" in line or "apply" in line] == [
        False,
        True,
    ]


def test_what_the_text_does_not_support_is_marked_and_explained():
    diagram = views.whole(winch(), DiagramType.BDD)
    assert "line.dashed" in write(diagram)
    assert "no words in the text support" in write(diagram)
    assert "support" not in write(views.whole(winch(), DiagramType.STATE))


def test_a_name_that_is_a_keyword_or_repeats_gets_its_own_alias(renderer):
    b = Builder()
    title, other = b.element("block", "Title"), b.element("block", "title")
    b.relate("message", title, other, "hello")
    source = write(views.whole(b.model(), DiagramType.SEQUENCE))
    assert "Title_ -> Title_2 : hello" in source
    assert "hello" in shown(renderer.render(source))


def test_a_transition_may_leave_a_concurrent_region(renderer):
    model = winch()
    lit, idle = (next(e for e in model.elements if e.name == name) for name in ("Lit", "Idle"))
    leave = replace(model.relations[-1], id="leave", source=lit.id, target=idle.id, label="fuse")
    model = replace(model, relations=(*model.relations, leave))
    words = shown(renderer.render(write(views.whole(model, DiagramType.STATE))))
    assert all(word in words for word in ("fuse", "lamp", "drive"))


def test_a_wide_machine_is_turned_and_its_parallel_transitions_share_an_arrow():
    b = Builder()
    unit = b.element("block", "Unit")
    idle = b.element("state", "Idle", unit)
    for number in range(7):
        mode = b.element("state", f"Mode {number}", unit)
        for trigger in ("key", "timer"):
            b.relate("transition", idle, mode, f"{trigger} {number}")
    source = write(views.whole(b.model(), DiagramType.STATE))
    assert "left to right direction" in source
    assert r"Idle --> Mode3 : key 3\n//or//\ntimer 3" in source
