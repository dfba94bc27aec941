from reqloom.extract.encoder.scheme import Passage
from reqloom.lab.frames.picking import Picker
from reqloom.lab.frames.sources import Sources


def test_repeats_junk_and_test_sentences_are_left_out(data):
    sources = Sources(data)
    picked = {
        sources.passage(address).sentence: name.startswith("heldout")
        for name, batch in Picker(sources).batches().items()
        for address in batch
    }
    assert picked == {
        "The winch shall stop the drum when the rope is slack.": False,
        "The pump shall send a report to the console.": False,
        "The cook fries an egg.": False,
        "The waiter serves it.": False,
        "The lamp shall dim when the room is empty.": True,
    }


def test_a_later_batch_is_offered_nothing_taken_or_held_out(data):
    sources = Sources(data)
    taken = [Passage("The pump shall send a report to the main console.")]
    offered = [sources.passage(address) for address in Picker(sources, taken).candidates()]
    assert [passage.sentence[:9] for passage in offered] == ["The winch"]
