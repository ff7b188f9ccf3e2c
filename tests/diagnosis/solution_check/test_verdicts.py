"""Wrong programs are really judged, and then explained."""

import re
import shutil
from dataclasses import replace

import pytest

from tests.diagnosis import solutions as s
from visualizer.base.messages import say
from visualizer.diagnosis.mistakes import constants_in
from visualizer.diagnosis.problems.sugoroku import as_fractions
from visualizer.diagnosis.solution_check.verdicts import Diagnosis, diagnose, named_mistake
from visualizer.judge.check import check
from visualizer.judge.model import Verdict
from visualizer.judge.specs.registry import spec_of
from visualizer.languages.model import Submission
from visualizer.scene.model import Role
from visualizer.scene.playing import Playing
from visualizer.scene.solution_check import failure_show
from visualizer.solver.catalogue import PROBLEMS
from visualizer.solver.program.program import Program
from visualizer.solver.trace import EVERYTHING
from visualizer.teaching.program.gallery import entry_named

needs_cpp = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
MIN_OF_TWO = "min(dp[i - 1][j], dp[i][j - 1])"


def judged(problem, submission):
    verdict = check(spec_of(problem), submission)
    assert verdict.name == "wrong"
    return verdict, diagnose(replace(verdict, problem=problem))


def test_a_cell_that_is_never_written_is_told_why():
    spoilt = s.spoilt(s.COST_IN_PLACE, "range(1, n):\n        grid[0]", "range(2, n):\n        grid[0]")
    show = failure_show(*judged(*spoilt), Playing(""))
    assert "never writes it.\nThe loop on line 3 makes no turn." in say(
        show.scene(show.first_wrong_step).explanation.sentence
    )


def named(diagnosis):
    return say(diagnosis.mistake).partition(". Making")[0].removeprefix("Likely mistake: ")


@pytest.mark.parametrize(
    ("source", "old", "new", "line", "mistake"),
    [
        (s.NEED, "max(1, ", "(", 7, "forgot the clamp"),
        (s.NEED, 'float("inf")', "1000", 7, "let 1000 stand for infinity"),
        (s.NEED, "- dungeon", "+ dungeon", 7, "added the cell instead of subtracting"),
        (s.NEED_ROLLING, "max(1, ", "max(0, ", 7, "let the health reach 0"),
        (s.NEED_CACHED, "max(1, ", "(", 8, "forgot the clamp"),
        (s.COST, "10**9", "10**3 - 1", 7, "let 999 stand for infinity"),
        (s.COST_IN_PLACE, "min(", "max(", 8, "took max for min"),
        (s.COST_TRANSPOSED, "10**9", "0", 7, "read 0 outside the grid"),
        (s.COST_MEMO, "10**9", "0", 9, "read 0 outside the grid"),
        (s.WAYS, "1 - obstacleGrid[0][0]", "1", 4, "read a wall"),
        (s.WAYS_ROLLING, "row[j - 1]", "row[j - 1] + 1", 5, "added 1 for the cell"),
        (s.SCORE, "sum(count", "max(count", 14, "replaced the count on a tie"),
        (s.SCORE_IN_PAIRS, "sum(one[1]", "sum(1", 11, "counted neighbours instead of paths"),
        (s.SCORE_IN_LISTS, "[1] += dp", "[1] = dp", 13, "replaced the count on a tie"),
        (s.SCORE, ", (i + 1, j + 1)]", "]", None, "missed a neighbour"),
        # These have no name, though some give the same smallest failure as one that has.
        (s.COST, MIN_OF_TWO, "(dp[i][j - 1] if j > 1 else dp[i - 1][j])", 7, ""),
        (s.NEED, "max(1, ", "max(2, ", 7, ""),
        (s.NEED, "max(1, ", "abs(", 7, ""),
        (s.COST, MIN_OF_TWO, MIN_OF_TWO[:-1] + ", dp[i - 1][j - 1])", 7, ""),
        (s.COST_IN_PLACE, "range(1, n):\n        grid[0]", "range(2, n):\n        grid[0]", None, ""),
        (s.SCORE, "== top) %", ">= top - 1) %", 14, ""),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_first_wrong_cell_is_found_with_its_line(source, old, new, line, mistake):
    verdict, diagnosis = judged(*s.spoilt(source, old, new))
    assert (diagnosis.line, named(diagnosis)) == (line, mistake)
    show = failure_show(verdict, diagnosis, Playing(""))
    step, cell = show.first_wrong_step, diagnosis.cell
    assert show.line_at(step) == line
    assert not show.scene(step - 1).panels[1].areas[0].mask.any()
    _, yours, right = show.scene(step).panels
    assert yours.areas[0].mask[cell] and yours.areas[0].mask.sum() == 1
    assert (cell, Role.WRONG) in yours.marks and (cell, Role.CURRENT) in right.marks
    assert yours.texts(EVERYTHING)[cell[0]][cell[1]] != right.texts(EVERYTHING)[cell[0]][cell[1]]


@pytest.mark.parametrize(
    ("source", "old", "new", "mistake"),
    [
        (s.SCORE, " % MOD", "", "left out the modulus"),
        (s.SCORE, "if score[0][0] >= 0", "if count[0][0]", "took a count of 0 for no path"),
        (s.SCORE, "10**9 + 7", "10**9 + 9", "worked modulo 1,000,000,009"),
        (s.WAYS, "dp[-1][-1]", "dp[-1][-1] % (10**9 + 7)", "worked modulo 1,000,000,007"),
        (s.RACE, "min(i + k, n)", "i + k", "did not stop a roll at N"),
        (s.RACE, "998244353", "10**9 + 7", "worked modulo 1,000,000,007"),
        (s.RACE, "win[a][b][0]", "win[a][b][1]", "let the second player move first"),
        (s.RACE, "win[a][b][0]", "(1 - win[a][b][0]) % MOD", "gave the second player's chance"),
        (s.RACE, "b, p, q =", "b, q, p =", "swapped the dice"),
        (s.RACE, "* by_p % MOD", "% MOD * by_p", "missed a modulus"),
        (s.RACE, "range(1, p + 1)", "range(1, p)", ""),
        (s.COST, "return dp[m][n]", "return 0", ""),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_that_no_table_shows(source, old, new, mistake):
    _, diagnosis = judged(*s.spoilt(source, old, new))
    assert named(diagnosis) == mistake
    assert "too:" not in say(diagnosis.words)


def test_a_cell_goes_by_the_grid_whatever_the_padding():
    _, diagnosis = judged(*s.spoilt(s.COST_TRANSPOSED, "dp[x][y - 1])", "dp[x][y - 1] + 1)"))
    assert say(diagnosis.words) == "First wrong cell: (1, 0) holds 1, but should hold 0. Line 7 writes it."


COUNT_BEFORE_SCORE = """\
def best(board):
    n = len(board)
    score, count = [[-1] * (n + 1) for _ in range(n + 1)], [[0] * (n + 1) for _ in range(n + 1)]
    score[n - 1][n - 1], count[n - 1][n - 1] = 0, 1
    for i in range(n - 1, -1, -1):
        for j in range(n - 1, -1, -1):
            around = [(i + 1, j), (i, j + 1), (i + 1, j + 1)]
            top = max(score[a][b] for a, b in around)
            if top >= 0 and board[i][j] != "X":
                count[i][j] = sum(score[a][b] == top for a, b in around)
                score[i][j] = top + int(board[i][j].replace("E", "0"))
    return [max(0, score[0][0]), count[0][0]]
"""


def test_the_words_on_a_wrong_pair_fit_what_is_on_show():
    verdict, diagnosis = judged(PROBLEMS["max-score"], Submission(COUNT_BEFORE_SCORE, "python"))
    show, (row, column) = failure_show(verdict, diagnosis, Playing("")), diagnosis.cell
    scene, later = (show.scene(show.first_wrong_step + onward) for onward in (0, 1))
    yours, right = (panel.texts(EVERYTHING)[row][column].split(",")[1] for panel in scene.panels[1:])
    assert diagnosis.line == 10
    assert say(scene.explanation.title).endswith(f"has a count of {yours}, but should have {right}")
    assert say(scene.panels[2].caption) == "Score, count: the best paths from the start to here"
    assert "first wrong cell" not in say(later.explanation.sentence)


STALE_WALLS = """\
def best(board):
    n = len(board)
    dp = [[PAIR([0, 0]) for _ in range(n + 1)] for _ in range(2)]
    dp[(n - 1) % 2][n - 1] = PAIR([0, 1])
    for i in range(n - 1, -1, -1):
        for j in range(n - 1, -1, -1):
            if board[i][j] not in "XS":
                row = i % 2
                dp[row][j] = PAIR([0, 0])
                for a, b in (1 - row, j), (row, j + 1), (1 - row, j + 1):
                    if dp[a][b][0] > dp[row][j][0]:
                        dp[row][j] = dp[a][b][:]
                    elif dp[a][b][0] == dp[row][j][0]:
                        TIE
                if dp[row][j][1] and board[i][j] != "E":
                    dp[row][j] = PAIR([dp[row][j][0] + int(board[i][j]), dp[row][j][1]])
    return dp[0][0]
"""


def test_a_pair_is_blamed_on_the_line_that_wrote_its_wrong_half():
    source = STALE_WALLS.replace("PAIR", "tuple").replace("range(2)", "range(n + 1)").replace(" % 2", "")
    tie = "dp[row][j] = dp[row][j][0], min(2, dp[row][j][1] + dp[a][b][1])"
    source = source.replace("1 - row", "row + 1").replace("TIE", tie)
    _, diagnosis = judged(PROBLEMS["max-score"], Submission(source, "python"))
    assert diagnosis.line == 14 and "has a count of 2, but should have 3" in say(diagnosis.words)


def test_a_write_that_was_copied_over_is_not_blamed():
    source = STALE_WALLS.replace("PAIR", "").replace("TIE", "dp[row][j][1] += dp[a][b][1]")
    source = source.replace("[row]", "[i % 2]").replace("[a]", "[a % 2]")
    source = source.replace("1 - row", "i + 1").replace("(row,", "(i,")
    _, diagnosis = judged(PROBLEMS["max-score"], Submission(source, "python"))
    assert (diagnosis.cell, diagnosis.line) == ((0, 0), 12)


def test_a_table_that_is_wrong_throughout_is_not_read_upside_down():
    _, diagnosis = judged(*s.spoilt(s.SCORE, "top + (0", "top + 1 + (0"))
    assert diagnosis.cell in (None, (1, 0))


def test_a_residue_is_given_as_its_fraction():
    game = PROBLEMS["sugoroku"].case_of([4, 2, 3, 3, 2])
    assert say(as_fractions(game, "332748118")) == (
        "The expected 665496236 stands for the chance 2/3, modulo 998,244,353. Your 332748118 is 1/3."
    )
    assert "Your" not in say(as_fractions(game, "123456789"))


def test_a_slip_is_not_taken_for_another_meaning():
    _, diagnosis = judged(*s.spoilt(s.NEED_SPARE, "max(0, ", "min(0, "))
    assert "deficit" not in say(diagnosis.words)


def test_a_right_table_is_not_blamed_for_a_wrong_answer():
    verdict, diagnosis = judged(*s.spoilt(s.NEED_SPARE, "dp[0][0] + 1", "dp[0][0]"))
    assert "how the answer is taken" in say(diagnosis.words) and "must add 1" in say(diagnosis.words)
    assert failure_show(verdict, diagnosis, Playing("")) is None


def test_a_wrong_method_is_named_and_its_table_is_not_taken_for_ours():
    source = """\
def need(dungeon):
    i = j = 0
    health = lowest = dungeon[0][0]
    m, n = len(dungeon), len(dungeon[0])
    seen = [[0] * n for _ in range(m)]
    while (i, j) != (m - 1, n - 1):
        if i == m - 1 or (j < n - 1 and dungeon[i][j + 1] >= dungeon[i + 1][j]):
            j += 1
        else:
            i += 1
        health = seen[i][j] = health + dungeon[i][j]
        lowest = min(lowest, health)
    return max(1, 1 - lowest)
"""
    _, diagnosis = judged(PROBLEMS["dungeon"], Submission(source, "python"))
    assert "greedy" in named(diagnosis).lower() and diagnosis.cell is None


def test_state_left_from_the_last_case():
    problem, submission = s.spoilt(
        s.COST_MEMO, "def cost(grid):\n    memo = {}", "memo = {}\ndef cost(grid):"
    )
    _, diagnosis = judged(problem, submission)
    assert "left from the last case" in say(diagnosis.words) and diagnosis.cell is None


def test_one_answer_that_a_mistake_does_not_give_clears_it():
    problem, submission = s.spoilt(s.NEED, "max(1, ", "(")
    verdict = check(spec_of(problem), submission)
    assert named_mistake(problem, "", verdict)
    odd_one = problem.case_of([[-7, -7]]), "14"
    assert not named_mistake(problem, "", Verdict([], verdict.failure, [*verdict.evidence, odd_one]))
    assert not named_mistake(problem, "", Verdict([], verdict.failure, verdict.evidence[:3]))
    assert diagnose(Verdict([], problem=problem)) == Diagnosis()


def test_constants_are_read_as_programs_spell_them():
    assert constants_in("x1 = 9_999 + 1e3 + (1 << 12) + 0x3f3f") == [16191, 9999, 4096, 1000]


COST_IN_CPP = """\
int minPathSum(vector<vector<int>>& grid) {
    vector<int> row(grid[0].size() + 1, INT_MAX);
    row[1] = 0;
    for (auto& cells : grid)
        for (size_t j = 0; j < cells.size(); j++)
            row[j + 1] = min(int(unsigned(row[j]) + cells[j]), int(unsigned(row[j + 1]) + cells[j]));
    return row.back();
}
"""
TABLE_IN_CPP = """\
int dp[205][205];
int minPathSum(vector<vector<int>>& grid) {
    int m = grid.size(), n = grid[0].size();
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++)
            if (!i) dp[i][j] = grid[i][j] + (j ? dp[i][j - 1] : 0);
            else if (!j) dp[i][j] = grid[i][j] + dp[i - 1][j];
            else dp[i][j] = grid[i][j] + min(dp[i - 1][j], dp[i][j - 1]);
    return dp[m - 1][n - 1];
}
"""
WAYS_IN_CPP = """\
int uniquePaths(int m, int n) {
    int ways = 1;
    for (int i = 1; i < m; i++) ways = int(unsigned(ways) * (n - 1 + i)) / i;
    return ways;
}
"""


@pytest.mark.parametrize(
    ("name", "entry", "old", "new", "line"),
    [
        pytest.param("dungeon", "dungeon/memo", "Math.max(1,", "Math.max(0,", 26, marks=needs_java),
        pytest.param("min-path-sum", None, "min(", "max(", 8, marks=needs_cpp),
    ],
)
def test_a_compiled_programs_first_wrong_cell(name, entry, old, new, line):
    program = entry_named(entry).program if entry else Program(TABLE_IN_CPP)
    _, diagnosis = judged(PROBLEMS[name], Submission(program.source.replace(old, new), program.language))
    assert diagnosis.line == line and diagnosis.replay.first_wrong == diagnosis.cell is not None


@needs_cpp
@pytest.mark.parametrize(("name", "source"), [("min-path-sum", COST_IN_CPP), ("unique-paths", WAYS_IN_CPP)])
def test_overflow_in_cpp(name, source):
    _, diagnosis = judged(PROBLEMS[name], Submission(source, "cpp"))
    assert (named(diagnosis), diagnosis.cell) == ("let a 32-bit integer overflow", None)


@pytest.mark.parametrize(
    ("kept", "mistake"),
    [
        ("(ways + 2**31) % 2**32 - 2**31", "took the modulus late or never, so the count overflowed 32 bits"),
        ("(ways + 2**63) % 2**64 - 2**63", "took the modulus late or never, so the count overflowed 64 bits"),
    ],
)
def test_a_count_that_overflows(kept, mistake):
    source = "import math\n" + s.SCORE.replace("count[i][j] = sum", "ways = sum").replace(
        " % MOD", f"\n                count[i][j] = {kept}"
    ).replace("count[0][0]]", "int(math.copysign(abs(count[0][0]) % MOD, count[0][0]))]")
    _, diagnosis = judged(PROBLEMS["max-score"], Submission(source, "python"))
    assert named(diagnosis) == mistake


def test_a_slow_program_is_told_the_usual_causes():
    problem = PROBLEMS["dungeon"]
    submission = Submission("def spin(grid):\n    while True:\n        pass\n", "python")
    diagnosis = diagnose(replace(check(spec_of(problem), submission, time_limit=0.3), problem=problem))
    assert "a memo or a table" in say(diagnosis.words)
    assert not diagnosis.mistake


def test_a_score_and_its_count_are_not_written_as_one_number():
    source = """\
def pathsWithMaxScore(board):
    n = len(board)
    best = [[-1] * (n + 1) for _ in range(n + 1)]
    ways = [[0] * (n + 1) for _ in range(n + 1)]
    best[n - 1][n - 1], ways[n - 1][n - 1] = 0, 1
    for r in reversed(range(n)):
        for c in reversed(range(n)):
            around = (r + 1, c), (r, c + 1), (r + 1, c + 1)
            top = max(best[a][b] for a, b in around)
            if board[r][c] not in "XS" and top >= 0:
                best[r][c] = top + int(board[r][c].replace("E", "0"))
                ways[r][c] = max(ways[a][b] for a, b in around if best[a][b] == top)
    return [max(best[0][0], 0), ways[0][0]]
"""
    _, diagnosis = judged(PROBLEMS["max-score"], Submission(source, "python"))
    assert re.search(r"holds \[(\d+),1\], but should hold \[\1,2\]", say(diagnosis.words))
