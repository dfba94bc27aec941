"""One small file for each kind of fault in reading."""

import json
from pathlib import Path

import pytest

from reqloom.errors import InputError
from reqloom.readers import read_specification
from tests.readers.making import pairs

FAULTS = Path(__file__).parent / "faults"
EXPECTED = {
    name: answer
    for answers in FAULTS.glob("expected-*.json")
    for name, answer in json.loads(answers.read_text(encoding="utf-8")).items()
}
FILES = sorted(path.name for path in FAULTS.iterdir() if path.suffix != ".json")


@pytest.mark.parametrize("name", FILES)
def test_each_kind_of_fault_is_read_exactly_or_refused(name):
    expected = EXPECTED[name]
    if "refuse" in expected:
        with pytest.raises(InputError):
            read_specification([FAULTS / name])
    else:
        found = pairs(read_specification([FAULTS / name]))
        assert found == [(each["id"], each["text"]) for each in expected]
