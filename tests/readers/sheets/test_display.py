from datetime import datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reqloom.readers.formats.sheets.display import displayed

SHOWN = [
    (7, '"REQ-"000', "REQ-007"),
    (7, r"\R\-000", "R-007"),
    (10203, '00"."00"."00', "01.02.03"),
    (1203, "00-00", "12-03"),
    (1.2, "0.00", "1.20"),
    (3.0, "General", "3"),
    (-3.5, 'General" V"', "-3.5 V"),
    (0.1 + 0.2, "General", "0.3"),
    (0.5, "0%", "50%"),
    (0.5, '0.0"%"', "0.5%"),
    (2.5, "0", "3"),
    (1.005, "0.00", "1.01"),
    (-7, "000", "-007"),
    (-35, "0;(0)", "(35)"),
    (-35, "0;[Red]-0", "-35"),
    (35, "+0;-0;0", "+35"),
    (0, '0;-0;"none"', "none"),
    (-35, "0;@", "-35"),
    (5, '0" a;b"', "5 a;b"),
    (1234.5, '_-* #,##0.00\\ [$€-407]_-;\\-* #,##0.00;_-* "-"??;_-@_-', "1,234.50 €"),
    (2_400_000, '0.0,," MHz"', "2.4 MHz"),
    (2400, '[>=1000]0.0," kHz";0" Hz"', "2.4 kHz"),
    (240, '[>=1000]0.0," kHz";0" Hz"', "240 Hz"),
    (1e-7, "0.0E+00", "1.0E-07"),
    (12345, "##0.0E+0", "12.3E+3"),
    (1.75, r"#\ ?/?", "1 3/4"),
    (0.375, '?/16" in"', "6/16 in"),
    ("12", '"REQ-"@', "REQ-12"),
    ("text", "0.00", "text"),
    (True, "General", "TRUE"),
    (datetime(2025, 2, 1), "dd/mm/yy", "2025-02-01"),
    (time(0, 1, 30), "mm:ss", "01:30"),
    (time(0, 0, 1, 500_000), "m:ss.0", "0:01.5"),
    (time(13, 5), "h:mm AM/PM", "1:05 PM"),
    (timedelta(hours=36), "[h]:mm", "36:00"),
]


@pytest.mark.parametrize(("value", "number_format", "shown"), SHOWN)
def test_a_value_is_read_as_excel_displays_it(value, number_format, shown):
    assert displayed(value, number_format) == shown


@given(
    st.floats(allow_nan=False, allow_infinity=False) | st.times() | st.timedeltas(),
    st.text('0#?.,;%E+-/ "\\[]<>=1hms@', max_size=10),
)
def test_no_format_stops_the_reading(value, number_format):
    assert isinstance(displayed(value, number_format), str)
