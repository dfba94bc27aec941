"""Scenarios that follow a stimulus to the system's response."""

from collections import Counter
from collections.abc import Sequence

from reqloom.assemble.scenarios.choice import best, is_exchange, is_reaction
from reqloom.assemble.scenarios.dialogues import dialogues
from reqloom.assemble.scenarios.episodes import episodes
from reqloom.assemble.scenarios.exchanges import Story
from reqloom.assemble.scenarios.messages import add_scenario
from reqloom.assemble.scenarios.threads import by_section, listings, threads
from reqloom.assemble.survey import Survey
from reqloom.assemble.work import Work
from reqloom.text.names import Key, name_key


def add_scenarios(work: Work, survey: Survey) -> None:
    names = Counter[Key]()
    for story in _stories(work, survey):
        names[name_key(story.name)] += 1
        number = names[name_key(story.name)]
        name = story.name if number == 1 else f"{story.name} ({number})"
        add_scenario(work, name, story.exchanges)


def _stories(work: Work, survey: Survey) -> list[Story]:
    described = list(filter(is_exchange, dialogues(work, survey.is_short)))
    told = _passages(described)
    rest = [reading for reading in work.readings if reading.evidence.requirement not in told]
    found = list(episodes(work, rest, survey.is_short))
    if survey.is_short:
        sections = list(by_section(work, found))
        # A text that tells of nothing longer is still drawn.
        return [*described, *filter(is_exchange, sections)] or sections
    listed = list(listings(work, found))
    told = _passages(listed)
    followed = threads(work, [episode for episode in found if episode[0].key not in told])
    return best([*described, *listed, *filter(is_reaction, followed)])


def _passages(stories: Sequence[Story]) -> set[str]:
    return {exchange.key for story in stories for exchange in story.exchanges}
