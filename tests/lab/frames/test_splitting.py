from reqloom.extract.encoder.scheme import Passage
from reqloom.lab.frames.sources import Sources
from reqloom.lab.frames.splitting import split


def passages(data, raw, wrapped=True):
    (data / "pool/sample.md").write_text(raw, encoding="utf-8")
    sources = Sources(data)
    return [sources.passage(address) for address in split("pool/sample", raw, wrapped=wrapped)]


def test_wrapped_lines_are_joined_and_tags_are_dropped(data):
    raw = (
        "3.1\nBrakes\nREQ-1\nThe **brake** shall hold, e.g. Cargo\nof any kind. [R2] It is red. (M)"
    )
    first = "The brake shall hold, e.g. Cargo of any kind."
    assert passages(data, raw) == [
        Passage(first, "Brakes"),
        Passage("It is red.", "Brakes", before=first),
    ]


def test_each_list_item_has_the_lead_in_of_its_own_level(data):
    found = passages(data, "It has:\n1. a drum with:\n- a rope\n2. a motor\n\nIt is red.")
    leads = ["", "It has:", "a drum with:", "It has:", ""]
    assert [passage.lead for passage in found] == leads


def test_a_table_is_read_by_its_cells(data):
    raw = "|1 |The drum shall |by a  |\n|  |turn slowly.   |trial |\n|2 |It shall stop. |      |"
    found = [passage.sentence for passage in passages(data, raw)]
    assert found == ["The drum shall turn slowly.", "by a trial", "It shall stop."]


def test_a_line_of_unwrapped_text_ends_its_sentence(data):
    raw = "If the drum is still turning after the brake has closed go to step 8\nIf not go on"
    assert len(passages(data, raw, wrapped=False)) == 2
