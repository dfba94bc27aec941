from tests.assemble.labelled import modelled


def wholes(model):
    return {model.by_id[r.source].name for r in model.relations if r.kind == "composition"}


def test_an_abbreviation_a_short_form_and_a_pronoun_are_one_block():
    model = modelled("""
        The [T1 Door Control Unit :: part3] ([T2 DCU :: same1]) comprises a [T3 relay].
        The [T1 DCU :: part2] shall contain a [T2 fuse].
        The [T1 control unit :: part2] is sealed. >> It shall contain a [T2 timer].
    """)
    assert wholes(model) == {"Door Control Unit"}


def test_a_short_form_that_fits_two_blocks_is_not_guessed():
    model = modelled("""
        The [T1 mill :: part2,3] comprises a [T2 feed motor] and a [T3 drum motor].
        The [T1 motor :: part2] shall contain a [T2 fan].
    """)
    assert wholes(model).isdisjoint({"Feed Motor", "Drum Motor"})


def test_identifiers_do_not_depend_on_the_order_of_requirements():
    lines = [
        "The [T1 hoist :: part2] comprises a [T2 drum].",
        "The [A1 driver] shall be able to [goal2 lift :: by1 obj3] a [I3 load].",
    ]
    first, second = (modelled("\n".join(order)) for order in (lines, lines[::-1]))
    assert set(first.by_id) == set(second.by_id)
