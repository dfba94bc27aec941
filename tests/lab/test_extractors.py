import pytest

from reqloom.errors import InputError
from reqloom.lab.extractors import compare
from reqloom.settings import Settings


def test_the_shipped_extractor_is_never_passed_off_as_its_few_shot_rival():
    with pytest.raises(InputError, match="cannot be the few-shot model"):
        list(compare(None, Settings(model="tiny")))
