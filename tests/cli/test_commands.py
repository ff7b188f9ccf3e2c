"""The command line, as a script would call it. Exporting has tests of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from visualizer import __version__
from visualizer.cli import main
from visualizer.solver import solve_grid

ROOT = Path(__file__).parents[2]
SAMPLE = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]"


@pytest.fixture
def solve(tmp_path, capsys):
    def run(problem, text, *flags):
        (tmp_path / "input.txt").write_text(text, encoding="utf-8")
        try:
            status = main(["solve", problem, str(tmp_path / "input.txt"), *flags])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def python(*arguments, text="", **environment):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment |= {name: value for name, value in os.environ.items() if name not in unset}
    command = [sys.executable, *arguments]
    return subprocess.run(command, input=text, text=True, capture_output=True, env=environment, cwd=ROOT)


@pytest.mark.parametrize(
    ("problem", "text", "flags", "line"),
    [
        ("dungeon", SAMPLE, [], "7"),
        ("max-score", '["E23","2X2","12S"]', ["--method", "forward"], "[7,1]"),
        ("min-path-sum", "1,3,1\n1,5,1\n4,2,1", ["--order", "recursive"], "7"),
        ("unique-paths", "m = 3, n = 7", [], "28"),
        ("unique-paths", "m = 3, n = 7", ["--mod", "5"], "3"),
        ("sugoroku", "4 2 3 3 2", [], "665496236"),
    ],
)
def test_solve_prints_the_judges_line(solve, problem, text, flags, line):
    assert solve(problem, text, *flags) == (0, line + "\n", "")


def test_json_holds_the_table_the_order_and_the_path(solve):
    _, out, _ = solve("dungeon", "[[10,-4],[-3,0]]", "--json", "--table", "--order", "columns")
    assert json.loads(out) == {
        "problem": "dungeon",
        "method": "backward",
        "answer": "1",
        "paths": "1",
        "path": [[0, 0], [1, 0], [1, 1]],
        "input": [[10, -4], [-3, 0]],
        "table": [[1, 5], [4, 1]],
        "fill_order": [[1, 1], [0, 1], [1, 0], [0, 0]],
        "survives": [[0, 0], [0, 1], [1, 0], [1, 1]],
        "surviving_paths": "2",
    }


def test_path_k_and_a_modulus_change_only_their_own_keys(solve):
    result = json.loads(solve("unique-paths", "m = 2, n = 3", "--json", "--path", "3", "--mod", "2")[1])
    assert (result["answer"], result["paths"]) == ("1", "3")
    assert result["path"] == [[0, 0], [1, 0], [1, 1], [1, 2]]


def test_sugorokus_json_has_the_chance_in_every_form(solve):
    result = json.loads(solve("sugoroku", "4 2 3 3 2", "--json")[1])
    assert (result["answer"], result["fraction"]) == ("665496236", "2/3")
    assert result["first_wins_in_round"] + result["second_wins_in_round"] == pytest.approx([2 / 3, 1 / 3])


def test_notes_go_to_standard_error(solve):
    status, out, notes = solve("dungeon", "My level\n0,1,-9\n0,-9,-9\n0,0,0", "--method", "greedy")
    assert (status, out) == (0, "18\n")
    assert "My level" in notes and "wrong on purpose" in notes


@pytest.mark.parametrize(
    ("problem", "text", "flags", "cause"),
    [
        ("dungeon", "1,2\n3", [], "Line 2"),
        ("dungeon", SAMPLE, ["--mod", "7"], "--mod"),
        ("dungeon", SAMPLE, ["--path", "2"], "from 1 to 1"),
        ("dungeon", SAMPLE, ["--method", "greedy", "--order", "rows"], "no order"),
        ("dungeon", SAMPLE, ["--method", "magic"], "magic"),
        ("dungeon", SAMPLE, ["--table"], "--json"),
        ("sugoroku", "4 2 3 3 2", ["--order", "rows"], "--order"),
        ("sugoroku", "4 4 3 3 2", [], "below the goal"),
    ],
)
def test_bad_input_and_usage_get_status_2_and_a_cause(solve, problem, text, flags, cause):
    status, out, message = solve(problem, text, *flags)
    assert (status, out) == (2, "")
    assert cause in message


def test_solve_reads_standard_input_and_never_loads_qt():
    done = python("-X", "importtime", "-m", "visualizer", "solve", "dungeon", text=SAMPLE)
    assert (done.returncode, done.stdout) == (0, "7\n")
    assert "numpy" in done.stderr and "PySide6" not in done.stderr


def test_a_misspelt_command_is_not_taken_for_a_lecture(capsys):
    assert main(["slove", "dungeon"]) == 2
    assert "no command or file “slove”" in capsys.readouterr().err


def test_version():
    assert python("-m", "visualizer", "--version").stdout == f"dp-visualizer {__version__}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_window_says_so():
    done = python("-m", "visualizer")
    assert done.returncode == 1
    assert "no display" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("method", ["forward", "max-sum", "greedy"])
def test_a_counterexample_is_small_wrong_and_repeatable(capsys, method):
    for seed in ("3", "3", "4"):
        assert main(["counterexample", method, "--seed", seed]) == 0
    first, again, other = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == again != other
    assert len(first) * len(first[0]) <= 12
    assert solve_grid("dungeon", first, method).answer != solve_grid("dungeon", first).answer
