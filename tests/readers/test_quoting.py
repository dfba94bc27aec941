import pytest

from tests.readers.making import pairs, read

LAST = "The fan shall start."


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('"It shall take a 6" hose."', 'It shall take a 6" hose.'),
        ('It shall take a 6" hose.', 'It shall take a 6" hose.'),
        ('"It shall be 4""', 'It shall be 4"'),
        ('"It shall take 6", 8" and 9" hoses."', 'It shall take 6", 8" and 9" hoses.'),
        ('"It shall show "Ready", then "Go"."', 'It shall show "Ready", then "Go".'),
        ('"It shall show \\"Ready\\" at once."', 'It shall show "Ready" at once.'),
        ('"Auto" mode shall be shown.', '"Auto" mode shall be shown.'),
        ('"It shall stop, then beep." ', "It shall stop, then beep."),
        ('"It shall stop, then beep.', "It shall stop, then beep."),
        ('"It shall take a 6" hose\nat once."', 'It shall take a 6" hose at once.'),
        ('"It shall take\nA-7,1,000"', "It shall take A-7,1,000"),
    ],
)
@pytest.mark.parametrize("quote", ["", '"'])
def test_a_stray_quotation_mark_changes_no_word_and_no_row(tmp_path, cell, text, quote, end):
    rows = ("ID,Text,Owner", f"A-1,{cell},{quote}Drive{quote}", f"A-2,{quote}{LAST}{quote},Air")
    found = read(tmp_path, "a.csv", end.join(rows))
    assert pairs(found) == [("A-1", text), ("A-2", LAST)]
    assert found.requirements[0].attributes == (("Owner", "Drive"),)


def test_two_stray_marks_do_not_swallow_the_rows_between_them(tmp_path):
    found = read(tmp_path, "a.csv", f'ID,Text\nA-1,"It shall stop.\nA-2,{LAST}\nA-3,It shall be 4"')
    assert pairs(found) == [("A-1", "It shall stop."), ("A-2", LAST), ("A-3", 'It shall be 4"')]
