import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.asking import read, refusal
from tests.formats.cases import cases
from visualizer.base.messages import InputError
from visualizer.formats.document import decode, encode
from visualizer.formats.reader import read_bytes, read_file
from visualizer.formats.reading import SavedDocument
from visualizer.solver.grid.dungeon import DUNGEON
from visualizer.solver.grid.problem import Board
from visualizer.solver.program.program import PROGRAM, Program
from visualizer.solver.sugoroku.game import Game

SAMPLE = Path(__file__).parent / "samples" / "version-1.dpviz"
PROGRAM_SAMPLE = SAMPLE.with_name("version-2.dpviz")
CAVE = Board.of(DUNGEON, [[7, -1, 0], [-20, 4, 9]])


def changed(**fields):
    return json.dumps(json.loads(SAMPLE.read_text()) | fields)


def test_version_1_opens():
    notes = "Stop here and ask for the next cell.\n洞窟"
    saved = SavedDocument(CAVE, "A short cave", notes, "backward", "diagonals", 3)
    assert read_file(SAMPLE, DUNGEON).saved == saved


def test_version_3_opens():
    data = SAMPLE.with_name("version-3.dpviz").read_bytes()
    saved = decode(data)
    assert (saved.case.chosen_language, saved.case.input, saved.table) == ("java", "n = 5", "ways")
    assert json.loads(encode(saved)) == json.loads(data)


@pytest.mark.parametrize(
    ("program", "version"),
    [
        (Program("cout = 1\nprint(cout)"), 2),
        (Program("int main() { }", chosen_language="python"), 2),
        (Program("int main() { }"), 3),
        (Program("int f(int n) { }", chosen_language="java"), 3),
    ],
)
def test_only_cpp_and_java_are_version_3(program, version):
    data = encode(SavedDocument(program))
    assert (json.loads(data)["version"], decode(data).case) == (version, program)


def test_version_2_opens():
    saved = read_file(PROGRAM_SAMPLE, PROGRAM).saved
    source = saved.case.source
    assert source.startswith("def climb(n):\n    ways = [1] * (n + 1)  # 階段\n")
    assert saved == SavedDocument(Program(source, "n = 5", "climb"), "Stairs", step=2, table="ways")


@given(st.builds(Program, st.text(), st.text(), st.none() | st.text(min_size=1)), st.booleans())
def test_a_program_opens_as_it_was_saved(program, unrolled):
    saved = SavedDocument(program, step=None, table="dp", unrolled=unrolled, layer=2)
    assert json.loads(encode(saved))["version"] == 2
    assert read_bytes(encode(saved), DUNGEON, may_switch=True).saved == saved


@given(cases)
def test_all_else_is_written_as_version_1(case):
    fields = json.loads(encode(SavedDocument(case)))
    assert (fields["version"], fields.keys()) == (1, json.loads(SAMPLE.read_text()).keys())


@pytest.mark.parametrize(
    "fields",
    [{"version": 1}, {"source": None}, {"input": [[1]]}, {"function": 3}, {"layer": -1}, {"language": "c"}],
)
def test_a_damaged_program_is_refused(fields):
    text = json.dumps(json.loads(PROGRAM_SAMPLE.read_bytes()) | fields)
    assert "damaged" in str(refusal(text, may_switch=True))


@given(
    cases, st.text(), st.sampled_from(["Input: [[1]]", "+AGEAYgBj- ~{VP~}", "－"]), st.none() | st.integers(0)
)
def test_a_document_opens_as_it_was_saved(case, title, notes, step):
    saved = SavedDocument(case, title, notes, "forward", step=step)
    assert decode(encode(saved)) == saved
    assert read_bytes(encode(saved), DUNGEON, may_switch=True).saved == saved


@pytest.mark.parametrize(
    ("saved", "version"),
    [
        (SavedDocument(CAVE, compare="greedy", path="9" * 50, survivors=True, view="both", memo=False), 1),
        (SavedDocument(Game(9, 2, 3, 4, 5), view="loser", cumulative=True, values="residue", seed=0), 1),
        (SavedDocument(Program("pass"), view="tree", memo=False), 2),
    ],
)
def test_what_is_on_show_is_kept_in_the_same_version(saved, version):
    assert decode(encode(saved)) == saved
    assert json.loads(encode(saved))["version"] == version


def test_a_view_of_a_later_release_gives_the_usual_one():
    assert decode(changed(view="globe").encode()) == decode(SAMPLE.read_bytes())


def test_the_largest_document_opens():
    saved = SavedDocument(Board.of(DUNGEON, np.full((10_000, 400), -(10**9))))
    assert decode(encode(saved)) == saved


def test_another_editor_may_save_it_again():
    text = json.dumps(json.loads(SAMPLE.read_text()), sort_keys=True, indent=1, ensure_ascii=False)
    assert decode(text.replace("\n", "\r\n").encode("utf-16")) == decode(SAMPLE.read_bytes())


def test_a_newer_document_is_refused_as_newer():
    assert "newer" in str(refusal(changed(version=4, problem="knapsack", input={"weights": [[1, 2]]})))


@pytest.mark.parametrize(
    "fields",
    [
        {"version": "1"},
        {"version": 0},
        {"problem": "chess"},
        {"title": 5},
        {"method": "sideways"},
        {"order": "spiral"},
        {"step": -1},
        {"step": True},
        {"compare": "sideways"},
        {"path": 2},
        {"path": "0"},
        {"view": 1},
        {"memo": "off"},
        {"problem": "sugoroku", "input": [9, 2, 3, 4, 5], "order": None, "values": "roman"},
        {"problem": "sugoroku", "input": [9, 2, 3, 4, 5], "order": None, "games": 0},
        {"problem": "sugoroku", "input": [9, 2, 3, 4, 5], "order": None, "seed": -1},
        {"input": []},
        {"input": [[1, 2], [3]]},
        {"input": [[1, True]]},
        {"input": [[1.5]]},
        {"input": [[10**30]]},
        {"input": [[1], "2"]},
        {"input": ["E1", "1S"]},
        {"input": [[[1]]]},
        {"problem": "max-score", "input": ["", ""]},
        {"problem": "sugoroku", "input": [9, 2, 3, 4, 5]},
    ],
)
def test_a_damaged_document_is_refused(fields):
    assert "damaged" in str(refusal(changed(**fields), may_switch=True))


def test_deep_nesting_is_refused():
    assert "damaged" in str(refusal(changed(notes="@").replace('"@"', "[" * 100_000)))


def test_no_part_of_a_document_is_read_as_a_grid():
    text = SAMPLE.read_text().rstrip()
    for length in range(len(text)):
        with pytest.raises(InputError):
            read(text[:length])


def test_a_file_with_the_suffix_must_be_a_document(tmp_path):
    path = tmp_path / "lesson.DPVIZ"
    path.write_text("[[1,2]]")
    with pytest.raises(InputError, match="damaged"):
        read_file(path, DUNGEON)


def test_a_document_of_another_problem():
    assert "input for dungeon" in str(refusal(changed(), "min-path-sum"))


def test_an_exported_result_gives_its_input_and_never_its_path():
    result = {"problem": "dungeon", "method": "backward", "answer": "1", "path": [[0, 0], [0, 1]]}
    assert "--table" in str(refusal(json.dumps(result)))
    reading = read(json.dumps(result | {"input": CAVE.plain(), "table": [[1, 2, 1], [21, 1, 1]]}))
    assert (reading.case, reading.saved) == (CAVE, None)


@pytest.mark.parametrize(("case", "version"), [(CAVE, 1), (Game(4, 1, 1, 2, 2), 1), (Program("print(1)"), 2)])
def test_stops_need_no_newer_version(case, version):
    data = encode(SavedDocument(case, stops=(2, 5)))
    assert (json.loads(data)["version"], decode(data).stops) == (version, (2, 5))
    assert b"stops" not in encode(SavedDocument(case))


def test_stops_are_put_in_order():
    assert decode(changed(stops=[90, 2, 2]).encode()).stops == (2, 90)


@pytest.mark.parametrize("stops", [3, None, [-1], [1.5], [True], ["2"], [[1]]])
def test_wrong_stops_are_named(stops):
    with pytest.raises(InputError, match="stops"):
        decode(changed(stops=stops).encode())
