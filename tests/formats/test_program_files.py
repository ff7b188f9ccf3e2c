import pytest

from visualizer.formats.program.source import is_program, with_source
from visualizer.formats.reader import read_file
from visualizer.solver.catalogue import PROBLEMS
from visualizer.solver.program.program import Program

EITHER = "int f(int m, int n) { return m; }"


@pytest.mark.parametrize(("name", "language"), [("a.cpp", "cpp"), ("a.CC", "cpp"), ("a.java", "java")])
def test_a_files_suffix_gives_its_language(name, language, tmp_path):
    (tmp_path / name).write_text(EITHER)
    program = read_file(tmp_path / name, PROBLEMS["dungeon"], may_switch=True).case
    assert (program.source, program.language) == (EITHER, language)


@pytest.mark.parametrize(
    ("text", "is_code"),
    [
        (EITHER, True),
        ("#include <vector>", True),
        ("public\u00a0List<int[]> f(int[][] grid,\n    int k) throws Exception\n{", True),
        ("int[][] grid = new int[][] {{1, 2}, {3, 4}};", False),
        ("vector<vector<int>> grid({{1, 2}, {3, 4}});", False),
        ("Input: nums = [1, 2], k = 3", False),
    ],
)
def test_cpp_and_java_are_told_from_a_grid_in_their_syntax(text, is_code):
    assert is_program(text) == is_code


def test_a_chosen_function_stays_while_the_code_has_it():
    program = Program(EITHER, function="Solution.f")
    assert with_source(program, EITHER + " ").function == "Solution.f"
    assert with_source(program, EITHER.replace(" f", " g")).function is None
