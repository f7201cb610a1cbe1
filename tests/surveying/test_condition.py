import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roomwright.errors import BadInput
from roomwright.surveying.condition import parse_condition
from roomwright.surveying.measures import MEASURES

FIGURES = dict.fromkeys(MEASURES, 0) | {"loops": 3, "route": 121, "locks": 1, "fill": 0.3}
NAMES = {"lab", "guard room", "vat-hall.vat"}


def holds(text):
    return parse_condition(text).test(FIGURES, NAMES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("loops>=3 and route>120", True),
        ("loops>3 and route>120", False),
        ("LOOPS = 3 AND locks == 1 and fill != .31", True),
        ("2 < loops <= 3", True),
        ("2 < loops < 3", False),
        ("locks<loops", True),
        ("loops=3 or loops=4 and locks=9", True),
        ("(loops=3 or loops=4) and locks=9", False),
        ("not loops=3 or locks=1", True),
        ("not (loops=3 or locks=1)", False),
        ("has(LAB) and has('Guard Room') and has(vat-hall.vat)", True),
        ('has("CRYPT")', False),
    ],
)
def test_what_a_condition_means(text, expected):
    assert holds(text) is expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "column 1: expected a figure or a number, not the end"),
        ("lops>3", "Did you mean loops?"),
        ("dragons>3", "The figures are rooms, "),
        ("loops", "column 6: expected one of <"),
        ("loops>=3 route>1", 'column 10: expected "and", "or" or the end'),
        ("loops>=3 && route>1", "column 10"),
        ("(loops>3", 'expected ")"'),
        ("has()", "has(LAB)"),
        ("loops > 1e9", "'1e9'"),
        ("loops > ²", "'²'"),
        ("(" * 500, "nests over"),
        ("not " * 400, "nests over"),
        ("loops>1 or " * 500, "at most 2,000"),
        ("loops.real > 1", "'loops.real'"),
    ],
)
def test_a_mistake_is_refused_with_its_place(text, words):
    with pytest.raises(BadInput) as caught:
        parse_condition(text)
    assert words in str(caught.value)


def test_python_is_not_run(tmp_path):
    with pytest.raises(BadInput):
        parse_condition(f"open({str(tmp_path / 'made')!r}, 'w') > 0")
    assert not list(tmp_path.iterdir())


PIECES = ["loops", "fill", "3", ".5", "<", ">=", "=", "(", ")", " and ", " or ", "not ", "has", "'"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map("".join))
def test_any_text_is_a_condition_or_is_refused(text):
    with contextlib.suppress(BadInput):
        assert holds(text) in (True, False)
