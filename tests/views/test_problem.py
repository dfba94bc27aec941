from dataclasses import replace

from lxml import etree

from reqloom.assemble import assemble
from reqloom.model import (
    THINGS,
    Domain,
    ElementKind,
    Evidence,
    Extraction,
    Mention,
    RelationKind,
    Statement,
)
from reqloom.plantuml.write import write
from reqloom.views import problem
from reqloom.views.drawing import draw
from tests.extract.problem.sentences import specification


def plant(pumps, name="Pump {}"):
    """A machine with a database, and pumps that each have a phenomenon and a requirement."""
    facts = []
    for number in range(pumps):
        said = Evidence(f"R{number + 1}", 0, 4, "fast", 0.9)
        machine = Mention(ElementKind.BLOCK, "Plant Control", said, domain=Domain.MACHINE)
        archive = Mention(ElementKind.BLOCK, "Archive", said, domain=Domain.DESIGNED)
        pump = Mention(ElementKind.BLOCK, name.format(number), said, domain=Domain.DEVICE)
        speed = Mention(ElementKind.PHENOMENON, f"speed {number}", said)
        need = Mention(ElementKind.NEED, f"keep tank {number} full", said)
        lines = [
            (machine, pump),
            (machine, speed),
            (pump, speed),
            (machine, archive),
            (archive, pump),
        ]
        facts += [Statement(RelationKind.INTERFACE, *ends, said) for ends in lines]
        facts.append(Statement(RelationKind.CONSTRAINS, need, pump, said))
        facts.append(Statement(RelationKind.REFERENCE, need, archive, said))
    return assemble(specification(*["Text."] * pumps), Extraction(facts=tuple(facts)), "fast")


def test_a_small_problem_is_one_picture_in_jacksons_notation():
    (diagram,) = problem.diagrams(plant(1))
    source = write(diagram)
    rows = [line for line in source.splitlines() if line.startswith("class")]
    stripes = {
        name: row.count("| ")
        for name in ("Plant", "Archive", "Pump")
        for row in rows
        if name in row
    }
    assert stripes == {"Plant": 2, "Archive": 1, "Pump": 0}
    assert "PlantControl -- Pump0 : {speed 0}" in source
    assert "Pump0 <-[dashed]- KeepTank0Full" in source
    assert "Archive -[dashed]- KeepTank0Full" in source


def test_a_large_problem_has_a_context_without_cycles_and_readable_parts():
    model = plant(40)
    context, *parts = problem.diagrams(model)
    domains = {domain.id for domain in context.of_kind(*THINGS)}
    lines = [r for r in context.relations if {r.source, r.target} <= domains]
    assert len(lines) == len(domains) - 1 == problem.CONTEXT_DOMAINS
    assert not context.of_kind(ElementKind.NEED)
    assert all(len(part.of_kind(*THINGS, ElementKind.NEED)) <= 10 for part in parts)
    assert all(any(e.words("domain") == Domain.MACHINE for e in part.elements) for part in parts)
    shown = {item for part in parts for item in (*part.elements, *part.relations)}
    assert shown == {*model.elements, *model.relations} - {*model.of_kind(ElementKind.PACKAGE)}


def test_a_model_without_domains_has_no_problem_diagram():
    assert (problem.diagrams(plant(0)), problem.whole(plant(0))) == ([], None)


def test_names_stay_text_and_every_element_can_be_clicked(renderer):
    model = plant(1, 'A | "B" ] <b>C **{}**')
    # Without its line, the phenomenon must still be drawn.
    for diagram in (
        problem.whole(model),
        problem.whole(replace(model, relations=model.relations[1:])),
    ):
        svg = etree.fromstring(draw(diagram, renderer).svg.encode())
        assert 'A | "B" ] <b>C **0**'.lower() in " ".join("".join(svg.itertext()).lower().split())
        assert set(svg.xpath("//@data-id")) >= {element.id for element in diagram.elements}
