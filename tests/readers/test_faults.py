"""One small file for each kind of fault in reading office and text formats."""

import json
from pathlib import Path

import pytest

from reqloom.errors import InputError
from reqloom.readers import read_specification
from tests.readers.making import pairs

FAULTS = Path(__file__).parent / "faults"
EXPECTED = json.loads((FAULTS / "expected-office.json").read_text(encoding="utf-8"))
FILES = sorted(path.name for path in FAULTS.iterdir() if path.suffix not in (".json", ".pdf"))


@pytest.mark.parametrize("name", FILES)
def test_each_kind_of_fault_is_read_exactly_or_refused(name):
    expected = EXPECTED[name]
    if "refuse" in expected:
        with pytest.raises(InputError):
            read_specification([FAULTS / name])
    else:
        found = pairs(read_specification([FAULTS / name]))
        assert found == [(each["id"], each["text"]) for each in expected]
