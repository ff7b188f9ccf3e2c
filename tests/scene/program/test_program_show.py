import numpy as np
import pytest

from tests.scene.program.runs import PROGRAMS, recorded, shown
from visualizer.base.messages import say
from visualizer.scene.model import Role, Shade
from visualizer.solver.trace import EVERYTHING, Kind


def cells(panel, role):
    return {mark.cell for mark in panel.marks if mark.role is role}


def arrows(panel):
    return {(arrow.tail, arrow.head, arrow.role) for arrow in panel.arrows}


def texts(scene):
    return scene.panels[scene.main_place].texts(EVERYTHING)


def said(explanation):
    return say((explanation.title, explanation.formula.texts(), explanation.sentence))


@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.parametrize("hide", [False, True])
def test_every_step_has_the_same_panels_and_draws_only_on_them(name, hide):
    show = shown(name, hide_answer=hide)
    shapes = [panel.shape for panel in show.scene(show.steps).panels]
    for step in range(show.steps + 1):
        scene = show.scene(step)
        assert [panel.shape for panel in scene.panels] == shapes
        assert say(scene.explanation.title) and (say(scene.explanation.sentence) or scene.explanation.formula)
        for panel in scene.panels:
            assert panel.shades(EVERYTHING).shape == np.shape(panel.texts(EVERYTHING)) == panel.shape
            assert {mark.cell for mark in panel.marks} <= {*np.ndindex(panel.shape), *panel.outside}
    for place, shape in enumerate(shapes):
        for cell in np.ndindex(shape):
            assert said(show.asked(show.steps // 2, place, cell).explanation)
            assert all(0 <= step <= show.steps and say(line) for step, line in show.history(place, cell))


def test_a_step_has_its_line_working_variables_and_arrows():
    show = shown("common")
    scene = show.scene(17)
    (panel,) = scene.panels
    assert show.fill_steps == 35
    assert show.line_at(17) == 8
    assert say(scene.explanation.title) == "Line 8: dp[i][j] = max(dp[i - 1][j], dp[i][j - 1])"
    assert scene.explanation.formula.texts() == (
        "dp[3][3]",
        "= max(dp[2][3], dp[3][2])",
        "= max(0, 1)",
        "= 1",
    )
    assert say(scene.summary).splitlines() == [
        "i = 3, first = 'o', j = 3, second = 'n'",
        "Also in scope: b = 'longest', a = 'stone'",
    ]
    assert arrows(panel) == {((2, 3), (3, 3), Role.READ), ((3, 2), (3, 3), Role.CHOSEN)}
    assert cells(panel, Role.CURRENT) == {(3, 3)}


def test_axes_carry_the_index_names_and_the_input():
    (panel,) = shown("common").scene(0).panels
    assert panel.index_names() == "i: a[i-1] \\ j: b[j-1]"
    assert "".join(map(panel.rows.beside[0].text, range(6))) == "stone"
    assert "".join(map(panel.columns.beside[0].text, range(8))) == "longest"


def test_an_unwritten_cell_shows_its_first_value_in_another_shade():
    (panel,) = shown("common").scene(1).panels
    assert panel.texts(EVERYTHING)[1][1:3] == ["0", "0"]
    written, waiting = panel.shades(EVERYTHING)[1, 1:3]
    assert written >= Shade.VALUE and waiting == Shade.INITIAL


def test_the_input_grid_is_beside_the_table_and_linked_to_it():
    scene = shown("grid").scene(6)
    assert [say(panel.title) for panel in scene.panels] == ["grid", "dp"]
    assert [link[:2] for link in scene.links] == [((0, 1, 1), (1, 1, 1))]
    assert texts(scene)[1] == ["2", "−3", "∞", "∞"]


def test_the_chain_runs_from_the_base_case_to_the_answer():
    show = shown("grid")
    (trail,) = show.scene(show.steps).panels[1].trails
    assert trail.cells.tolist() == [[0, 0], [1, 0], [1, 1], [1, 2], [2, 2], [2, 3]]


def test_hiding_leaves_out_the_answer_its_cell_and_the_chain():
    show = shown("rolling", hide_answer=True)
    scene = show.scene(show.steps)
    assert recorded("rolling").answer == "80"
    assert texts(scene)[-1][-1] == "" and not scene.panels[-1].trails and not scene.path
    cell = (len(texts(scene)) - 1, 8)
    words = [said(show.asked(show.steps, scene.main, cell).explanation), say(scene.headline.figure)]
    words += [say(line) for _, line in show.history(scene.main, cell)]
    words.append(said(show.scene(show.step_of(scene.main, cell)).explanation))
    assert "80" not in " ".join(words)


def test_hiding_covers_the_last_return():
    show = shown("cached", hide_answer=True)
    assert show.scene(show.steps).explanation.formula.texts() == ("go(6)", "= ?")


def test_a_long_row_is_wrapped_and_a_stand_in_leaves_the_shades_their_range():
    show = shown("coins")
    panel = show.scene(show.steps).panels[-1]
    assert panel.shape == (5, 10)
    assert (panel.rows.label(4), panel.columns.label(3), panel.texts(EVERYTHING)[4][3]) == ("40", "+3", "5")
    shades = panel.shades(EVERYTHING).astype(int)
    assert (shades[4, 4:] == Shade.ABSENT).all()
    assert shades[4, 3] - shades[0, 4] >= 10 and shades[0, 1] > shades[4, 3]
    assert panel.shades((slice(0, 5, 2), slice(0, 10, 2))).tolist() == shades[::2, ::2].tolist()


def test_a_cell_says_why_it_holds_its_value_now_and_lists_its_writes():
    show = shown("rising")
    main, cell = show.scene(0).main, (0, 6)
    assert "value that it was made with" in said(show.asked(0, main, cell).explanation)
    steps = [step for step, _ in show.history(main, cell)]
    assert [show.scene(step).focus for step in steps] == [cell] * 6
    assert [show.asked(step, main, cell).explanation.formula.texts()[-1] for step in steps] == [
        f"= {value}" for value in (2, 2, 2, 3, 3, 4)
    ]
    assert cells(show.asked(show.steps, main, (0, 5)).panels[main], Role.READER) == {(0, 6), (0, 7)}


def test_an_unrolled_row_carries_over_what_its_pass_did_not_write():
    unrolled, real = shown("rolling"), shown("rolling", unrolled=False)
    last = ["0", "0", "15", "30", "50", "50", "65", "80", "80"]
    assert texts(unrolled.scene(unrolled.steps))[-1] == last
    assert texts(unrolled.scene(unrolled.steps))[-2][3] == "30"
    assert texts(real.scene(real.steps)) == [last]


def test_slices_follow_the_step_with_the_one_that_is_read_beside_them():
    show = shown("slices")
    scene = show.scene(12)
    assert show.layers == 4
    assert [say(panel.title) for panel in scene.panels] == ["dp, k = 1", "dp, k = 2"]
    assert {link[:2] for link in scene.links} == {((0, 1, 1), (1, 0, 1)), ((0, 0, 2), (1, 0, 1))}
    assert say(shown("slices", layer=3).scene(12).panels[1].title) == "dp, k = 3"
    show.asked(12, 1, (0, 1))
    assert show.step_of(1, (0, 1)) == 12


def test_a_recursion_has_a_step_for_each_call_and_return():
    show = shown("cached")
    scenes = [show.scene(step) for step in range(1, show.steps + 1)]
    kinds = [scene.kind for scene in scenes]
    assert (show.steps, kinds.count(Kind.CALL), kinds.count(Kind.MEMO_HIT)) == (18, 7, 4)
    assert say(scenes[2].summary).startswith("Open calls (3): go(6) → go(5) → go(4)")
    assert scenes[2].panels[-1].trails[0].cells.tolist() == [[0, 6], [0, 5], [0, 4]]
    assert say(scenes[-1].summary) == "Calls so far: 11. Memo hits: 4."
    assert [show.step_of_write(number) for number in (1, 2, 7)] == [7, 9, 18]


def test_long_decimals_are_rounded_in_cells_and_whole_in_the_working():
    scene = shown("pairs").scene(2)
    assert texts(scene)[0][1] == "(≈0.3333, −1)"
    assert scene.explanation.formula.texts()[-1] == "= (0.3333333333333333, -1)"


def test_a_tested_cell_has_a_ring_of_its_own():
    panel = shown("tested").scene(2).panels[-1]
    assert cells(panel, Role.TESTED) == {(0, 0)} and not panel.arrows


def test_a_failed_run_ends_where_the_index_points():
    show = shown("overshoot")
    scene = show.scene(show.steps)
    assert (show.steps, show.line_at(4)) == (4, 5)
    assert "IndexError" in said(scene.explanation) and "Line 5" in said(scene.explanation)
    assert cells(scene.panels[-1], Role.WRONG) == {(0, 4)} == set(show.scene(0).panels[-1].outside)


def test_a_failed_recursion_ends_with_its_calls_still_open():
    show = shown("deep")
    assert show.steps == 8
    assert say(show.scene(8).summary).startswith("Open calls (3): go(1) → go(2) → go(3)")


def test_a_wrapped_index_is_drawn_where_it_reads_and_said():
    scene = shown("wraps").scene(1)
    assert cells(scene.panels[-1], Role.WRAPPED) == {(0, 3), (0, 4)}
    assert "wraps round" in said(scene.explanation)


def test_a_warning_is_said_at_both_ends():
    show = shown("shared")
    assert all("Warning, line 2" in said(show.scene(step).explanation) for step in (0, show.steps))


def test_a_program_with_no_table_gives_its_answer_and_says_so():
    show = shown("formula")
    scene = show.scene(0)
    assert (show.table, show.steps, scene.headline.figure) == (None, 0, "55")
    assert say(scene.explanation.title) == "No table"
