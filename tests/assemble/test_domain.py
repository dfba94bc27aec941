from dataclasses import replace

from reqloom.assemble import assemble
from reqloom.model import Association, Block, Extraction, Generalization, Item, Status, Value
from tests.assemble.labelled import modelled, read

LIBRARY = """
A [A1 member :: has2,3] has a [P2 name] and an [P3 address].
A [A1 member] [link2 borrows :: from1 to4] up to [Q3 five] [I4 books :: count3].
A [I1 book :: has2] has a [P2 title].
A [I1 novel :: kind2] is a [I2 book].
"""


def joins(model, kind):
    return [
        (model.by_id[r.source].name, r.label, r.words("multiplicity"), model.by_id[r.target].name)
        for r in model.every(kind)
        if not r.negated
    ]


def values(model):
    return {f"{model.by_id[value.owner].name}.{value.name}" for value in model.every(Value)}


def long_document(text):
    filler = "The [T1 winch] shall [do2 check :: by1 obj3] the [O3 load].\n"
    return text + filler * 90


def test_a_business_has_its_records_with_their_fields_kinds_and_associations():
    model = modelled(LIBRARY, described=True)
    assert {block.name for block in model.every(Block)} == {"Book", "Novel"}
    assert values(model) == {"Member.name", "Member.address", "Book.title"}
    assert joins(model, Generalization) == [("Novel", "", "", "Book")]
    assert joins(model, Association) == [("Member", "borrows", "0..5", "Book")]


def test_a_count_stays_at_the_end_that_it_was_said_of():
    model = modelled(
        """
        A [I1 flight] [link2 carries :: from1 to3] a [A3 pilot].
        A [A1 pilot] [link2 flies :: from1 to4] [Q3 three] [I4 flights :: count3].
        """,
        described=True,
    )
    assert joins(model, Association) == [("Pilot", "flies", "3", "Flight")]


def test_a_denied_association_is_negated():
    model = modelled(
        "The [T1 pump] shall not be [link2 connected :: not from1 to3] to the [T3 hub]."
    )
    assert [association.negated for association in model.every(Association)] == [True]


def test_a_denied_kind_is_negated():
    model = modelled("A [T1 buoy :: kind2] is not a [T2 vessel :: not].")
    assert [kind.negated for kind in model.every(Generalization)] == [True]


def test_a_denied_field_is_no_field():
    model = modelled("The [I1 report :: has2] shall not contain the [P2 password :: not].")
    assert not values(model)


def test_the_fields_and_parts_of_an_item_are_its_values():
    model = modelled(
        """
        The [T1 buoy] shall [send2 send :: from1 item3 to4] a [I3 report] to the [T4 station].
        The [I1 report :: has2 part3] shall contain the [P2 depth] and a [I3 header].
        """
    )
    assert "Report" in {item.name for item in model.every(Item)}
    assert values(model) == {"Report.depth", "Report.header"}


def test_a_long_document_keeps_the_values_that_it_lists_and_not_those_in_passing():
    model = modelled(
        long_document(
            """
            The [T1 winch :: has2,3] shall have a [P2 serial number] and a [P3 rating].
            The [T1 winch :: has3] shall [do2 keep :: by1 obj3] its [P3 appearance].
            """
        )
    )
    assert values(model) == {"Winch.serial number", "Winch.rating"}


def test_a_field_that_is_a_record_is_an_association():
    text = LIBRARY + "A [I1 loan :: has2,3] has a [P2 member] and a [P3 due date]."
    model = modelled(text, described=True)
    assert ("Loan", "has", "", "Member") in joins(model, Association)
    assert "Loan.member" not in values(model)


def test_a_name_that_comes_once_is_a_role_of_the_record_that_it_ends_with():
    text = LIBRARY + "A [I1 shelf] [link2 holds :: from1 to3] the [I3 returned books]."
    model = modelled(text, described=True)
    assert ("Shelf", "holds", "", "Book") in joins(model, Association)


def test_records_that_have_a_sentence_to_themselves_are_associated_unless_it_denies():
    told = LIBRARY + "A [I1 shelf :: has2] has a [P2 height].\n"
    pair = ("Shelf", "", "", "Book")
    assert pair in joins(modelled(told + "A shelf is for books.", True), Association)
    assert pair not in joins(modelled(told + "A shelf is not for books.", True), Association)


def test_a_place_that_a_longer_description_names_in_passing_is_only_a_suggestion():
    model = modelled(LIBRARY * 3 + "A [A1 member] [do2 enters :: by1 obj3] the [T3 lobby].", True)
    assert [b.status for b in model.every(Block) if b.name == "Lobby"] == [Status.SUGGESTED]


def test_the_items_of_a_list_of_fields_are_fields_even_where_the_reader_missed_one():
    lead = "The [I1 report :: has2] shall contain: >> "
    specification, readings = read(
        f"{lead}the [P2 depth];\nThe report shall contain: >> the heading."
    )
    first, second = readings
    listed = (first, replace(second, lead=first.lead))
    model = assemble(specification, Extraction(readings=listed), "fast")
    assert values(model) == {"Report.depth", "Report.heading"}
