import pytest

from visualizer.base.messages import InputError
from visualizer.teaching.program.typed import check_readable, is_same


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        (True, ["true", "T", "1", "yes"], ["False", "2"]),
        (False, ["FALSE", "0"], ["None", "1"]),
        (-12, ["−12", "－１２", " -12.0 "], ["12", "-12.01", "-6*2"]),
        (10**9, ["1e9", "10**9", "10^9", "10⁹", "1,000,000,000"], ["109", "inf", "1000000001"]),
        (10**40 + 1, [], ["1e40"]),
        (float("inf"), ["∞", "Infinity", "float('inf')", "math.inf"], ["-inf", "1e999"]),
        (float("-inf"), ["−∞", "-float('inf')", 'float("-inf")'], ["inf"]),
        (1 / 3, ["0.333", ".3333", "1/3", "≈0.3333"], ["0.3", "0.334", "1/0", "inf"]),
        (0.1 + 0.2, ["0.3"], ["0.31"]),
        (100.4, ["100.40"], ["100"]),
        (None, ["none", "null"], ["0"]),
        ((3, float("inf")), ["3, inf", "[3,∞]", "3 inf", "（3，inf）"], ["inf, 3", "3", "3, inf, 1"]),
        ((1, 200), ["1,200"], ["1200"]),
        (((1, 2), (3,)), ["(1,2),(3,)", "[[1,2],[3]]"], ["1,2,3", "(" * 5000]),
        ("a, b", ["a, b", '"a, b"'], ["A, B", "a,b"]),
        ("", ['""'], ["a"]),
        (["a,", "b"], ['"a,", b'], ["a, b"]),
        ({1, 2}, ["{2, 1}"], ["{1, 1}"]),
    ],
)
def test_values_as_a_student_types_them(value, right, wrong):
    assert [typed for typed in [repr(value), *right, *wrong] if is_same(typed, repr(value))] == [
        repr(value),
        *right,
    ]


@pytest.mark.parametrize("typed", ["", "3+4", "int('7')", "seven"])
def test_what_is_no_value_is_refused_and_not_worked_out(typed):
    with pytest.raises(InputError):
        check_readable(typed, "7")
