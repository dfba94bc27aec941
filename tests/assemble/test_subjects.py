from dataclasses import replace

from reqloom.assemble import assemble
from reqloom.model import Extraction, Operation
from tests.assemble.labelled import read

DUTY = "The [T1 ferry system] shall [do2 {} :: by1 obj3] the [I3 ramp].\n"
DUTIES = (DUTY.format("lower") + DUTY.format("raise")) * 45


def owner_of_lowering(part, heading, prefix):
    text = (
        f"# {heading}\nThe [T1 ferry system :: part2] has a [T2 {part}].\n"
        f"The [T1 {part}] shall [do2 hold :: by1 obj3] the [I3 fares].\n"
    )
    specification, readings = read(text + DUTIES)
    passages = tuple(replace(p, id=f"{prefix}{n}") for n, p in enumerate(specification.passages))
    model = assemble(
        replace(specification, passages=passages), Extraction(readings=readings), "fast"
    )
    (lowering,) = (o for o in model.every(Operation) if o.name == "Lower ramp")
    return model.by_id[lowering.owner].name


def test_the_systems_prefix_does_not_give_its_duties_to_a_part_named_after_it():
    assert owner_of_lowering("ferry fare server", "General", "FER") == "Ferry System"


def test_a_store_does_not_do_the_duties_of_its_section():
    assert owner_of_lowering("fare table", "Fare table", "R") == "Ferry System"


def test_an_active_part_does_the_duties_of_its_section():
    assert owner_of_lowering("fare server", "Fare server", "R") == "Fare Server"
