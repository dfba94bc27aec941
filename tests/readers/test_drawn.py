import pytest

from reqloom.readers import read_specification

WRAPPED = """\
|ID  |Requirement            |Verificat|
|    |                       |ion      |
|W-01|The winch shall stop   |Test     |
|    |within 2 s of a fault. |         |
|W-02|The winch shall hum.   |Review   |
|W-03|The winch shall be red.|Review   |
"""
RULED = """\
+------+-----------------------+--------------+
| ID   | Requirement           | Verification |
+======+=======================+==============+
| W-01 | The winch shall stop  | Test         |
|      | within 2 s of a       |              |
|      | fault.                |              |
+------+-----------------------+--------------+
| W-02 | The winch shall hum.  | Review       |
+------+-----------------------+--------------+
| W-03 | The winch shall be    | Review       |
|      | red.                  |              |
+------+-----------------------+--------------+
"""


@pytest.mark.parametrize("suffix", [".txt", ".md"])
@pytest.mark.parametrize("table", [WRAPPED, RULED], ids=["wrapped", "ruled"])
def test_a_cell_that_is_wrapped_over_lines_is_read_whole(tmp_path, table, suffix):
    path = tmp_path / f"winch{suffix}"
    path.write_text(table, "utf-8")
    assert [(r.id, r.text, r.attributes) for r in read_specification([path]).requirements] == [
        ("W-01", "The winch shall stop within 2 s of a fault.", (("Verification", "Test"),)),
        ("W-02", "The winch shall hum.", (("Verification", "Review"),)),
        ("W-03", "The winch shall be red.", (("Verification", "Review"),)),
    ]
