"""A whole specification, drafted section by section."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from reqloom.errors import ToolError
from reqloom.extract.draft.facts import facts_of
from reqloom.extract.draft.generation import generate
from reqloom.extract.draft.method import Job, Method, Outcome
from reqloom.extract.draft.prompt import DIAGRAM_NAMES, template_for
from reqloom.extract.draft.words import CUES, vocabulary
from reqloom.llm import LanguageModel
from reqloom.model import DiagramType, Extraction, Failure, Requirement, Role, Specification
from reqloom.plantuml.renderer import Renderer
from reqloom.settings import Settings

# About twice the paper's mean description. A longer one outgrows the 1,200 tokens of a reply.
SECTION_WORDS = 300

_SUBJECT = re.compile(r"\b[Tt]he ((?:[\w-]+ ){1,3}?)(?:shall|must|will|should)\b")


def extract(specification: Specification, settings: Settings) -> Extraction:
    """Facts for the five SysML views."""
    jobs = list(jobs_of(specification))
    with LanguageModel(settings) as model, Renderer(settings) as renderer:
        outcomes = generate(jobs, model, renderer, Method(template=template_for(settings)))
    if outcomes and not any(o.valid or (o.last and o.last.diagram.elements) for o in outcomes):
        cause = f"None of its {len(outcomes)} drafts has an element that the text bears out."
        hint = "Name a larger model with --model. --engine fast needs none."
        raise ToolError("the language model gave no usable diagram", cause, hint)
    facts = [
        fact
        for outcome in outcomes
        if outcome.last
        for fact in facts_of(outcome.last.diagram, outcome.job.name, _subject(outcome.job))
    ]
    return Extraction(facts=tuple(facts), failures=tuple(f for o in outcomes for f in _failures(o)))


def jobs_of(specification: Specification) -> Iterator[Job]:
    """A model draws whatever it is asked for, so only sections that hint at a view are asked."""
    passages = [p for p in specification.passages if p.role is not Role.DEFINITION]
    sections = groupby(passages, lambda p: (p.place.file, p.place.headings))
    for _, section in sections:
        for piece in _pieces(list(section)):
            if all(passage.role is Role.DESCRIPTION for passage in piece):
                continue
            text = "\n".join(f"{p.step}. {p.text}" if p.step else p.text for p in piece)
            name = (specification.title, *piece[0].place.headings)[-1]
            for type in DIAGRAM_NAMES:
                if _hints_at(type, piece, vocabulary(f"{name} {text}")):
                    yield Job(type, text, piece, name)


def _pieces(section: Sequence[Requirement]) -> Iterator[tuple[Requirement, ...]]:
    """A long section in parts. No passage is cut or left out."""
    piece: list[Requirement] = []
    words = 0
    for passage in section:
        length = len(passage.text.split())
        if piece and words + length > SECTION_WORDS:
            yield tuple(piece)
            piece, words = [], 0
        piece.append(passage)
        words += length
    yield tuple(piece)


def _hints_at(type: DiagramType, piece: Sequence[Requirement], words: frozenset[str]) -> bool:
    if type is DiagramType.ACTIVITY and any(passage.step for passage in piece):
        return True
    return type is DiagramType.BDD or not words.isdisjoint(CUES[type.value])


def _subject(job: Job) -> str:
    """What the section mostly obliges, which is taken to own its states."""
    subjects = Counter(found.strip() for found in _SUBJECT.findall(job.text))
    return subjects.most_common(1)[0][0] if subjects else job.name


def _failures(outcome: Outcome) -> Iterator[Failure]:
    """A draft that is only faulty still gives its facts, and the findings speak of those."""
    view = DIAGRAM_NAMES[outcome.job.type]
    if outcome.last is None:
        reason = f"No {view} was drafted: {outcome.error}"
    elif outcome.last.reply.cut_short:
        reason = f"The draft of the {view} was cut short, so it may lack this requirement."
    else:
        return
    yield from (Failure(passage.key, reason) for passage in outcome.job.passages)
