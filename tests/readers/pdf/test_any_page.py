from hypothesis import given
from hypothesis import strategies as st

from reqloom.errors import InputError
from tests.readers.making import grid, pdf, read, text_at

SCRAPS = [
    *(
        "ID",
        "Requirement",
        "Description",
        "Inputs:",
        "Note",
        "Contents",
        "Figure 1: Pump",
        "Page 2",
    ),
    *(
        "R-1",
        "R-2",
        "R-3",
        "[R-4]",
        "3.1.1",
        "3.1.2",
        "3.2 Pumps",
        "1",
        "2",
        "3",
        "a)",
        "(M)",
        "(I)",
    ),
    *("The pump shall stop.", "The fan shall do this:", "and then", "con-", "*", "* Small.", "-"),
]
XS, YS = [30, 60, 130, 250, 400, 500], list(range(40, 820, 14))


def places(choices):
    return st.lists(st.sampled_from(choices), min_size=2, max_size=4, unique=True).map(sorted)


texts = st.builds(
    text_at,
    st.sampled_from(XS).map(lambda x: x + 3),
    st.sampled_from(YS[:12] + YS[-4:]).map(lambda y: y - 3),
    st.sampled_from(SCRAPS),
    st.sampled_from([7, 10, 10, 10, 14]),
    st.sampled_from(["Helvetica", "Helvetica-Bold"]),
)
drawings = st.builds(grid, places(XS), places(YS[:12]))
rules = st.sampled_from(YS[:12]).map(lambda y: f"30 {842 - y} m 560 {842 - y} l S")
pages = st.tuples(
    st.lists(texts, min_size=5, max_size=40), st.lists(drawings | rules, max_size=3)
).map(lambda drawn: drawn[0] + drawn[1])


@given(st.lists(pages, min_size=1, max_size=3))
def test_any_pages_give_unique_keys_or_a_clear_refusal(tmp_path_factory, drawn):
    try:
        found = read(tmp_path_factory.mktemp("any"), "a.pdf", pdf(*drawn))
    except InputError as error:
        assert "damaged" not in error.title
    else:
        assert len(found.by_key) == len(found.passages)
        assert all(passage.text for passage in found.passages)
