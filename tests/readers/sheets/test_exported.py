import io
from dataclasses import replace

import openpyxl
import pytest

from reqloom.export.xlsx import xlsx
from reqloom.model import Link, Place, Requirement, Specification
from tests.readers.making import pairs, read, saved
from tests.views.models import winch

REQUIREMENTS = (
    Requirement(
        "A-1",
        "A-1",
        "The pump shall stop.",
        Place("", ("Drive", "Stopping")),
        attributes=(("Section", "4"), ("Note", "One."), ("Note", "Two."), ("Parent", "A-2")),
        links=(Link("refines", "A-2"), Link("Parent", "A-2")),
    ),
    Requirement("A-2", "A-2", "3.1 Short Title", Place("", ("Drive",)), step="3a"),
    Requirement("A-2 (2)", "A-2", "=1+1 shall be <b>two</b>.", Place("")),
    Requirement(
        "R1",
        None,
        "and it is blue",
        Place("", ("Paint",)),
        attributes=(("Requirement Text", "The fan shall start."),),
    ),
)


def exported(marking=""):
    return xlsx(replace(winch(), specification=Specification("Pump", REQUIREMENTS)), [], marking)


def without_files(passages):
    return tuple(replace(found, place=Place("", found.place.headings)) for found in passages)


@pytest.mark.parametrize("marking", ["", "Confidential"])
def test_our_workbook_reads_back_as_the_requirements_that_it_came_from(tmp_path, marking):
    assert without_files(read(tmp_path, "a.xlsx", exported(marking)).passages) == REQUIREMENTS


def test_more_sheets_do_not_disturb_it(tmp_path):
    book = openpyxl.load_workbook(io.BytesIO(exported()))
    sheet = book.create_sheet("Limits", 0)
    sheet.append(("ID", "Requirement"))
    sheet.append(("L-1", "The pump shall be light."))
    found = read(tmp_path, "a.xlsx", saved(book))
    assert without_files(found.passages) == REQUIREMENTS
    assert "Limits" in {skipped.place.sheet for skipped in found.skipped}


def test_a_workbook_without_that_sheet_is_read_from_its_trace_matrix(tmp_path):
    book = openpyxl.load_workbook(io.BytesIO(xlsx(winch(), [])))
    del book["Requirements"]
    assert pairs(read(tmp_path, "a.xlsx", saved(book))) == pairs(winch().specification)
