"""Wrong programs are checked against a reference, and the blamed cell is looked up in the mended one."""

import shutil
from functools import cache

import pytest

from tests.diagnosis.student_bugs import BUGS, HALVES, LCS, LCS_OF_SUFFIXES, LIS_IN_CPP
from visualizer.base.messages import say
from visualizer.diagnosis.solution_check.pairing import Along, Paired
from visualizer.diagnosis.solution_check.sheets import Sheet
from visualizer.diagnosis.solution_check.verdicts import diagnose
from visualizer.export.catalogue import FORMATS
from visualizer.export.job import Job
from visualizer.export.request import Options, Request
from visualizer.export.saving import save
from visualizer.judge.checking import checked
from visualizer.languages.running import record
from visualizer.scene.model import Role
from visualizer.scene.playing import Playing
from visualizer.scene.solution_check import failure_show
from visualizer.solver.program.program import Program
from visualizer.solver.trace import EVERYTHING


@cache
def judged(name, reference=None):
    bug = BUGS[name]
    verdict = checked(Program(bug.source, checked_as=bug.problem, reference=reference and Program(reference)))
    assert verdict.name == "wrong"
    return verdict, diagnose(verdict)


def assert_true(name, verdict, diagnosis):
    table, place = diagnosis.replay.table, diagnosis.replay.first_wrong
    mended = record(Program(BUGS[name].right, verdict.failure.text)).table(table.name, table.unrolled)
    value = mended.state(len(mended), tuple(slice(at, at + 1) for at in place)).values.item()
    show = failure_show(verdict, diagnosis, Playing(""))
    step = show.first_wrong_step
    scene = show.scene(step)
    (yours, right), (row, column) = scene.panels, scene.focus
    assert (
        right.texts(EVERYTHING)[row][column]
        == mended.values.text(value)
        != yours.texts(EVERYTHING)[row][column]
    )
    assert (scene.focus, Role.WRONG) in yours.marks and yours.areas[0].mask.sum() == 1
    assert not show.scene(step - 1).panels[0].areas[0].mask.any()
    assert show.line_at(step) == diagnosis.line
    for cell in [(0, 0), scene.focus]:
        assert all(say(show.asked(step, panel, cell).explanation.title) for panel in (0, 1))


@pytest.mark.parametrize(
    ("name", "line", "said"),
    [
        ("loop direction", 6, "the direction of the loops"),
        ("transposed, strict", 6, "The reference reads t[0][0] for it"),
        ("loop order", 8, "ways[3] holds 3, but should hold 2"),
        ("no minimum", 9, ""),
        ("off by one", None, "never writes it"),
        ("memo of suffixes", 8, "go(0, 0) holds 2, but should hold 1"),
        ("base case", None, "d[1][0] holds 0, but should hold 1"),
        ("not strict", 7, "dp[1] holds 2, but should hold 1"),
        ("second house", 7, ""),
        ("pushed, small infinity", 8, "holds 1000"),
        ("fill order", 8, "before that is finished"),
        ("inner neighbour", 8, "It reads dp[1][1], where the reference reads dp[0][1]"),
        ("reused item, of 0 and 1", 9, "can[2] (pass 1) holds 1, but should hold 0"),
        ("late corner", 10, "d[1] (pass 1) holds 1, but should hold 0"),
    ],
)
def test_the_first_wrong_cell_is_truly_wrong(name, line, said):
    verdict, diagnosis = judged(name)
    assert diagnosis.line == line and said in say(diagnosis.words)
    assert_true(name, verdict, diagnosis)


@pytest.mark.parametrize(
    ("name", "reference"),
    [
        ("wrong neighbour", LCS_OF_SUFFIXES),
        ("memo of suffixes", LCS),
        pytest.param(
            "not strict", LIS_IN_CPP, marks=pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
        ),
    ],
    ids=["memo", "table", "cpp"],
)
def test_the_users_own_reference(name, reference):
    assert_true(name, *judged(name, reference))


@pytest.mark.parametrize("name", ["ending here", "ending here, last cell", "sorted", "exact weight"])
def test_a_table_that_means_something_else_is_not_blamed(name):
    verdict, diagnosis = judged(name)
    assert diagnosis.cell is None and "could not be matched" in say(diagnosis.words)
    assert failure_show(verdict, diagnosis, Playing("")) is None


def test_a_read_that_the_words_name_is_marked_though_an_earlier_write_made_it():
    verdict, diagnosis = judged("loop order")
    assert "It reads ways[2] after" in say(diagnosis.words)
    show = failure_show(verdict, diagnosis, Playing(""))
    scene = show.scene(show.first_wrong_step)
    assert "The read of ways[2] is in an earlier write, when a = 3, c = 1." in say(scene.explanation.sentence)
    assert {cell for cell, role in scene.panels[0].marks if role is Role.READ} == {(0, 1), (0, 2)}


def test_a_wrong_cell_lists_its_writes_and_the_right_value_that_it_lost():
    verdict, diagnosis = judged("no maximum")
    assert "dp[3] holds 2, but should hold 3. Line 7 writes it. It held 3 earlier" in say(diagnosis.words)
    show = failure_show(verdict, diagnosis, Playing(""))
    assert [(step, say(line)) for step, line in show.history(0, (0, 3))] == [
        (2, "Step 2, line 7: 2 (i = 3, j = 0)"),
        (3, "Step 3, line 7: 3 (i = 3, j = 1)"),
        (4, "Step 4, line 7: 2 (i = 3, j = 2)"),
    ]
    assert not show.history(1, (0, 3)) and not show.history(0, (0, 0))
    assert ((0, 2), Role.READ) in show.asked(show.steps, 0, (0, 3)).panels[0].marks


@pytest.mark.parametrize(("skipped", "is_wrong"), [("x > half", False), ("x == 2", True)])
def test_a_turn_with_no_row_is_passed_over_only_if_the_reference_changes_nothing_in_it(skipped, is_wrong):
    source = HALVES.replace("in nums:\n", f"in nums:\n            if {skipped}: continue\n")
    full = judged("reused item, of 0 and 1")[0].classic.reference.source
    runs = [record(Program(one, "nums = [1, 9, 2, 4]")) for one in (source, full)]
    own, right = (Sheet(run.table(run.main), False, run.answer) for run in runs)
    paired = Paired(own, right, (Along(0), Along(1)))
    assert paired.counterpart((own.table.shape[0] - 1, 0)) == (4, 0)
    assert paired.idles_wrongly == bool(paired.faults) == is_wrong


def test_a_right_table_with_a_wrong_answer():
    assert say(judged("last cell")[1].words).startswith("No cell of your table is wrong")


@pytest.mark.parametrize("extension", [".png", ".svg", ".pdf", ".gif", ".html", ".md", ".csv"])
def test_the_two_tables_are_exported(qapp, tmp_path, extension):
    failure = judged("base case")
    request = Request(Program(BUGS["base case"].source), Playing("", step=None), failure=failure)
    save(Job(request, FORMATS[extension], Options()), path := tmp_path / f"a{extension}")
    assert path.stat().st_size
    if extension in (".md", ".csv", ".html"):
        assert "The right table" in path.read_text(encoding="utf-8")
