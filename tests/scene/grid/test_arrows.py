"""The arrows of the fill point the way the data goes, as a program's do."""

from visualizer.scene.grid.whole_show import begin_analyses, show_of
from visualizer.scene.model import Role
from visualizer.scene.playing import Playing
from visualizer.solver.catalogue import PROBLEMS


def test_they_point_into_the_cell_that_is_written_and_the_formula_names_it_as_the_code_does():
    board, playing = PROBLEMS["min-path-sum"].case_of([[1, 3, 1], [1, 5, 1]]), Playing("forward", "rows")
    scene = show_of(begin_analyses(board, playing, lambda share: None), playing)[0].scene(5)
    arrows = {(arrow.tail, arrow.head, arrow.role) for arrow in scene.panels[1].arrows}
    assert arrows == {((1, 0), (1, 1), Role.CHOSEN), ((0, 1), (1, 1), Role.READ)}
    assert scene.explanation.formula.texts()[0] == "dp[1][1]"
