"""The boundary, the tree and the flows, each by judges that weigh only the sign in question."""

from dataclasses import replace

from reqloom.assemble import assemble
from reqloom.assemble.judges import Judge, Judges, Question, shipped
from reqloom.model import Block, Composition, Evidence, Extraction, ItemFlow, Scope
from reqloom.model.frames import Name, Reading, Sort
from tests.assemble.labelled import read
from tests.assemble.test_architecture import LONG, SENDS, ends, item_names

SURE = {"bias": 9.0}


def model_of(text, paths=None, inside=SURE, whole=None, flow=None, change=lambda *read: read):
    """`paths` gives the headings above each heading."""
    specification, readings = read(LONG + text)

    def placed(passage):
        own = passage.place.headings
        above = (paths or {}).get(own[0], ()) if own else ()
        return replace(passage, place=replace(passage.place, headings=(*above, *own)))

    specification = replace(specification, passages=tuple(map(placed, specification.passages)))
    specification, readings = change(specification, readings)
    weights = {
        Question.SAME: {"bias": -9.0},
        Question.THING: SURE,
        Question.ITEM: SURE,
        Question.INSIDE: inside | {"head: office": -30.0},
        Question.WHOLE: {"bias": -4.0} | (whole or {}),
        Question.FLOW: {"bias": -4.0} | (flow or {}),
    }
    judges = Judges({**shipped().by_question, **{q: Judge(w) for q, w in weights.items()}})
    return assemble(specification, Extraction(readings=readings), "fast", judges=judges)


def section(title, name):
    return f"# {title}\nThe [T1 {name}] [do2 starts :: by1].\n"


def test_a_block_goes_under_the_one_whose_section_holds_its_own():
    text = section("Ramp", "ramp") + section("Winch", "winch")
    model = model_of(text, {"Winch": ("Ramp",)}, whole={"outlined": 8.0})
    assert set(ends(model, Composition)) == {("Ferry System", "Ramp"), ("Ramp", "Winch")}


def test_a_heading_in_the_plural_gathers_blocks_and_is_no_whole():
    text = section("Drives", "drive") + section("Winch", "winch")
    model = model_of(text, {"Winch": ("Drives",)}, whole={"outlined": 8.0})
    assert ("Ferry System", "Winch") in ends(model, Composition)


def test_what_holds_cards_holds_each_card_with_a_section_beside_it():
    text = "# Rack\nThe [T1 rack :: part2] holds [T2 cards].\n" + section("Fan Card", "fan card")
    assert ("Rack", "Fan Card") in ends(model_of(text, whole={"held": 8.0}), Composition)


def test_a_block_in_doubt_is_on_the_side_of_those_named_like_it():
    names = ("quay radar", "mast radar", "bilge pump")
    text = "".join(f"The [T1 {name}] [do2 starts :: by1].\n" for name in names)
    model = model_of(text, inside={"bias": 0.2, "word: quay": -5.0})
    scopes = {block.name: block.scope for block in model.every(Block)}
    assert (scopes["Mast Radar"], scopes["Bilge Pump"]) == (Scope.EXTERNAL, Scope.PART)


def test_the_heading_of_an_interface_gives_the_end_that_a_sentence_leaves_out():
    text = section("Plotter", "plotter") + (
        "# Radar to Plotter Interface\n"
        "The [T1 radar] shall [send2 send :: from1 item3] an [I3 echo]."
    )
    model = model_of(text, flow={"headed": 8.0})
    assert {pair: item_names(model, flow) for pair, flow in ends(model, ItemFlow).items()}[
        "Radar", "Plotter"
    ] == ["Echo"]


def test_what_is_stored_in_a_block_flows_to_it_though_no_doer_is_named():
    text = "Each [I1 trip] is [do2 recorded :: obj1] in the [T3 logbook] and the [T4 archive]."
    flows = ends(model_of(text, flow={"towards": 8.0}), ItemFlow)
    assert {("Ferry System", "Logbook"), ("Ferry System", "Archive")} <= set(flows)


def test_weak_signs_with_several_parts_add_up_to_one_flow_with_the_system():
    acts = (f"The [A1 pilot] [do2 turns :: by1 obj3] the [T3 {p}].\n" for p in ("helm", "dial"))
    flows = ends(model_of("".join(acts), flow={"passings": 8.0}), ItemFlow)
    assert [pair for pair in flows if "Pilot" in pair] == [("Pilot", "Ferry System")]


def test_the_object_of_a_request_is_not_its_sender():
    text = (
        "[C1 On [send2 receipt :: item3 from4 to5] of a [I3 request] to empty the [T4 tank]],"
        " the [T5 pump] shall [do6 start :: by5 if1].\n"
    )
    flows = ends(
        model_of(text + SENDS.format("tank", "level", "gauge"), flow={"sent": 8.0}), ItemFlow
    )
    assert ("Tank", "Gauge") in flows
    assert ("Tank", "Pump") not in flows


def test_commands_come_from_the_actor_whom_their_rationales_name():
    why = "The pilot needs it."

    def with_rationales(specification, readings):
        passages = tuple(
            replace(p, attributes=(("Rationale", why),)) if "command" in p.text else p
            for p in specification.passages
        )
        keys = [p.rationale.key for p in passages if p.rationale]
        names = (Name(Sort.ACTOR, "pilot", Evidence(key, 4, 9, "fast", 1)) for key in keys)
        reasons = [Reading(replace(n.evidence, start=0, end=len(why)), why, (n,)) for n in names]
        return replace(specification, passages=passages), (*readings, *reasons)

    text = (
        "[C1 On [send2 receipt :: item3 to4] of a [I3 command]],"
        " the [T4 ramp] shall [do5 open :: by4 if1].\n"
    )
    model = model_of(text * 5, flow={"noted": 8.0}, change=with_rationales)
    flow = ends(model, ItemFlow)["Pilot", "Ramp"]
    cited = model.by_id[flow.source].evidence[0]
    assert item_names(model, flow) == ["Command"]
    assert model.specification.by_key[cited.requirement].text[cited.start : cited.end] == "pilot"
