"""With the real 135M model, which writes poor diagrams: just what the safeguards are for."""

from dataclasses import replace

import pytest

from reqloom.assemble import assemble
from reqloom.commands.draw import job
from reqloom.extract.draft import PAPER_SAMPLING, Method, extract, generate
from reqloom.extract.draft.alignment import STRUCTURAL, Source
from reqloom.extract.draft.sections import SECTION_WORDS, jobs_of
from reqloom.llm import InputTooLongError, LanguageModel
from reqloom.llm.process import ModelProcess
from reqloom.model import DiagramType, ElementKind
from reqloom.plantuml.parse import blocks, read
from reqloom.readers import read_specification
from reqloom.settings import Settings

TEXTS = {
    "bdd": 'A winch consists of a drum and a "Ø40" brake.',
    "usecase": "A diver can inflate the vest.",
    "activity": "Open the valve, then fill the tank.",
    "sequence": "The panel sends a start command to the pump.",
    "state": "The lamp is off until a press turns it on.",
}


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    return Settings(model="tiny", text_cache=tmp_path_factory.mktemp("replies"))


@pytest.fixture(scope="module")
def tools(settings, renderer):
    with LanguageModel(settings) as model:
        yield model, renderer


def test_under_the_grammar_the_first_attempt_is_whole_and_renders(tools):
    jobs = [job(DiagramType(type), text) for type, text in TEXTS.items()]
    for outcome in generate(jobs, *tools, Method(retries=0)):
        (attempt,) = outcome.attempts
        assert outcome.example.type is outcome.job.type
        assert attempt.reply.constraint == "grammar"
        reading = read(blocks(attempt.reply.text)[0], outcome.job.type)
        assert attempt.reply.text.endswith("@enduml") and not reading.unread + reading.unclosed
        assert attempt.renders
        assert any(e.evidence for e in attempt.diagram.elements if e.kind not in STRUCTURAL)


def test_errors_are_fed_back_three_times_and_the_last_attempt_is_kept(tools):
    method = Method(examples=(), sampling=replace(PAPER_SAMPLING, max_tokens=3)).as_published()
    (outcome,) = generate([job(DiagramType.BDD, TEXTS["bdd"])], *tools, method)
    assert len(outcome.attempts) == 4 and not outcome.valid
    assert outcome.attempts[0].faults[0].message in outcome.attempts[1].messages[-1].content
    assert outcome.last.plantuml.strip() == outcome.last.reply.text.strip()


def test_a_text_that_does_not_fit_fails_alone_and_is_never_cut(tools):
    jobs = [job(DiagramType.BDD, "Ωμέγα δέλτα. " * 2000), job(DiagramType.BDD, TEXTS["bdd"])]
    long, short = generate(jobs, *tools, Method(retries=0))
    assert isinstance(long.error, InputTooLongError) and long.last is None
    assert short.last.renders


def test_a_server_without_grammars_is_asked_for_json(tmp_path, renderer):
    server = ModelProcess(Settings(model="tiny", context=2048), tmp_path, "key")
    remote = Settings(servers=[server.url], api="openai", api_key="key", text_cache=tmp_path)
    try:
        with LanguageModel(remote) as model:
            jobs = [job(DiagramType.BDD, TEXTS["bdd"])]
            (outcome,) = generate(jobs, model, renderer, Method(retries=0))
    finally:
        server.stop()
    assert outcome.last.reply.constraint == "schema" and outcome.valid
    source = Source(outcome.job.sources)
    assert all(source.has_words(element.name) for element in outcome.last.diagram.elements)


def specification(folder, text):
    (folder / "winch.md").write_text(text, encoding="utf-8")
    return read_specification([folder / "winch.md"])


def test_each_section_is_asked_for_the_views_it_hints_at_and_long_ones_in_parts(tmp_path):
    parts = "".join(f"W-{n}: The winch shall have a drum of grade {n}.\n\n" for n in range(1, 60))
    text = f"# Winch\n\n## Parts\n\n{parts}## Modes\n\nW-90: The winch shall start in Idle mode.\n"
    document = specification(tmp_path, text)
    jobs = list(jobs_of(document))
    expected = [("Parts", "bdd"), ("Parts", "bdd"), ("Modes", "bdd"), ("Modes", "state")]
    assert [(job.name, job.type) for job in jobs] == expected
    assert max(len(job.text.split()) for job in jobs) <= SECTION_WORDS
    assert [p for job in jobs if job.type == "bdd" for p in job.passages] == list(document.passages)


def test_a_specification_becomes_one_traced_model(tmp_path, settings):
    text = "## Drum\n\nW-1: The winch shall have a drum.\n\n"
    text += "## Brake\n\nW-2: The winch shall have a brake.\n"
    document = specification(tmp_path, text)
    model = assemble(document, extract(document, settings), "draft")
    traced = {block.name: block.requirements for block in model.of_kind(ElementKind.BLOCK)}
    assert traced["Winch"] == ("W-1", "W-2")
    assert model.failures == ()
