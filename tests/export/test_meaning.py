"""What the judges cannot tell: that the SysML v2 and XMI exports say what the model says."""

import re

import pytest
from lxml import etree

from reqloom.export.sysml2 import sysml2
from reqloom.export.xmi import xmi
from reqloom.model import Value
from tests.export.independent import XMI
from tests.export.models import cooler
from tests.views.models import Builder, winch

ID = f"{{{XMI}}}id"


@pytest.fixture(scope="module")
def text():
    return sysml2(cooler())


@pytest.fixture(scope="module")
def root():
    return etree.fromstring(xmi(cooler()))


def names(root, ids):
    by_id = {node.get(ID): node for node in root.iter()}
    return [by_id[id].get("name") for id in ids.split()]


@pytest.mark.parametrize(
    "expected",
    [
        "attribute 'mass' : ISQ::MassValue = 12 [SI::kg]",
        "'air temperature' >= 2 [SI::'°C_abs'] and 'air temperature' <= 6 [SI::'°C_abs']",
        "'supply' >= 22.8 [SI::V] and 'supply' <= 25.2 [SI::V]",
        "attribute 'drift' : ISQ::TemperatureDifferenceValue",
        "attribute 'noise' : Real { doc /* Unit: dB(A) * less than 40 dB(A) */",
        "'noise' < 40 }",
        "attribute 'life' : ISQ::DurationValue { doc /* TBD h */ }",
        "'log' >= 8000000000.0 [SI::B] and 'duration' <= 2 [SI::s]",
        "in attribute 'i' : ISQ::ElectricCurrentValue = 'fan'.'current'; (Packages::'Cooling'::"
        "'Cooler'::'air temperature' < -5 [SI::'°C_abs']) implies ('i' <= 0.5 [SI::A])",
        "if ('air temperature' > 5 [SI::'°C_abs']) and (not 'the door is open')",
        "attribute :>> 'air temperature' = Packages::'Cooling'::'Cooler'::'air temperature';",
        "if not (('ice' > 3 [SI::mm])) then 'Wipe'",
        "part def 'Server' { @Scopes::'External';",
        "part 'fan' : Packages::'Cooling'::'Fan'::'Fan' [2..4]",
        "part 'spare' : Packages::'Cooling'::'Fan'::'Fan' { doc /* [some] */",
        "connect 'controller'.'Fan' to 'fan'.'Controller'",
        "of Payloads::'Setpoint' from 'server'.'Probe'.'setpoint' to 'cooler'.'controller'.",
        "allocate 'defrost'.'Blow' to 'fan';",
        'attribute \'Rationale\' : String = "Vaccines \\"spoil\\".";',
        "doc /* Also called: blower */",
    ],
)
def test_sysml2_says(text, expected):
    assert expected in " ".join(text.split())


def test_yes_and_no_are_answers_to_their_own_decision_s_question():
    text = sysml2(winch())
    assert "if 'Too heavy' then 'merge'" in text
    assert "if not 'Too heavy' then 'Release the brake'" in text


def test_a_requirement_requires_only_the_amounts_that_it_states():
    b = Builder()
    b.require("A", "The mass is at least 2 kg.")
    b.element("value", "mass", b.element("block", "Hook"), value="at least 2 kg; at most 5 kg")
    b.require("B", "The mass is at most 5 kg.")
    b.element("block", "Other")
    value, evidence = b.elements[1], b.elements[1].evidence + b.elements[2].evidence
    b.elements[1] = Value(
        id=value.id, name="mass", owner=value.owner, value=value.value, evidence=evidence
    )
    _, a, second = re.split(r"requirement '[AB]'", sysml2(b.model()))
    assert re.findall(r"'mass' [<>].*", a) == ["'mass' >= 2 [SI::kg]"]
    assert re.findall(r"'mass' [<>].*", second) == ["'mass' <= 5 [SI::kg]"]


def test_a_forbidden_flow_or_connector_is_only_a_prohibition(text, root):
    assert "Forbidden item flow: Cooler → Server: Patient Name" in text
    assert not re.search(r"(?m)^ *(flow|connection|out item).*(Patient Name|Fan to Server)", text)
    assert "Patient Name" not in names(root, " ".join(root.xpath("//@conveyed")))
    forbidden = [relation.id for relation in cooler().relations if relation.negated]
    assert names(root, " ".join(forbidden)) == ["prohibition"] * 2


def test_xmi_has_numbers_with_units_and_formulas_beside_their_words(root):
    (mass,) = root.xpath("//ownedAttribute[@name='mass']")
    assert (names(root, mass.get("type")), mass[0].get("value")) == (["Mass[kg]"], "12")
    assert not root.xpath("//ownedAttribute[@name='life']/defaultValue")
    formulas = {s[0].text: s[1].text for s in root.xpath("//specification[language]")}
    assert formulas["24 V ± 5 %"] == "_'supply' >= 22.8 and _'supply' <= 25.2"
    guard = "the air temperature exceeds 5 °C and the door is not open"
    assert formulas[guard] == "(_'air temperature' > 5) and (not _'the door is open')"


def test_xmi_binds_a_parameter_to_the_value_of_a_part(root):
    binding = next(relation for relation in cooler().relations if relation.label == "i")
    (connector,) = root.xpath("//ownedConnector[@xmi:id=$id]", id=binding.id, namespaces=root.nsmap)
    paths = {n.get("base_ConnectorEnd"): n.get("propertyPath") for n in root}
    ends = [names(root, f"{paths[e.get(ID)]} {e.get('role')}") for e in connector.iter("end")]
    assert ends == [["draws at most 500 mA", "i"], ["fan", "current"]]


def test_xmi_keeps_a_requirement_s_attributes_and_has_cameo_s_names(root):
    (applied,) = root.xpath("*[@Id='C-1']")
    assert applied.get("Text") == applied.get("text") == cooler().specification.by_key["C-1"].text
    comments = root.xpath("//*[@name='C-1']/ownedComment/body/text()")
    assert comments == ['Rationale: Vaccines "spoil".', "Verified by: Test"]
