import pytest

from reqloom.commands.glossary import glossary
from reqloom.errors import InputError
from reqloom.model import ElementKind, Term
from reqloom.readers.glossary import load_glossary

TERMS = (
    Term("Winch", ("hoist", "WU"), ElementKind.BLOCK),
    Term("Deck Officer", (), ElementKind.ACTOR),
    Term("Zugöse"),
)
CLEAN = "Name,Synonyms,Kind\nWinch,hoist; WU,block\nDeck Officer,,actor\nZugöse,,\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-8-sig"),
        'TERM;SYNONYMS;Type\nWinch;"hoist; WU";Component\n\nDeck Officer;;Role\nZugöse;;-'.encode(),
        f"Project terms, issue 3\n\n{CLEAN}".encode(),
        "Kind,Term,Definition,Acronym,Aliases\nblock,Winch,Lifts,,hoist\nactor,Deck Officer\n"
        ",Zugöse\n,winches,,WU".encode(),
    ],
)
def test_a_glossary_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "terms.csv").write_bytes(content)
    assert load_glossary(tmp_path / "terms.csv") == TERMS


def test_a_list_of_abbreviations_is_a_glossary(tmp_path):
    (tmp_path / "terms.csv").write_text("Acronym,Meaning\nWU,Winch Unit\n")
    assert load_glossary(tmp_path / "terms.csv") == (Term("Winch Unit", ("WU",)),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Name"),
        ("Winch,hoist\n", "No row is a header"),
        ("Name,Kind\nWinch,gadget\n", "row 2\n.*“gadget” is no kind"),
        ("Name,Synonyms\nWinch,hoist,crane\n", "more cells than the header"),
    ],
)
def test_a_glossary_that_cannot_be_used_says_why(tmp_path, text, message):
    (tmp_path / "terms.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        load_glossary(tmp_path / "terms.csv")


def test_seeding_from_plantuml_adds_to_the_glossary_and_keeps_its_choices(reqloom, tmp_path):
    (terms := tmp_path / "terms.csv").write_text(CLEAN, encoding="utf-8")
    (old := tmp_path / "old.puml").write_text(
        '@startuml\nclass "winch" as W <<block>>\nclass "=Drum"\nW *-- "=Drum"\n@enduml\n'
        "@startuml\n[*] --> Idle\n@enduml\n"
    )
    assert reqloom("glossary", old, "-o", terms).returncode == 0
    added = (Term("=Drum", (), ElementKind.BLOCK), Term("Idle", (), ElementKind.STATE))
    assert load_glossary(terms) == (*TERMS, *added)
    assert "\n'=Drum" in terms.read_text(encoding="utf-8")


def test_a_glossary_with_other_columns_is_not_overwritten(tmp_path):
    (terms := tmp_path / "terms.csv").write_text("Name,Definition\nWinch,Lifts loads\n")
    with pytest.raises(InputError, match="will not replace"):
        glossary([terms], terms)


@pytest.mark.parametrize("blank", ["N/A", "n.a.", "NA", "#N/A", "(none)", "–", "TBD", "null"])
def test_a_cell_that_says_there_is_nothing_is_empty(tmp_path, blank):
    rows = f"Name,Synonyms,Kind\nWinch,{blank},{blank}\n{blank},hoist,block\n"
    (tmp_path / "terms.csv").write_text(rows, encoding="utf-8")
    assert glossary([tmp_path / "terms.csv"]) == (Term("Winch"),)


@pytest.mark.parametrize(
    "header",
    [
        "Term,Abbr.",
        "Name,ABBREV",
        "Full Name,Acronym / Abbreviation",
        "Term or phrase,Short form",
        "Definition,Abbreviations",
        "Name,A.K.A.",
        "Name,Also known as",
        "Name,Aliases",
        "Name,Alternative name(s)",
    ],
)
def test_a_column_of_other_names_is_read_however_it_is_headed(tmp_path, header):
    (tmp_path / "terms.csv").write_text(f"{header}\nNumerical Aperture,NA\n")
    assert glossary([tmp_path / "terms.csv"]) == (Term("Numerical Aperture", ("NA",)),)
