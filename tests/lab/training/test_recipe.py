import inspect
import os
import subprocess
import sys

import pytest

from reqloom.cli import lab_train
from reqloom.errors import InputError
from reqloom.lab.training.recipe import Recipe, recipe_from_flags
from reqloom.lab.training.samples import Lesson, Sample, hold_out, plan_steps, share_out


def test_every_hyper_parameter_is_a_flag_whose_default_is_the_recipes():
    flags = inspect.signature(lab_train.train).parameters
    defaults = {name: flags[name].default for name in Recipe.model_fields}

    assert recipe_from_flags(defaults | {"layers": defaults["layers"].split(",")}) == Recipe()


@pytest.mark.parametrize("value", [0, -1, float("nan")])
def test_a_bad_value_is_refused_by_the_name_of_its_flag(value):
    with pytest.raises(InputError, match=f"--learning-rate cannot be {value}"):
        recipe_from_flags({"learning_rate": value})


@pytest.mark.parametrize("schedule", ["cosine", "linear"])
def test_the_rate_follows_the_schedule_of_transformers(schedule):
    torch = pytest.importorskip("torch", reason="the lab extra is not installed")
    from transformers import get_scheduler

    optimiser = torch.optim.SGD([torch.zeros(1)], lr=2e-4)
    (rule,) = get_scheduler(schedule, optimiser, 11, 212).lr_lambdas

    ours = [Recipe(schedule=schedule).rate_at(step, 212) for step in range(212)]

    assert ours == pytest.approx([2e-4 * rule(step) for step in range(212)])


def test_each_epoch_has_every_sample_once_in_a_new_order():
    samples = [Sample((number,), (0,)) for number in range(20)]

    steps = plan_steps(samples, Recipe(epochs=2), processes=2)

    first, second = steps[0] + steps[1], steps[2] + steps[3]
    assert list(map(len, steps)) == [16, 4, 16, 4]
    assert set(first) == set(second) == set(samples)
    assert first != second


def test_processes_get_equal_work():
    samples = [Sample((0,) * length, ()) for length in (9, 1, 8, 2)]

    assert [sum(map(len, share)) for share in share_out(samples, 2)] == [10, 10]


def test_the_lessons_of_one_record_are_held_out_together():
    lessons = [Lesson(str(number // 2), ()) for number in range(40)]

    learnt, held = hold_out(lessons, Recipe(hold_out=0.25))

    assert len(held) == 10
    assert not {lesson.id for lesson in learnt} & {lesson.id for lesson in held}


def test_importing_the_quantiser_asks_for_no_kernel(tmp_path):
    pytest.importorskip("torch", reason="the lab extra is not installed")
    (tmp_path / "kernels.py").write_text("def get_kernel(*_, **__): print('asked')", "utf-8")
    script = (
        "from reqloom.lab.training import quantiser; quantiser.import_without_download();"
        "import kernels; print('done')"
    )

    variables = os.environ | {"PYTHONPATH": str(tmp_path)}
    run = subprocess.run([sys.executable, "-c", script], env=variables, capture_output=True)

    assert run.stdout.split() == [b"done"]
