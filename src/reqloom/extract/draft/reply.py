"""What is in a model's reply: its PlantUML, and signs that the model lost its way."""

import re
from collections.abc import Iterator

from reqloom.llm import Reply
from reqloom.plantuml.check import Fault, FaultKind

REPEATS_IN_A_LOOP = 3
LONGEST_LOOP = 24


def plantuml_in(text: str) -> str:
    """The first diagram, without the talk and Markdown round it. It may lack its delimiters."""
    found = re.search(r"@startuml.*?(?:@enduml|\Z)", text, re.S)
    return (found[0] if found else text).strip() + "\n"


def loop_line(text: str) -> int | None:
    """Where a run of lines starts that comes three times over, whatever numbers count up in it."""
    rows = [(n, row.strip()) for n, row in enumerate(text.split("\n"), 1) if row.strip()]
    for number, row in rows:
        if re.search(r"(\w[^\n]{2,40}?)\1{5}", row[:2000]):
            return number
    for counting in (False, True):
        # "Valve 1" to "Valve 4" is a list; it takes many more of them to make a loop.
        repeats = REPEATS_IN_A_LOOP * (5 if counting else 1)
        lines = [re.sub(r"\d+", "0", row) if counting else row for _, row in rows]
        for period in range(1, LONGEST_LOOP + 1):
            for start in range(len(lines) - period * repeats + 1):
                run = lines[start : start + period]
                says_something = any(
                    re.search(r"[:>]|--|\w \w+ \w|^\w+ [A-Z]", line) for line in run
                )
                if says_something and lines[start : start + period * repeats] == run * repeats:
                    return rows[start][0]
    return None


def reply_faults(reply: Reply) -> Iterator[Fault]:
    code = plantuml_in(reply.text)
    if line := loop_line(code):
        yield Fault(FaultKind.LOOP, line, "The diagram repeats itself.", "Say each thing once.")
    if reply.cut_short and not code.endswith("@enduml\n"):
        message = f"The reply was cut short after {reply.reply_tokens} tokens."
        yield Fault(FaultKind.CUT_SHORT, code.count("\n"), message, "Draw a smaller diagram.")
