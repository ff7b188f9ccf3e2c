import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from visualizer.tracing.log.narrow import NarrowColumn

EDGES = [sign * 2**bits + step for sign in (1, -1) for bits in (0, 7, 15, 31, 62) for step in (-1, 0)]


@given(st.lists(st.sampled_from(EDGES), min_size=1, max_size=8))
def test_a_column_gives_back_what_it_was_given_in_the_fewest_bytes(numbers):
    column = NarrowColumn(np.zeros(len(numbers), np.int8), np.int64)
    for place, number in enumerate(numbers):
        column[place : place + 1] = np.array([number])
    assert (column[:] + 1).tolist() == [number + 1 for number in numbers]
    bits = max((number if number >= 0 else ~number).bit_length() + 1 for number in numbers)
    assert column.items.itemsize == min(size for size in (1, 2, 4, 8) if 8 * size >= bits)
