"""The first readings are given, so that nothing here depends on the encoder's weights."""

import json
from dataclasses import replace

import pytest

from reqloom import pipeline
from reqloom.assemble import assemble
from reqloom.errors import ToolError
from reqloom.extract import hybrid
from reqloom.extract.encoder.scheme import Label, Passage
from reqloom.extract.hybrid.doubts import doubts
from reqloom.extract.hybrid.grammar import grammar_for
from reqloom.extract.hybrid.prompt import shots
from reqloom.extract.logic import reading_of
from reqloom.extract.notation import parse, write
from reqloom.extract.sentences import sentences_of
from reqloom.llm import LanguageModel, Message, Request, Sampling
from reqloom.model import Extraction, Place, Requirement, Specification
from reqloom.model.frames import Modality, Transfer
from reqloom.settings import Settings
from tests.llm.asking import chat_server, posts, said
from tests.toolbox.web import serving

CRANE = "The crane shall consist of a cab and a winch.", "T1 crane :: part2,3|T2 cab|T3 winch", 0.99
CAB = "The cab shall hold a non-slip mat.", "T1 cab", 0.95
RIGHT = "T1 cab :: part2|T2 non-slip mat"


def first_read(*rows):
    """Each row is a requirement, the encoder's label of it, and its confidence."""
    passages = (Requirement(f"R{n}", f"R{n}", row[0], Place("t")) for n, row in enumerate(rows, 1))
    specification = Specification("Crane", tuple(passages))
    readings = []
    for sentence, (_, line, sure) in zip(sentences_of(specification), rows, strict=True):
        label = parse(line, sentence.passage)
        spans = tuple(replace(span, confidence=sure) for span in label.spans)
        readings.append(reading_of(sentence, Label(spans, label.arcs), "fast"))
    return specification, Extraction(readings=tuple(readings))


@pytest.fixture
def refine(tmp_path):
    def run(site, *rows):
        settings = Settings(servers=[site.url], text_cache=tmp_path)
        return hybrid.refine(*first_read(*rows), settings)

    return run


def answering(line, **server):
    return serving(chat_server(lambda _: said(line), **server))


def in_doubt(*rows):
    specification, first = first_read(*rows)
    return [d.sentence.own.key for d in doubts(list(sentences_of(specification)), first.readings)]


def test_the_unsure_and_the_binding_but_unexplained_are_in_doubt():
    unsure, background = (*CRANE[:2], 0.5), ("Cranes are old machines.", "-", 1)
    assert in_doubt(CRANE, CAB, background, unsure) == ["R2", "R4"]


def test_only_the_least_sure_fifth_is_asked():
    rows = [(*CRANE[:2], 0.6 if n % 5 else 0.4) for n in range(100)]
    assert in_doubt(*rows) == [f"R{n + 1}" for n in range(0, 100, 5)]


def test_a_good_label_adds_to_the_model_and_a_rerun_asks_nothing(refine):
    with answering(RIGHT) as site:
        refined = refine(site, CRANE, CAB)
        assert refine(site, CRANE, CAB) == refined
    (asked,) = posts(site)
    assert asked.body["messages"][-1]["content"] == f"S: {CAB[0]}"
    assert '"non-slip"' in asked.body["structured_outputs"]["grammar"]
    model = assemble(first_read(CRANE, CAB)[0], refined, "hybrid")
    (gained,) = [r for r in model.relations if model.by_id[r.target].name == "Non-slip Mat"]
    assert (gained.kind, model.by_id[gained.source].name) == ("composition", "Cab")
    assert gained.evidence[0].engine == "hybrid"


def test_a_server_that_takes_only_a_schema_gives_the_same(refine):
    with answering(json.dumps({"label": RIGHT}), owner="someone") as site:
        (reading,) = refine(site, CAB).readings
    assert posts(site)[0].body["response_format"]["json_schema"]["schema"]["type"] == "object"
    assert [frame.part.text for frame in reading.frames] == ["non-slip mat"]


@pytest.mark.parametrize(
    "line",
    [
        "T1 cab :: part2|T2 heater",
        "T1 cab :: part2|T2 slip mat",
        "T1 cab :: part3|T2 non-slip mat",
        "T1 cab :: item2|T2 non-slip mat",
        "T1 The cab :: part2|T2 non-slip mat",
        "T1 non-slip mat",
        "-",
        "?",
    ],
)
def test_a_bad_label_leaves_the_first_reading(refine, line):
    with answering(line) as site:
        assert refine(site, CRANE, CAB) == first_read(CRANE, CAB)[1]
    assert posts(site)


def test_a_label_that_was_cut_short_is_not_used(refine):
    cut = 200, {"choices": [{"message": {"content": RIGHT}, "finish_reason": "length"}]}
    with serving(chat_server(lambda _: cut)) as site:
        assert refine(site, CAB) == first_read(CAB)[1]


def test_a_label_that_overlooks_a_ban_and_its_condition_cannot_reverse_them(refine):
    ban = "If the hook is loaded, the cab shall not send a release command to the winch.", "-", 1
    with answering("T1 cab|send2 send :: from1 item3 to4|I3 release command|T4 winch") as site:
        (sent,) = refine(site, ban).readings[0].every(Transfer)
    assert sent.modality is Modality.FORBIDDEN
    assert "hook is loaded" in sent.condition().words


def test_a_request_that_fails_is_reported_and_the_others_count(refine):
    def answer(seen):
        return said("" if "hook" in seen.body["messages"][-1]["content"] else RIGHT)

    with serving(chat_server(answer)) as site:
        refined = refine(site, CAB, ("The hook shall be painted.", "-", 1))
    assert [reading.evidence.engine for reading in refined.readings] == ["hybrid", "fast"]
    assert [failure.requirement for failure in refined.failures] == ["R2"]


def test_many_labels_of_which_none_passes_fail_the_run(refine):
    rows = [(f"The cab shall hold {n} mats.", "-", 1) for n in range(80)]
    with answering("T1 heater") as site, pytest.raises(ToolError, match="no usable label"):
        refine(site, *rows)


def test_the_problem_diagrams_ask_no_language_model(tmp_path, monkeypatch):
    specification, first = first_read(CRANE)
    monkeypatch.setattr("reqloom.extract.fast.extract", lambda *_: first)
    with answering(RIGHT) as site:
        pipeline.build_model(specification, Settings(servers=[site.url], text_cache=tmp_path))
    assert not posts(site)


def test_the_prompts_examples_read_back_as_they_were_written():
    for passage, label in shots():
        assert parse(write(label, passage), passage) == label


def test_the_grammar_leaves_an_untrained_model_only_the_words_of_the_source(tmp_path):
    passage = Passage('the "µ-probe" sends 0.5 mL/h \\ min to Zone|4.', lead="It holds:")
    asked = [Message("user", "Start your reply with T1.")]
    requests = [
        Request(asked, Sampling(30, temperature=2, seed=seed), grammar_for(passage))
        for seed in range(6)
    ]
    with LanguageModel(Settings(model="tiny", text_cache=tmp_path)) as model:
        replies = [reply.text for reply in model.complete_all(requests, "") if reply.text != "-"]
    spans = [span.partition(" :")[0] for reply in replies for span in reply.split("|")]
    words = [span.partition(" ")[2].partition("#")[0] for span in spans]
    assert any(words)
    for run in words:
        assert run.lstrip("^").strip() in (passage.lead if run[:1] == "^" else passage.sentence)
