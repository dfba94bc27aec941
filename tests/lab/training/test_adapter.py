import json
import os
import subprocess
import sys

import pytest

from reqloom import progress
from reqloom.errors import InputError
from reqloom.extract.draft import load_template
from reqloom.extract.encoder.scheme import Passage
from reqloom.extract.hybrid.prompt import question
from reqloom.lab.training.command import train
from reqloom.lab.training.recipe import Recipe
from reqloom.lab.training.record import load_held_out, load_record
from reqloom.llm import LanguageModel, Request, Sampling
from reqloom.settings import Settings
from tests.lab.models import random_model

torch = pytest.importorskip("torch", reason="the lab extra is not installed")
safetensors = pytest.importorskip("safetensors.torch")

PARTS = ("motor", "valve", "seal", "shaft", "rotor", "casing", "filter", "sensor", "bearing")
QUICK = {"epochs": 2, "batch_size": 2, "accumulation": 2, "learning_rate": 5e-3}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return random_model(tmp_path_factory.mktemp("model"))


@pytest.fixture
def settings(model, tmp_path):
    return Settings(model=str(model), text_cache=tmp_path / "cache", gpu=False)


@pytest.fixture
def sentences(tmp_path):
    blocks = (f"The [T1 pump :: part2] has a [T2 {part}]." for part in PARTS)
    (path := tmp_path / "sentences.txt").write_text("\n".join(blocks), encoding="utf-8")
    return path


def weights(folder):
    return safetensors.load_file(folder / "adapter_model.safetensors")


def test_an_adapter_trained_in_nf4_changes_what_the_embedded_runtime_says(tmp_path, monkeypatch):
    import bitsandbytes

    products = []
    multiply = bitsandbytes.matmul_4bit

    def counted(*arguments, quant_state, **options):
        products.append(quant_state.quant_type)
        return multiply(*arguments, quant_state=quant_state, **options)

    monkeypatch.setattr(bitsandbytes, "matmul_4bit", counted)
    data = tmp_path / "sentences.txt"
    data.write_text("It starts [S1 dark].\n", encoding="utf-8")
    base = Settings(model="tiny", text_cache=tmp_path / "cache", gpu=False)
    recipe = Recipe(epochs=9, learning_rate=6e-3, schedule="constant", gradient_checkpointing=False)

    training = train(data, tmp_path / "adapter", "facts", recipe, keep_packed=True, settings=base)

    def reply(settings):
        with LanguageModel(settings) as runtime:
            asked = question(Passage("It starts dark."), few_shot=False)
            return runtime.complete(Request(asked, Sampling(max_tokens=8))).text

    assert set(products) == {"nf4"}
    assert training.losses[-1] < training.losses[0] / 4
    assert reply(base.model_copy(update={"adapter": tmp_path / "adapter"})) == "S1 dark"
    assert "S1" not in reply(base)


def test_two_processes_learn_what_one_learns_from_the_same_steps(settings, sentences, tmp_path):
    # Nine samples in steps of four leave the second process with none in each last step.
    recipe = Recipe(**QUICK, dropout=0, optimiser="adamw")
    alone = train(sentences, tmp_path / "one", "facts", recipe, settings=settings)
    launcher = "-m torch.distributed.run --nproc-per-node 2 --standalone --local-addr 127.0.0.1"
    flags = "--task facts --epochs 2 --accumulation 1 --learning-rate 5e-3 --dropout 0"
    command = [sys.executable, *launcher.split(), "-m", "reqloom", "lab", "train", sentences]
    command += [*flags.split(), "--optimiser", "adamw", "--model", settings.model]
    variables = {"REQLOOM_GPU": "false", "REQLOOM_TEXT_CACHE": str(settings.text_cache)}

    run = subprocess.run(
        [*command, "-o", tmp_path / "two"],
        env=os.environ | variables,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )

    assert run.returncode == 0, run.stderr
    assert run.stdout.count("The adapter is in") == 1
    together = load_record(tmp_path / "two")
    assert together.processes == 2
    assert together.losses == pytest.approx(alone.losses, rel=5e-3)


def test_an_interrupted_run_resumes_to_the_very_same_adapter(settings, sentences, tmp_path):
    # At this rank the optimiser's state is large enough to be kept in 8 bits.
    recipe = Recipe(**QUICK, rank=64)
    train(sentences, tmp_path / "whole", "facts", recipe, settings=settings)
    totals = []

    def interrupt(description, done, total):
        totals.append(total)
        if done == 3 and total == 6:
            raise KeyboardInterrupt

    with progress.watched_by(interrupt):
        with pytest.raises(KeyboardInterrupt):
            train(sentences, tmp_path / "a", "facts", recipe, checkpoint_every=2, settings=settings)
        train(sentences, tmp_path / "a", "facts", recipe, settings=settings)

    assert totals[-1] == 4
    for name in ("adapter_model.safetensors", "adapter_config.json"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "whole" / name).read_bytes()
    assert not list(settings.text_cache.rglob("*.pt"))


def test_the_faster_ways_to_train_give_the_recipes_own_losses(settings, sentences, tmp_path):
    def losses(keep_packed=False, **changes):
        recipe = Recipe(**QUICK | {"dropout": 0} | changes)
        options = {"keep_packed": keep_packed, "settings": settings}
        return train(sentences, tmp_path / "adapter", "facts", recipe, **options).losses

    published = pytest.approx(losses(keep_packed=True), rel=3e-3)

    assert losses(gradient_checkpointing=False, batch_size=4, accumulation=1) == published
    assert losses(quantisation="none") != published


def test_long_samples_are_counted_and_left_out(settings, sentences, tmp_path, caplog):
    with sentences.open("a", encoding="utf-8") as file:
        file.write(f"\nThe [T1 pump :: part2] has a {'very ' * 100}long [T2 hose].\n")
    recipe = Recipe(max_tokens=200, max_steps=1)

    training = train(sentences, tmp_path / "adapter", "facts", recipe, settings=settings)

    assert (training.samples, training.too_long) == (9, ("sentence 10",))
    assert "1 of 10 samples have over 200 tokens" in caplog.text
    with pytest.raises(InputError, match="nothing to train on"):
        train(sentences, tmp_path / "adapter", "facts", Recipe(max_tokens=16), settings=settings)


def test_the_folder_records_the_run(settings, sentences, tmp_path):
    recipe = Recipe(**QUICK, hold_out=0.25, layers=("all",))

    training = train(sentences, tmp_path / "adapter", "facts", recipe, settings=settings)

    assert load_record(tmp_path / "adapter") == training
    assert (training.samples, len(load_held_out(tmp_path / "adapter"))) == (7, 2)
    assert training.held_out_loss < training.losses[0]
    assert (tmp_path / "adapter" / "loss.png").read_bytes().startswith(b"\x89PNG")
    assert len(weights(tmp_path / "adapter")) == 2 * 7 * 2  # blocks, layers, A and B


def test_a_diagram_adapter_keeps_its_template_and_adapts_the_papers_layers(settings, tmp_path):
    pair = {
        "type": "state",
        "text": "It starts idle.",
        "plantuml": "@startuml\n[*] --> Idle\n@enduml",
    }
    (data := tmp_path / "mine.jsonl").write_text(json.dumps(pair), encoding="utf-8")
    (template := tmp_path / "t.toml").write_text('system = "Say \\"µ\\".\\n"', encoding="utf-8")

    train(data, tmp_path / "adapter", template=template, settings=settings)

    assert load_template(tmp_path / "adapter" / "template.toml") == load_template(template)
    assert {name.split(".")[-3] for name in weights(tmp_path / "adapter")} == {"q_proj", "v_proj"}


def test_a_cpsbench_sentence_teaches_its_entities_and_its_interactions(settings, tmp_path):
    record = {
        "text": "The ECU opens the valve.",
        "entity": {"Machine Domain": ["The ECU"], "Physical Device": ["the valve"]},
        "relation": {"interface": [["The ECU", "the valve"]]},
    }
    (data := tmp_path / "sentences.json").write_text(json.dumps([record]), encoding="utf-8")
    recipe = Recipe(epochs=1, max_tokens=4096)

    assert train(data, tmp_path / "adapter", "problem", recipe, settings=settings).samples == 2


def test_an_unknown_layer_is_refused_with_the_known_ones(settings, sentences, tmp_path):
    with pytest.raises(InputError, match=r"no layer called qproj(.|\n)*q_proj, up_proj"):
        train(sentences, tmp_path / "a", "facts", Recipe(layers=("qproj",)), settings=settings)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA GPU")
def test_the_papers_recipe_trains_a_qwen_layout_on_cuda(reqloom, sentences, tmp_path):
    # In its own process, because Accelerate chooses one device for the life of a process.
    model = random_model(tmp_path / "model", "qwen2")
    flags = ("--task", "facts", "--model", model, "--learning-rate", "5e-3", "--rank", "64")

    run = reqloom("lab", "train", sentences, *flags, "-o", tmp_path / "adapter")

    assert run.returncode == 0, run.stderr
    training = load_record(tmp_path / "adapter")
    assert training.device == "cuda"
    assert training.losses[-2] < training.losses[0]
