import json

import pytest

from reqloom.errors import InputError
from reqloom.extract.draft import Job, Pair, Source, align, load_pairs
from reqloom.lab.corpus.command import prepare
from reqloom.lab.corpus.splitting import Split
from reqloom.lab.corpus.statistics import describe
from reqloom.lab.corpus.store import load_split, training_pairs
from reqloom.model import DiagramType
from reqloom.plantuml.parse import parse

pytest.importorskip("matplotlib", reason="the lab extra is not installed")


def test_every_shipped_pair_passes_check_and_the_corpus_is_as_wide_as_promised(tmp_path):
    corpus = prepare((), tmp_path)

    found, pairs = corpus.statistics, len(load_pairs())
    assert (corpus.dropped, corpus.trimmed) == ((), ())
    assert found.train + found.test == pairs >= 480
    assert (len(found.domains), len(found.types), len(found.complexities)) == (16, 5, 3)
    assert found.several_branches >= pairs / 3
    assert load_split(tmp_path) == corpus.split == load_split(None)
    assert training_pairs(tmp_path) == corpus.split.train


def test_every_element_of_a_shipped_diagram_has_its_words_in_the_description():
    for pair in load_pairs():
        source = Source(Job(pair.type, pair.text).sources)
        diagram = align(parse(pair.plantuml, pair.type), source)

        assert [element.name for element in diagram.elements if element.unsupported] == []


def test_the_command_prints_statistics_and_lists_every_change(reqloom, tmp_path):
    records = [{"type": p.type, "text": p.text, "code": p.plantuml} for p in load_pairs()[:7]]
    records[0]["text"] = f"<task> {records[0]['text']}"
    source = tmp_path / "mine.jsonl"
    source.write_text("\n".join(map(json.dumps, [*records, records[2]])), encoding="utf-8")

    run = reqloom("lab", "corpus", source, "-o", tmp_path / "corpus")

    assert run.returncode == 0, run.stderr
    assert "| 6 / 1 " in run.stdout
    saved = json.loads((tmp_path / "corpus" / "corpus.json").read_text(encoding="utf-8"))
    drop = {"origin": "mine.jsonl:8", "reason": "near-duplicate", "detail": "mine.jsonl:3"}
    assert saved["dropped"] == [drop]
    assert "`<task>`" in (tmp_path / "corpus" / "report.md").read_text(encoding="utf-8")
    assert len(list((tmp_path / "corpus").glob("*.png"))) == 3


def test_statistics_are_those_worked_out_by_hand():
    def pair(text, lines):
        code = "\n".join(["@startuml", *["A -> B"] * lines, "@enduml"])
        return Pair(text, DiagramType.SEQUENCE, text, code)

    train = (pair("a", 1), pair("a b", 3), pair("a b c", 2))

    found = describe(Split(train, (pair("a b c d", 4),)))

    assert (found.text_words, found.text_characters, found.code_lines) == (2.5, 4, 4.5)
    assert found.correlations["all"].r == pytest.approx(0.8)
    assert found.nearest == {"a b c d": 0.75}


def test_the_output_may_not_replace_or_join_its_source(tmp_path):
    for source, output in ((tmp_path, tmp_path / "out"), (tmp_path / "train.jsonl", tmp_path)):
        with pytest.raises(InputError, match="overlaps"):
            prepare([source], output)


def test_a_folder_that_was_not_prepared_is_not_trained_on(tmp_path):
    with pytest.raises(InputError, match="reqloom lab corpus"):
        training_pairs(tmp_path)
