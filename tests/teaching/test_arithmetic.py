"""Reads each explanation as a student would, and works out its lines."""

import math
import re
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.solver.grid import brute
from visualizer.base.messages import say
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.show import GridShow
from visualizer.scene.sugoroku.show import StateShow
from visualizer.solver.grid.orders import ORDERS
from visualizer.solver.grid.problem import MODULUS, TableMethod
from visualizer.solver.grid.solution import Solution
from visualizer.solver.sugoroku.game import PRIME, Game
from visualizer.teaching.grid.steps import explain_cell

SIGNS = str.maketrans({"−": "-", "×": "*", "÷": "/", "∞": "inf", "∅": "-inf"})
NAMES = {"F": Fraction, "inf": math.inf, "max": lambda *all_: max(all_), "min": lambda *all_: min(all_)}


def worked_out(text):
    code = re.sub(r"\d+(\.\d+)?(e-\d+)?", r"F('\g<0>')", text.translate(SIGNS))
    return eval(code.strip(), NAMES)


def holds(left, sign, right, modulus):
    if sign == "≡":
        return (left - right).numerator % modulus == 0
    return left == right if sign == "=" else math.isclose(left, right, rel_tol=2e-3)


def check_chain(truth, text, modulus=MODULUS):
    """`text` goes on from a name whose value is `truth`. Each part must follow from it and from the last."""
    parts = re.findall(r"([=≡≈])([^=≡≈]+)", re.sub(r"\(mod .*?\)", "", text))
    assert parts, text
    links = [("=", truth), *((sign, worked_out(part)) for sign, part in parts)]
    for (_, before), (sign, value) in pairwise(links):
        assert holds(before, sign, value, modulus), text
        assert holds(truth, sign, value, modulus), text


def filled_in(rule, table, cell):
    """The rule in words, with the neighbours' true values put in."""
    names = {(0, 1): "right", (1, 0): "down", (0, -1): "left", (-1, 0): "up"}
    names |= {(-1, -1): "up-left", (1, 1): "down-right"}
    absent = {"backward": "∞", "forward": "∞", "max-sum": "−∞"}[table.method.name]
    absent = {"max-score": "∅", "unique-paths": "0"}.get(table.board.problem.name, absent)
    values = {"cell": table.board.cells[cell]}
    for offset in table.offsets:
        entry = true_entry(table, offset.after(cell))
        values[names[offset]] = absent if entry is None else entry[0]
    return re.sub(
        r"[a-z]+(-[a-z]+)?", lambda word: f"({values[word[0]]})" if word[0] in values else word[0], rule
    )


def true_entry(table, cell):
    board = table.board
    if cell not in board:
        return None
    if table.method.name == "max-sum":
        return [max(brute.total(board, path) for path in brute.every_path(board, cell))]
    entry = brute.entry(board, cell, table.method.forward)
    return [entry] if isinstance(entry, int) else entry


def check_kept(lines, table, cell):
    *rows, kept = (tuple(map(worked_out, re.findall(r"−?\d+", line))) for line in lines if ":" in line)
    board, offers = table.board, []
    for had, need, before, added, total in rows:
        assert (added, total, need) == (board.cells[cell], before + added, max(had, 1 - total))
        offers.append((need, total))
    real = {
        (brute.need(board, path), brute.total(board, path)) for path in brute.every_path(board, None, cell)
    }
    assert {*offers, kept} <= real
    assert kept == table.entry(cell) == min(offers or [kept], key=lambda offer: (offer[0], -offer[1]))


def check_cell(explanation, table, cell):
    name, *lines = map(say, explanation.formula.texts())
    assert name == "dp[{}][{}]".format(*cell) or name.replace("−", "-").endswith(str(cell))
    if lines == ["= ?"]:
        return
    if cell not in table.board:
        assert lines[0] in ("= ∅", "= 0", "= ∞", "= −∞")
    elif table.method.wrong and table.method.forward:
        check_kept(lines, table, cell)
    else:
        entry = true_entry(table, cell)
        if lines[-1].startswith("paths"):
            check_chain(entry[1], lines.pop())
        nothing = 0 if table.board.problem.name == "unique-paths" else -math.inf
        check_chain(entry[0] if entry else nothing, filled_in(" ".join(lines), table, cell))


@given(brute.boards(longest=4), st.sampled_from(ORDERS), st.booleans())
def test_every_line_about_a_grid_is_true(board, order, counted):
    for name, method in board.problem.methods.items():
        analysis = (Analysis.complete if counted else Analysis.begun)(
            board, name, order if isinstance(method, TableMethod) else None
        )
        show = GridShow(analysis)
        for step in range(1, show.fill_steps + 1):
            explanation, now = show.scene(step).explanation, analysis.trace.step(step)
            if analysis.table:
                check_cell(explanation, analysis.table, now.focus[1:])
            else:
                check_chain(board.cells[now.chosen[0][1:]], " ".join(explanation.formula.texts()[1:]))
        if " = " in (line := say(show.scene(show.steps).path).split("\n")[-1]):
            check_chain(brute.total(board, show.path), f"= {line}")


@pytest.mark.parametrize("exact", [True, False])
def test_a_count_past_the_modulus_never_equals_its_remainder(exact):
    side = 20
    paths = Solution.of(brute.board("unique-paths", np.zeros((side, side), int))).table
    scores = Solution.of(brute.board("max-score", ["E" + "0" * 14, *["0" * 15] * 13, "0" * 14 + "S"])).table
    paths, scores = (table.with_exact_counts() if exact else table for table in (paths, scores))
    for row, column in np.ndindex(side, side):
        lines = explain_cell(paths, (row, column)).formula.texts()
        check_chain(math.comb(row + column, row), " ".join(lines[2:] or lines[1:]))
    for row, column in np.ndindex(15, 15):
        truth = sum(math.comb(row, k) * math.comb(column, k) * 2**k for k in range(15))
        check_chain(truth, say(explain_cell(scores, (row, column)).formula.texts()[-1]))


@st.composite
def games(draw):
    goal = draw(st.integers(2, 6))
    starts, faces = st.integers(1, goal - 1), st.integers(1, 4)
    return Game(goal, draw(starts), draw(starts), draw(faces), draw(faces))


@given(games(), st.sampled_from(["forward", "backward"]), st.sampled_from(["decimal", "residue", "fraction"]))
def test_every_line_about_a_race_is_true(game, method, arithmetic):
    show, exact = StateShow(game, method, arithmetic), StateShow(game, method, "fraction").trace

    def check(truth, lines):
        numbers = [line for line in lines if not re.search(r"[Σ…]|dp\[", line)]
        check_chain(truth, " ".join(numbers), PRIME)

    for step in range(1, show.steps + 1):
        slot, lines = exact.step(step).focus, show.scene(step).explanation.formula.texts()
        truth = exact.value_at(len(exact), slot)[1]
        if method == "forward":
            truth /= exact.faces(slot[0])
            for line, faces in zip(lines[4:], exact.successors(slot).values(), strict=False):
                if "share" not in line and "…" not in "".join(lines):
                    given_ = worked_out(line.partition("+=")[2])
                    assert holds(truth * faces, "≡" if arithmetic == "residue" else "=", given_, PRIME)
        check(truth, lines[1:])
    for turn, panel in enumerate(show.scene(show.steps).panels):
        for cell in np.ndindex(panel.shape):
            found = exact.value_at(len(exact), (turn, *cell))
            check(found[1] if found else 0, panel.ask(cell).formula.texts()[1:])


@pytest.mark.parametrize(
    ("truth", "text"), [(2, "= 1 + 1 = 4 ×2"), (Fraction(1, 3), "= 1 ÷ 3 = 0.3333"), (MODULUS + 2, "= 1 + 1")]
)
def test_the_reader_catches_a_false_line(truth, text):
    with pytest.raises(AssertionError):
        check_chain(truth, text)
