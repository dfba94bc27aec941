from reqloom.model import Block, Composition, Connector, ItemFlow, Scope, Status
from tests.assemble.labelled import modelled

SENDS = "The [T1 {0}] shall [send2 send :: from1 item3 to4] a [I3 {1}] to the [T4 {2}].\n"
LONG = SENDS.format("ferry system", "position report", "shore office") * 80


def ends(model, record, negated=False):
    shown = model.without_suggestions()
    return {
        (shown.by_id[r.source].name, shown.by_id[r.target].name): r
        for r in shown.every(record)
        if r.negated == negated
    }


def item_names(model, flow):
    return [model.by_id[id].name for id in flow.items]


def test_a_stated_part_keeps_its_count_and_a_denied_one_is_no_part():
    model = modelled("""
        The [T1 rotor :: part3] shall have [Q2 three] [T3 blades :: count2].
        The [T1 rotor :: part2] shall not have a [T2 spinner :: not].
    """)
    assert list(ends(model, Composition)) == [("Rotor", "Blade")]
    assert str(ends(model, Composition)["Rotor", "Blade"].multiplicity) == "3"
    assert list(ends(model, Composition, negated=True)) == [("Rotor", "Spinner")]


def test_a_block_satisfies_the_requirements_that_oblige_it():
    model = modelled(
        SENDS.format("radar", "range", "plotter") + SENDS.format("plotter", "fix", "log")
    )
    satisfied = {block.name: block.satisfies for block in model.every(Block)}
    assert satisfied == {"Radar": ("R1",), "Plotter": ("R2",), "Log": ()}


def test_all_that_passes_one_way_is_one_flow_and_both_ways_share_a_connector():
    said = [
        ("radar", "range", "plotter"),
        ("radar", "bearing", "plotter"),
        ("plotter", "gain", "radar"),
    ]
    model = modelled("".join(SENDS.format(*words) for words in said))
    flows = {pair: item_names(model, flow) for pair, flow in ends(model, ItemFlow).items()}
    assert flows == {("Radar", "Plotter"): ["Range", "Bearing"], ("Plotter", "Radar"): ["Gain"]}
    assert len(model.every(Connector)) == 1


def test_what_is_requested_from_a_thing_comes_from_it():
    model = modelled(
        "The [T1 plotter] shall [send2 request :: from1 item3 to4] a [I3 fix] from the [T4 radar]."
    )
    flows = {pair: item_names(model, flow) for pair, flow in ends(model, ItemFlow).items()}
    assert flows == {("Plotter", "Radar"): [], ("Radar", "Plotter"): ["Fix"]}


def test_a_forbidden_item_does_not_join_the_flow_that_is_allowed():
    model = modelled(
        SENDS.format("booth", "ballot", "counter")
        + "The [T1 booth] shall not [send2 send :: not from1 item3 to4]"
        " a [I3 name] to the [T4 counter]."
    )
    allowed, forbidden = (ends(model, ItemFlow, no)["Booth", "Counter"] for no in (False, True))
    assert (item_names(model, allowed), item_names(model, forbidden)) == (["Ballot"], ["Name"])


def test_a_flow_has_a_guard_only_if_nothing_passes_without_one():
    guarded = (
        "[C5 If ice forms], the [T1 mast] shall [send2 send :: from1 item3 to4 if5]"
        " a [I3 warning] to the [T4 bridge].\n"
    )
    assert str(ends(modelled(guarded), ItemFlow)["Mast", "Bridge"].guard) == "ice forms"
    both = modelled(guarded + SENDS.format("mast", "wind report", "bridge"))
    assert ends(both, ItemFlow)["Mast", "Bridge"].guard is None


def test_a_long_document_does_not_show_a_passing_word():
    model = modelled(LONG + "It was built in the [T1 yard].")
    shown = {block.name: block for block in model.without_suggestions().every(Block)}
    assert set(shown) == {"Ferry System", "Shore Office"}
    assert shown["Ferry System"].scope is Scope.SYSTEM
    assert all(block.status is Status.PROPOSED and block.belief for block in shown.values())


def test_a_section_under_an_abbreviation_is_a_subsystem_that_does_the_systems_duties():
    def section(short, name, peer):
        named = f"# {short}\nThe [T1 ferry system] shall [do2 start :: by1] with {name} ready.\n"
        return named + SENDS.format("ferry system", "status report", peer) * 40

    model = modelled(
        section("BC", "Ballast Control", "trim panel") + section("RC", "Ramp Control", "quay")
    )
    assert {("Ferry System", "Ballast Control"), ("Ferry System", "Ramp Control")} <= set(
        ends(model, Composition)
    )
    assert ("Ramp Control", "Quay") in ends(model, ItemFlow)
    assert "R42" in next(b for b in model.every(Block) if b.name == "Ramp Control").satisfies


def test_what_is_forbidden_to_one_kind_of_user_is_not_forbidden_to_all():
    model = modelled(
        LONG
        + SENDS.format("ferry system", "timetable", "user").replace("T4", "A4") * 5
        + "The [T1 ferry system] shall not [send2 show :: not from1 item3 to4]"
        " the [I3 timetable] to a [A4 blocked user]."
    )
    assert ("Ferry System", "User") in ends(model, ItemFlow)
    assert ("Ferry System", "User") not in ends(model, ItemFlow, negated=True)


def test_a_system_is_not_the_item_that_it_is_named_after():
    model = modelled(SENDS.format("payment system", "payment", "bank") * 80)
    assert item_names(model, ends(model, ItemFlow)["Payment System", "Bank"]) == ["Payment"]
