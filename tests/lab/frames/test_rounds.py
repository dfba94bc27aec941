from reqloom.extract.encoder.scheme import Label, Span
from reqloom.lab.frames.picking import Picker
from reqloom.lab.frames.rounds import doubtful_batches
from reqloom.lab.frames.sources import Sources


def test_a_round_takes_the_most_doubtful_sentences(data):
    sources = Sources(data)

    def read(passage):
        return Label((Span("T", 4, 8, confidence=0.5 if "pump" in passage.sentence else 0.9),))

    candidates = Picker(sources).distinct_candidates(without=())
    ((chosen,),) = doubtful_batches(candidates, sources, read, wanted=1)

    assert len(candidates) == 2
    assert sources.passage(chosen).sentence == "The pump shall send a report to the console."


def test_a_round_leaves_out_the_documents_that_have_a_key(data):
    assert Picker(Sources(data)).distinct_candidates(without={"pool/winch"}) == []
