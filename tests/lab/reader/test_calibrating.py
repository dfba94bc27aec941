import random
from dataclasses import replace

import pytest

from reqloom.extract.encoder.calibration import Calibration, Scale
from reqloom.extract.encoder.scheme import Example
from reqloom.extract.notation import parse_written
from reqloom.lab.reader.calibrating import Verdicts, fitted, miscalibration, verdicts


def example(line):
    return Example("batch", 1, "document", *parse_written(line))


def test_an_overconfident_reader_is_scaled_to_how_often_it_is_right():
    chance, truth = random.Random(0), Scale(0.4, -0.5)
    claimed = [1 - 10 ** -chance.uniform(0.3, 5) for _ in range(4000)]
    found = [(c, chance.random() < truth.chance(c)) for c in claimed]

    scale = fitted(Verdicts(found, [])).spans

    assert scale.slope == pytest.approx(0.4, abs=0.05)
    assert miscalibration(found) > 0.1
    assert miscalibration([(scale.chance(c), right) for c, right in found]) < 0.03


def test_without_verdicts_confidences_stay():
    assert fitted(Verdicts([], [])) == Calibration()


def test_an_arc_is_judged_only_between_spans_that_are_there():
    wanted = example("The [T1 pump :: part2] has a [T2 motor], a [T3 seal] and a drive shaft.")
    read = example(
        "The [T1 pump :: part2,3,4] has a [T2 motor], a [T3 seal] and a drive [T4 shaft]."
    )

    found = verdicts([(wanted, replace(wanted, label=read.label))])

    assert [right for _, right in found.spans] == [True, True, True, False]
    assert [right for _, right in found.arcs] == [True, False]
