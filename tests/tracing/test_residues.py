import math
import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tracing.recorded import recorded, texts, writes
from visualizer.tracing.tables.residues import PRIMES, Residues, fraction_of

each_prime = pytest.mark.parametrize("prime", PRIMES)
COINS = """
MOD = {prime}
third = pow(3, MOD - 2, MOD)
dp = [1, 0, 0, 0, 0]
for i in range(1, 5):
    dp[i] = (dp[i - 1] * third + dp[i - 1] * third) % MOD
print(dp[4])
"""


def among(numbers):
    return Residues.among(np.array(sorted(set(numbers)), float))


@each_prime
@given(st.integers(0, 22_000), st.integers(1, 22_000))
def test_a_fraction_within_the_bound_comes_back(prime, above, below):
    assert fraction_of(above * pow(below, -1, prime) % prime, prime) == Fraction(above, below)


@each_prime
def test_no_table_of_counts_is_taken_for_fractions(prime):
    fibonacci = [1, 1]
    while len(fibonacci) < 80:
        fibonacci.append(sum(fibonacci[-2:]))
    sequences = [
        fibonacci,
        *([base**n for n in range(80)] for base in (2, 3, 5, 10, 26)),
        [math.factorial(n) for n in range(80)],
        [math.comb(2 * n, n) // (n + 1) for n in range(80)],
    ]
    tables = [each[:length] for each in sequences for length in range(1, 80)]
    tables += [[math.comb(i + j, i) for i in range(size) for j in range(size)] for size in range(1, 25)]
    assert not any(among(count % prime for count in table) for table in tables)


def test_one_chance_residue_is_seldom_simple():
    generator = random.Random(1)
    assert sum(bool(among([0, 1, generator.randrange(PRIMES[0])])) for _ in range(20_000)) <= 6


def test_denominators_past_the_bound_turn_a_table_away():
    prime = PRIMES[0]
    taken = [bool(among(pow(6, -power, prime) for power in range(count + 1))) for count in range(1, 30)]
    assert taken == [True] * 5 + [False] * 24


@each_prime
def test_the_working_is_in_fractions_and_true(prime):
    recording = recorded(COINS.format(prime=prime))
    plain, table = recording.table("dp"), recording.table("dp", fractions=True)
    assert (plain.modulus, texts(plain.write(1))[-1]) == (prime, str(2 * pow(3, -1, prime) % prime))
    assert [texts(write)[-1] for write in writes(table)] == ["2/3", "4/9", "8/27", "16/81"]
    assert texts(table.write(2))[-2] == f"(2/3 * 1/3 + 2/3 * 1/3) % {prime}"
    assert table.as_fraction(recording.answer) == "16/81"
