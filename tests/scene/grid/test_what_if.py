"""An edit's marks and its ripple, against solving both grids."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from visualizer.base.messages import say
from visualizer.base.progress import unwatched
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.change import changes_of
from visualizer.scene.grid.whole_show import show_of
from visualizer.scene.model import Role
from visualizer.scene.motion import motion_of
from visualizer.scene.playing import Edit, Playing
from visualizer.solver.catalogue import PROBLEMS
from visualizer.solver.grid.problem import Board, GridProblem, TableMethod

WHOLE = slice(0, 99, 1), slice(0, 99, 1)
METHODS = [
    (problem.name, method.name)
    for problem in PROBLEMS.values()
    if isinstance(problem, GridProblem)
    for method in problem.methods.values()
    if isinstance(method, TableMethod)
]


def edited(name, seed):
    problem, random = PROBLEMS[name], np.random.default_rng(seed)
    values = [value for value in range(-3, 4) if value in problem.values] * 4
    values += [] if problem.wall is None else [problem.wall] * max(1, len(values) // 6)
    cells = random.choice(values, (random.integers(1, 6), random.integers(4, 7)))
    old = Board.of(problem, cells)
    for _ in range(random.integers(1, 3)):
        cells[tuple(random.integers(cells.shape))] = random.choice([*set(values)])
    return old, Board.of(problem, cells)


def show(board, method, before=None, **how):
    analyses, playing = (
        [Analysis.complete(board, method)],
        Playing(method, edit=before and Edit(before), **how),
    )
    return show_of(analyses, playing, changes_of(analyses, playing.edit, unwatched))[0]


def texts(scene, panel=1):
    return np.array(scene.panels[panel].texts(WHOLE), object)


def marked(scene):
    (area,) = [area for area in scene.panels[1].areas if area.role is Role.CHANGED]
    return {(row, column) for row, column in np.argwhere(area.seen_through(WHOLE)).tolist()}


@pytest.mark.parametrize(("name", "method"), METHODS)
@settings(max_examples=25, derandomize=True, deadline=None)
@given(seed=st.integers(0, 10**6))
def test_the_ripple_turns_the_old_table_into_the_new(name, method, seed):
    old, new = edited(name, seed)
    if old == new:
        return
    was, now = (show(board, method) for board in (old, new))
    old_texts, new_texts = (texts(one.scene(one.steps)) for one in (was, now))
    old_table, table = was.analysis.table, now.analysis.table
    cells = [*np.ndindex(new.shape)]
    differing = {cell for cell in cells if old_table.entry(cell) != table.entry(cell)}
    changed = {cell for cell in cells if old_texts[cell] != new_texts[cell]}
    reached = {cell for cell in cells if old.cells[cell] != new.cells[cell]}
    reached |= {reader for cell in differing for reader in table.readers(cell)}

    ripple, done = show(new, method, old, ripple=True), set()
    assert ripple.fill_steps == len(reached)
    assert (texts(ripple.scene(0)) == old_texts).all()
    for step in range(1, ripple.fill_steps + 1):
        scene = ripple.scene(step)
        cell = scene.focus
        assert cell in reached - done and ripple.step_of(1, cell) == step
        assert {one.cell for one in table.working(cell).neighbours} & reached <= done
        assert scene.explanation.formula == now.scene(now.step_of(1, cell)).explanation.formula
        done.add(cell)
        assert marked(scene) == changed & done
        shown, so_far = texts(scene), ripple.table_at(step)
        for other in cells:
            assert so_far.entry(other) == (table if other in done else old_table).entry(other)
            if other in changed & done:
                before = (old_texts[other] or "X").replace("\n", ", ")
                assert shown[other] == f"{new_texts[other]}\n({before})".lstrip()
            else:
                assert shown[other] == old_texts[other]

    whole = show(new, method, old)
    for last in (ripple.scene(ripple.steps), whole.scene(whole.steps)):
        assert marked(last) == changed and (texts(last) == shown).all()
        trails = [
            (one.role is Role.GHOST, [*map(tuple, one.cells.tolist())]) for one in last.panels[0].trails
        ]
        assert trails == [(ghost, path) for ghost, path in ((True, was.path), (False, now.path)) if path]
        assert (Role.GHOST in dict(last.legend)) == bool(was.path)


@pytest.mark.parametrize("ripple", [False, True])
def test_hide_answer_shows_nothing_of_the_edit(ripple):
    old, new = (Board.of(PROBLEMS["dungeon"], [[-1, -2], [value, -1]]) for value in (-1, -9))
    plain, edit = (show(new, "backward", before, hide_answer=True, ripple=ripple) for before in (None, old))
    for step in range(plain.steps + 1):
        scene = edit.scene(step)
        assert (texts(scene) == texts(plain.scene(step))).all()
        assert not any(panel.areas or panel.trails for panel in scene.panels)


def test_old_counts_are_as_exact_as_the_new():
    old = Board.of(PROBLEMS["unique-paths"], np.zeros((20, 20), int))
    new = old.with_cells((0, 19), 1)
    begun = Analysis.begun(new)
    (change,) = changes_of([begun], Edit(old), unwatched)
    assert change.old.table.entry((19, 19))[0] == 35_345_263_800 % 1_000_000_007
    assert change.keeping_up_with(begun.completed()).old.table.entry((19, 19))[0] == 35_345_263_800


@pytest.mark.parametrize("rows", [[[1, 2, 3]], [[5, 6], [7, 4]], [[1, 2], [3, 4]]])
def test_another_grid_or_the_same_one_is_no_change(rows):
    old, new = (Board.of(PROBLEMS["dungeon"], cells) for cells in ([[1, 2], [3, 4]], rows))
    assert changes_of([Analysis.begun(new)], Edit(old), unwatched) == []


def test_old_and_new_values_share_one_scale_of_colours():
    old = Board.of(PROBLEMS["min-path-sum"], [[1, 1, 1, 1]])
    table = show(old.with_cells((0, 1), 90), "forward", old, ripple=True).scene(1).panels[1]
    first, edited_cell, third, fourth = table.shades(WHOLE)[0]
    assert first <= third <= fourth < edited_cell  # They hold 1, 3, 4 and 91.


def test_a_changed_cell_passes_on_its_new_count():
    old = PROBLEMS["max-score"].case_of(["E11", "111", "11S"])
    ripple = show(old.with_cells((1, 2), 9), "backward", old, ripple=True)
    step = ripple.step_of(1, (2, 2))
    assert texts(ripple.scene(step))[1, 2] == "11\n×3\n(3, ×3)"
    flying = {flight.text for flight in motion_of(ripple.scene(step - 1), ripple.scene(step)).flights}
    assert "×3" in flying and not any("(" in text for text in flying)


WALLED, OPEN = ["E11X", "1X11", "11X1", "X11S"], ["E11X", "1111", "11X1", "X11S"]


@pytest.mark.parametrize("ripple", [False, True])
@pytest.mark.parametrize(
    ("name", "before", "after", "title", "sentence"),
    [
        (
            "max-score",
            WALLED,
            OPEN,
            "More paths",
            "was [5,2] and is now [5,6]. Optimal paths: 2 before, 6 now.",
        ),
        ("max-score", OPEN, WALLED, "Fewer paths", "Optimal paths: 6 before, 2 now."),
        ("dungeon", [[-1, -2], [-1, -1]], [[-1, -2], [-9, -1]], "The new path", "was 4 and is now 5."),
        ("dungeon", [[-1, -2], [-1, -1]], [[-1, -9], [-1, -1]], "The same path", "still 4. Routes: still 1."),
    ],
)
def test_the_ending_compares_the_answers_and_the_numbers_of_paths(
    name, before, after, title, sentence, ripple
):
    old, new = map(PROBLEMS[name].case_of, (before, after))
    whole = show(new, "backward", old, ripple=ripple)
    ending = whole.scene(whole.steps).explanation
    assert (say(ending.title, "en"), ending.formula.lines) == (title, ())
    assert sentence in say(ending.sentence, "en")
