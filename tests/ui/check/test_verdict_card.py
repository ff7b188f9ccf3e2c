from tests.diagnosis.solutions import RACE
from tests.ui.check.test_check_my_solution import Solver
from visualizer.base.messages import say


def checked(user, source):
    solver = Solver(user.qtbot, user.window)
    solver.tab("Sugoroku")
    solver.check(source)
    return solver


def test_extra_output_names_its_line(user):
    verdict = checked(user, RACE.replace("for i in", "print(by_p, by_q)\nfor i in")).verdict
    assert "Extra output" in verdict and "Line 6: It prints “1 1”" in verdict


def test_a_wrong_residue_comes_with_its_fraction_and_a_labelled_table(user):
    solver = checked(user, RACE.replace("print(win[a][b][0])", "print(min(win[a][b][0], 1))"))
    assert "stands for the chance 1/2" in solver.verdict
    assert [say(panel.title)[:11] for panel in solver.scene.panels] == ["Right table"] * 2
