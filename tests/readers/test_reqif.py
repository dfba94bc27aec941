import pytest

from reqloom.model import Link
from tests.readers.making import pairs, read

STOP, START = "The pump shall stop.", "The fan shall start."


def reference(role, target):
    return f"<{role}><SPEC-OBJECT-REF>{target}</SPEC-OBJECT-REF></{role}>"


def value(name, text):
    definition = reference("DEFINITION", name)
    return f'<ATTRIBUTE-VALUE-STRING THE-VALUE="{text}">{definition}</ATTRIBUTE-VALUE-STRING>'


def thing(key, kind="Requirement", more="", **values):
    said = "".join(value(name, text) for name, text in values.items())
    inner = f"<VALUES>{said}{more}</VALUES>{reference('TYPE', kind)}"
    return f'<SPEC-OBJECT IDENTIFIER="{key}">{inner}</SPEC-OBJECT>'


@pytest.fixture
def reqif(tmp_path):
    return lambda *parts, **options: read(
        tmp_path, "a.reqif", f'<REQ-IF xmlns:rm="rm">{"".join(parts)}</REQ-IF>', **options
    )


BOTH = thing("a", ID="A-1", Text=STOP) + thing("b", ID="A-2", Text=START)


@pytest.mark.parametrize("cores", ["", BOTH.replace('IDENTIFIER="', 'IDENTIFIER="core-')])
def test_links_between_core_artifacts_reach_the_objects_of_the_module(reqif, cores):
    ends = reference("SOURCE", "core-b") + reference("TARGET", "core-a")
    extensions = (
        f"<rm:SPEC-OBJECT-EXTENSION><SPEC-OBJECT-REF>{key}</SPEC-OBJECT-REF>"
        f"<rm:CORE-SPEC-OBJECT-REF>core-{key}</rm:CORE-SPEC-OBJECT-REF></rm:SPEC-OBJECT-EXTENSION>"
        for key in "ab"
    )
    relation = f"<SPEC-RELATION>{ends}{reference('TYPE', 'refines')}</SPEC-RELATION>"
    found = reqif(BOTH, cores, relation, *extensions)
    assert [(r.id, r.links) for r in found.requirements] == [
        ("A-1", ()),
        ("A-2", (Link("refines", "A-1"),)),
    ]


def test_an_attribute_without_a_value_has_its_default(reqif):
    kind = (
        '<SPEC-OBJECT-TYPE IDENTIFIER="Requirement"><SPEC-ATTRIBUTES>'
        '<ATTRIBUTE-DEFINITION-STRING IDENTIFIER="Priority"><DEFAULT-VALUE>'
        '<ATTRIBUTE-VALUE-STRING THE-VALUE="Low"/></DEFAULT-VALUE></ATTRIBUTE-DEFINITION-STRING>'
        "</SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE>"
    )
    found = reqif(kind, BOTH, thing("c", ID="A-3", Text=STOP, Priority="High"))
    assert [dict(r.attributes)["Priority"] for r in found.requirements] == ["Low", "Low", "High"]


def test_a_simplified_text_is_read_from_its_original(reqif):
    text = (
        f'<ATTRIBUTE-VALUE-XHTML IS-SIMPLIFIED="true">{reference("DEFINITION", "Text")}'
        "<THE-VALUE><div>It shall last 106 s.</div></THE-VALUE>"
        "<THE-ORIGINAL-VALUE><div>It shall last 10<sup>6</sup> s.</div></THE-ORIGINAL-VALUE>"
        "</ATTRIBUTE-VALUE-XHTML>"
    )
    assert pairs(reqif(thing("a", more=text, ID="A-1"))) == [("A-1", "It shall last 10⁶ s.")]


def test_a_doubtful_type_of_object_is_listed_with_the_option_that_reads_it(reqif):
    offer = thing("c", "Offer", ID="B-1", Ours=STOP, Theirs=START)
    found = reqif(BOTH, offer)
    assert len(found.requirements) == 2
    assert '--text-column "Offer!Ours"' in found.skipped[0].reason
    assert pairs(reqif(BOTH, offer, text_column="Offer!Ours"))[2:] == [("B-1", STOP)]
