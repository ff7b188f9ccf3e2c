import pytest

from visualizer.judge.comparing import Comparison

EXACT, REAL, UNORDERED, SEVERAL = (
    Comparison(),
    Comparison(1e-5),
    Comparison(any_order=True),
    Comparison(several_answers=True),
)


@pytest.mark.parametrize(
    ("comparison", "got", "expected", "agrees"),
    [
        (EXACT, "[1,2]", "[1, 2]", True),
        (EXACT, "true", "True", True),
        (EXACT, "[2,1]", "[1,2]", False),
        (EXACT, '"12"', "12", False),
        (EXACT, "1000000007.4", "1000000007", False),
        (EXACT, "0.3333333", "0.33333334", True),
        (REAL, "0.333333333", "0.33333", True),
        (REAL, "0.3334", "0.33333", False),
        (UNORDERED, "[[3],[1,2]]", "[[1,2],[3]]", True),
        (UNORDERED, "[1,1,2]", "[1,2,2]", False),
        (SEVERAL, '"aba"', '"bab"', True),
        (SEVERAL, "3", '"bab"', False),
    ],
)
def test_a_returned_answer(comparison, got, expected, agrees):
    assert comparison.agrees(got, expected, is_printed=False) == agrees


@pytest.mark.parametrize(
    ("comparison", "got", "expected", "agrees"),
    [
        (EXACT, "1 2\n3\n", "1\n2 3", True),
        (EXACT, "7.0", "7", False),
        (EXACT, "1 2", "1 2 3", False),
        (REAL, "6.1e-1", "0.610001", True),
        (UNORDERED, "3 4\n1 2", "1 2\n3 4", True),
        (UNORDERED, "3 2\n1 4", "1 2\n3 4", False),
    ],
)
def test_a_printed_answer(comparison, got, expected, agrees):
    assert comparison.agrees(got, expected, is_printed=True) == agrees
