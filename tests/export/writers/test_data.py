import csv
import json
import math

import pytest

from tests.export.exporting import CAVE, CAVE_TABLE, COINS, RACE, markdown_tables, markdown_tree, subject
from visualizer.base.messages import InputError


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


def as_text(rows):
    return [[str(value) for value in row] for row in rows]


def test_a_table_is_bare_numbers_whatever_the_title(export):
    assert rows_of(export(subject(title="=1+1"), "a.csv")) == as_text(CAVE_TABLE)


def test_a_step_holds_only_the_cells_filled_so_far(export):
    rows = rows_of(export(subject(order="columns"), "a.csv", step=4))
    assert rows == [["", "", "2"], ["", "", "5"], ["", "1", "6"]]


def test_scores_and_counts_are_separate_tables(export):
    rows = rows_of(export(subject("max-score", COINS), "a.csv"))
    assert rows[1:4] == [["0", "1", "3"], ["1", "", "4"], ["3", "4", "4"]]
    assert rows[4:] == [[], ["Paths (Backward)"], ["1", "1", "1"], ["1", "", "1"], ["1", "1", "2"]]


def test_a_comparison_has_both_tables(export):
    rows = rows_of(export(subject("min-path-sum", [[1, 2], [3, 4]], compared="backward"), "a.csv"))
    assert rows == [
        ["Values (Forward)"],
        ["1", "3"],
        ["4", "7"],
        [],
        ["Values (Backward)"],
        ["7", "6"],
        ["7", "4"],
    ]


def test_big_counts_keep_every_digit(export):
    field, count = subject("unique-paths", [[0] * 90] * 90), str(math.comb(178, 89))
    assert rows_of(export(field, "a.csv"))[-1][-1] == count
    assert json.loads(export(field, "a.json").read_text())["paths"] == count
    notes = export(field, "a.md")
    assert count in markdown_tables(notes)[1][-1][-1]
    assert count in "".join(markdown_tree(notes).find("ul").itertext())


def test_residues_in_a_large_table_are_announced(export):
    rows = rows_of(export(subject("unique-paths", [[0] * 501] * 500), "a.csv"))
    assert rows[-1][-1] == str(math.comb(999, 500) % 1_000_000_007)
    assert "modulo 1,000,000,007" in export.notes


def test_a_method_with_no_table_has_no_spreadsheet(export):
    with pytest.raises(InputError, match="greedy method has no table"):
        export(subject(method="greedy"), "a.csv")


@pytest.mark.parametrize("plot", [None, "loser"])
def test_a_chart_gives_its_numbers(export, plot):
    header, *rows = rows_of(export(subject("sugoroku", RACE, view=plot), "a.csv"))
    assert header[1:] == ["First wins", "Second wins"]
    assert [sum(float(row[column]) for row in rows) for column in (1, 2)] == pytest.approx([2 / 3, 1 / 3])


@pytest.mark.parametrize(
    ("arithmetic", "answer"), [("decimal", 2 / 3), ("fraction", 2 / 3), ("residue", 665496236)]
)
def test_the_state_table_has_a_block_for_each_turn(export, arithmetic, answer):
    race = subject("sugoroku", RACE, "backward", view="table", arithmetic=arithmetic)
    rows = rows_of(export(race, "a.csv"))
    assert (rows[0], rows[7]) == (["First player to move"], ["Second player to move"])
    assert float(rows[3][3]) == pytest.approx(answer, rel=1e-12)


def test_notes_hold_the_input_the_table_the_answer_and_the_path(export):
    notes = export(subject(), "a.md")
    assert [[row[1:] for row in table] for table in markdown_tables(notes)] == [
        as_text(CAVE),
        as_text(CAVE_TABLE),
    ]
    tree = markdown_tree(notes)
    assert [cell.text for cell in tree.find("table").iter("strong")] == ["-2", "-3", "3", "1", "-5"]
    assert [bold.text for bold in tree.findall("p/strong")] == ["7"]
    assert tree.find("ul")[-1].text == "Route 1 of 1: (0, 0) → (0, 1) → (0, 2) → (1, 2) → (2, 2)"
    assert tree.find("h3") is None


def test_worked_steps(export):
    tree = markdown_tree(export(subject(), "a.md", steps=(4, 5)))
    assert [heading.text for heading in tree.iter("h3")] == ["Step 4 of 9", "Step 5 of 9"]
    assert tree.findall("pre/code")[1].text.splitlines()[-2:] == ["  = max(1, min(5, 1) − (−10))", "  = 11"]


def test_notes_on_a_race_give_the_chance_in_three_forms(export):
    text = "".join(markdown_tree(export(subject("sugoroku", RACE), "a.md")).itertext())
    assert all(form in text for form in ("66.67%", "2/3", "665496236"))


def test_notes_refuse_a_grid_past_their_limit(export):
    with pytest.raises(InputError, match="limit of 40,000 cells"):
        export(subject(rows=[[0] * 201] * 200), "a.md")


@pytest.mark.parametrize("name", ["a.md", "a.html"])
def test_a_count_of_routes_comes_with_the_paths_that_survive(export, name):
    text = export(subject("dungeon", [[10, -4], [-3, 0]]), name).read_text(encoding="utf-8")
    assert "One other path survives on 1 health too, making 2." in text
