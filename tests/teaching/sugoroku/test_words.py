from fractions import Fraction

import pytest

from visualizer.base.messages import say
from visualizer.solver.sugoroku.answer import rounds
from visualizer.solver.sugoroku.game import Game
from visualizer.teaching.sugoroku.formulas import in_cell
from visualizer.teaching.sugoroku.words import decimal, percentage, residue_reason


@pytest.mark.parametrize(
    ("chance", "as_percentage", "as_decimal"),
    [
        (0.56334, "56.33%", "0.5633"),
        (0.0, "0%", "0"),
        (1.0, "100%", "1"),
        (0.0001, "0.01%", "0.0001"),
        (0.00004, "4.0e-5", "4.00e-5"),
        (3.1e-40, "3.1e-40", "3.10e-40"),
        (1e-301, "< 1e-300", "< 1e-300"),
        (0.999999, "> 99.99%", "> 0.9999"),
    ],
)
def test_chances_as_text(chance, as_percentage, as_decimal):
    assert (percentage(chance), decimal(chance)) == (as_percentage, as_decimal)


@pytest.mark.parametrize(
    ("numbers", "text"),
    [
        ((2000, 1, 1, 2, 100), "< 1e-300"),
        ((2000, 1, 1, 100, 2), "> 99.99%"),
        ((2000, 1, 2, 1, 100), "0%"),
        ((2000, 1, 1, 100, 1), "100%"),
    ],
)
def test_only_an_exact_end_reads_as_one(numbers, text):
    assert percentage(rounds(Game(*numbers)).probability) == text


def test_the_reason_for_a_residue():
    worked = " ".join(say(residue_reason(665496236, Fraction(2, 3))).split())
    assert "665496236 × 3 ≡ 2 (mod 998244353)" in worked
    assert "exactly 1" in say(residue_reason(1, Fraction(1)))
    for too_long in (None, Fraction(3**10_000, 2**20_000)):
        assert "For example, 665496236 stands for 2/3" in say(residue_reason(5, too_long))


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.0, "0"),
        (1 / 6, "0.167"),
        (1 / 180, "0.0056"),
        (0.000926, "9.3e-4"),
        (3.1e-40, "3e-40"),
        (0.99999, ">0.999"),
        (665496236, "665496236"),
        (Fraction(1, 30), "1/30"),
        (Fraction(1, 6**12), "1\n/2176782336"),
    ],
)
def test_a_cell_rounds_a_decimal_and_keeps_every_digit_of_the_rest(value, text):
    assert in_cell(value) == text
