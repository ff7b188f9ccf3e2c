import json
from dataclasses import replace
from pathlib import Path

import pytest

from visualizer.base.messages import InputError
from visualizer.formats.document import decode, encode
from visualizer.formats.program.fields import recovered
from visualizer.formats.reading import SavedDocument
from visualizer.solver.program.page import Example, Page
from visualizer.solver.program.program import Program

SAMPLES = Path(__file__).parent / "samples"
WHOLE = (SAMPLES / "version-3-cases.dpviz").read_bytes()
PLAIN = Program("def f(n):\n    return n", "n = 1")


def test_all_that_checks_a_program_is_kept():
    saved = decode(WHOLE)
    program = saved.case
    assert (program.cases, program.input) == ((Example("n = 1", "2"), Example("n = 5")), "n = 5")
    assert program.page == Page("Doubling", rule_lines=("1 <= n <= 30",), tolerance=1e-5, any_order=True)
    assert (program.reference.language, program.reference.function) == ("java", "twice")
    assert json.loads(encode(saved)) == json.loads(WHOLE)


@pytest.mark.parametrize(
    ("program", "version"),
    [
        (replace(PLAIN, expected="1", checked_as="stairs"), 2),
        (PLAIN.adding(Example("n = 2")), 3),
        (PLAIN.with_rules(["1 <= n"]), 3),
        (replace(PLAIN, page=Page("Same")), 3),
        (replace(PLAIN, reference=Program("print(1)")), 3),
        (replace(PLAIN, generator="print(1)"), 3),
    ],
)
def test_the_version_is_the_earliest_that_holds_it(program, version):
    data = encode(SavedDocument(program))
    assert (json.loads(data)["version"], decode(data).case) == (version, program)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("cases", [1]),
        ("cases", "1"),
        ("case", 3),
        ("case", 0),
        ("rules", [1]),
        ("page", []),
        ("generator", 1),
    ],
)
def test_a_wrong_value_is_named(key, value):
    with pytest.raises(InputError, match=f"“{key}”"):
        decode(json.dumps(json.loads(WHOLE) | {key: value}).encode())


def test_a_recovery_copy_of_a_solution_opens_with_its_problem_chosen():
    path = SAMPLES / "dungeon-solution.dpviz"
    program = decode(path.read_bytes()).case
    assert recovered(program, path.stem) == replace(program, checked_as="dungeon")
    assert program.language == "cpp" and recovered(program, "program") == program


def test_cases_are_added_chosen_and_removed():
    program = Program("").adding(Example("1")).adding(Example("2", "4")).adding(Example("3"))
    assert ([case.input for case in program.cases], program.chosen) == (["1", "2", "3"], 2)
    again = program.adding(Example("2\n"))
    assert (again.cases, again.expected) == (program.cases, "4")
    assert [again.removing(index).input for index in range(3)] == ["2", "3", "2"]
    assert Program("", "1").removing(0).cases == (Example(""),)
