"""A hang would show as a test that never ends, so nothing here is timed."""

import random
import re
from pathlib import Path

import pytest

from reqloom.extract.draft import DIAGRAM_NAMES
from reqloom.plantuml.parse import parse
from reqloom.plantuml.parse.source import MAX_LINE

CASES = Path(__file__).parents[1] / "check"
SEEDS = [path.read_text(encoding="utf-8") for path in sorted(CASES.rglob("*.puml"))]
SEEDS += re.split(r"^== .*\n", (CASES / "sound.txt").read_text(encoding="utf-8"), flags=re.M)
SIGNS = [*"\"'(){}[]<>|:;#*-.=/\\!$\n\0é«» ", "<<", "-->", "[*]", " as ", "/'", "end", '""', "()"]


def mutated(chance):
    text = chance.choice(SEEDS)
    for _ in range(chance.randint(1, 8)):
        start = chance.randrange(len(text) + 1)
        end = start + chance.choice((0, 0, 1, 3, 10, 40))
        rows = chance.choice(SEEDS).splitlines() or [""]
        patch = chance.choice(("", chance.choice(SIGNS), f"\n{chance.choice(rows)}\n"))
        text = text[:start] + patch + text[end:]
    return text


def assert_whole(diagram):
    known = {None, *diagram.by_id}
    assert {e.owner for e in diagram.elements} | {
        e.words("performer") or None for e in diagram.elements
    } <= known
    assert {end for r in diagram.relations for end in (r.source, r.target, r.owner)} <= known
    assert all(element.owner != element.id for element in diagram.elements)


def test_damaged_diagrams_still_give_a_whole_model():
    chance = random.Random(4)
    for _ in range(1500):
        text = mutated(chance)
        for type in (None, chance.choice(list(DIAGRAM_NAMES))):
            assert_whole(parse(text, type))


@pytest.mark.parametrize("type", DIAGRAM_NAMES)
def test_the_longest_lines_of_one_sign_do_not_hang_it(type):
    for opening in ("", "A -> ", "class ", "state ", "if (", "A --> B : "):
        for sign in ("-", "a ", "(", '"', "<<", "[", "a.", ";"):
            assert_whole(parse((opening + sign * MAX_LINE)[: MAX_LINE - 1] + "?", type))


def test_a_macro_that_calls_itself_ends():
    source = "!procedure $a()\n$a()\n$a()\nA -> B\n!endprocedure\n!define X X X X\n$a()\nX"
    assert parse(source).relations
