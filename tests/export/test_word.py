import io
import shutil
import subprocess
from dataclasses import replace

import docx
import pdfplumber
import pytest

from reqloom.export.word import word
from reqloom.model import Finding
from reqloom.model.finding import Fault, Severity
from reqloom.views.drawing import draw_all
from reqloom.views.tables import tables
from tests.export.models import BUILT, cooler
from tests.views.models import AWKWARD, wired

FINDINGS = (
    Finding("conflict", ("C-1", "C-2"), "They cannot both hold.", severity=Severity.CRITICAL),
    Finding("unreachable_state", ("C-2",), "Is On ever entered?", fault=Fault.READING),
    Finding("vague_requirement", ("C-1",), "Let it be.", dismissed="Agreed"),
)


def read(content):
    document = docx.Document(io.BytesIO(content))
    rows = [[cell.text for cell in row.cells] for table in document.tables for row in table.rows]
    return document, rows


def styled(document, style):
    return [p.text for p in document.paragraphs if p.style.name == style]


@pytest.fixture(scope="module")
def drawings(renderer):
    return draw_all(cooler(), renderer, "Secret")


@pytest.fixture(scope="module")
def content(drawings, renderer):
    return word(cooler(), FINDINGS, drawings, renderer, "Secret")


def test_it_has_the_chapters_of_a_design_review_in_word_s_own_styles(content):
    document, _ = read(content)
    chapters = ["Overview", "Structure", "Behaviour", "Tables", "Open findings", "Trace matrix"]
    assert styled(document, "Heading 1") == [*chapters, "Requirement diagrams"]
    assert styled(document, "Title") == ["Cooler"]
    assert {table.title for table in tables(cooler())} < set(styled(document, "Heading 2"))
    assert styled(document, "toc 1")[1] == "2\tStructure\t"


def test_each_diagram_is_a_picture_that_fits_its_page_with_a_caption(content, drawings):
    document, _ = read(content)
    captions = [text for text in styled(document, "Caption") if text.startswith("Figure")]
    assert len(captions) == len(document.inline_shapes) == len(drawings)
    assert captions[0] == "Figure 1. Internal block diagram: Context"
    widest = max(s.page_width - s.left_margin - s.right_margin for s in document.sections)
    assert all(shape.width <= widest for shape in document.inline_shapes)


def test_open_findings_are_listed_and_dismissed_ones_only_counted(content):
    document, rows = read(content)
    assert ["1", "Critical", "Conflict", "They cannot both hold.", "C-1, C-2"] in rows
    assert ["2", "Minor", "Unreachable state", "Is On ever entered?", "C-2"] in rows
    assert not any("Let it be." in row for row in rows)
    assert "Dismissed in review, and not listed: 1." in styled(document, "Normal")


def test_the_trace_matrix_says_what_satisfies_and_models_each_requirement(content):
    row = next(row for row in read(content)[1] if row[0] == "C-1")
    assert row[1].endswith('6 °C.\nRationale: Vaccines "spoil".\nVerified by: Test')
    assert row[2:] == ["Cooler", "Block: Cooler\nValue: air temperature = between 2 °C and 6 °C"]


def test_a_wide_matrix_is_cut_to_fit_and_loses_nothing(renderer):
    document, rows = read(word(wired(), (), (), renderer))
    assert max(len(table.columns) for table in document.tables) <= 9
    matrix = next(table for table in tables(wired()) if table.matrix)
    cells = {cell.value for row in matrix.rows for cell in row.cells}
    assert cells <= {text for row in rows for text in row}


def test_awkward_words_stay_words(renderer):
    model = BUILT["awkward"]()
    title = "\x00" + "long " * 100
    model = replace(model, specification=replace(model.specification, title=title))
    document, rows = read(word(model, (), (), renderer, "{ PAGE } <w:p>"))
    assert all(any(words in text for row in rows for text in row) for words in AWKWARD)
    assert document.sections[0].header.paragraphs[0].text == "{ PAGE } <w:p>"


def test_libreoffice_prints_the_marking_on_every_page_and_finds_the_headings(content, tmp_path):
    if not (office := shutil.which("soffice")):
        pytest.skip("LibreOffice is not installed")
    (file := tmp_path / "cooler.docx").write_bytes(content)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [office, profile, "--headless", "--convert-to", "pdf", "--outdir", tmp_path, file]
    subprocess.run(command, check=True, capture_output=True)
    with pdfplumber.open(file.with_suffix(".pdf")) as printed:
        pages = [page.extract_text().splitlines() for page in printed.pages]
    assert {page[0] for page in pages} == {"Secret"}
    assert all(len(page) > 2 for page in pages)
    number = next(n for n, page in enumerate(pages, 1) if "6 Trace matrix" in page)
    assert next(line for line in pages[0] if "Trace matrix" in line).endswith(f".{number}")
