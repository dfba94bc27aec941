"""A workbook that needs every kind of care.

care.ods and care.xls are this workbook, saved by `python care.py` and converted with
`soffice --headless --convert-to ods care.xlsx`, and likewise to xls.
"""

from datetime import date, time

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font

LIMITS = [(-35, "0;(0)"), (0.015, "0.0%"), (1e-7, "0.0E+00"), (1.75, "# ?/?")]
LIMITS += [(date(2025, 2, 1), "dd/mm/yy"), (time(0, 1, 30), "mm:ss")]


def workbook():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Pump"
    leak = CellRichText(
        "Leaks of CO",
        TextBlock(InlineFont(vertAlign="subscript"), "2"),
        TextBlock(InlineFont(strike=True), " never"),
        " shall be under 10",
        TextBlock(InlineFont(vertAlign="superscript"), "-6"),
    )
    for row in (
        ("ID", "Old text", "Older text", "Requirement", "Owner"),
        (1, "The pump shall halt.", "The pump shall end.", "The pump shall stop.", "Drive"),
        (None, None, None, "It shall then wait."),
        (2, None, None, "The fan shall start.", "Cooling"),
        (3, None, None, leak, "It must be Seals"),
        (4, None, None, "The lamp shall show:\n- red\n- green"),
    ):
        sheet.append(row)
    for (cell,) in sheet["A2:A6"]:
        cell.number_format = '"A-"0'
    sheet.merge_cells("A2:A3")
    sheet.column_dimensions.group("B", "C", hidden=True)
    sheet.row_dimensions[6].hidden = True
    sheet["D2"].comment = Comment("The valve shall shut.", "A")
    sheet["D4"].font = sheet["E5"].font = Font(strike=True)
    limits = book.create_sheet("Limits")
    limits.append(("Parameter", "Limit"))
    for value, number_format in LIMITS:
        limits.append(("Level", value))
        limits.cell(limits.max_row, 2).number_format = number_format
    old = book.create_sheet("Old")
    old.append(("ID", "Text"))
    old.append(("Z-1", "The horn shall sound."))
    old.sheet_state = "hidden"
    return book


if __name__ == "__main__":
    workbook().save("care.xlsx")
